"""Gaining a level: one guided edit of the sheet, by its player or by the GM."""

from collections.abc import Sequence
from typing import TypedDict, Unpack

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.content.shelf import built_in
from campaign.creatures.gear.models import Item
from campaign.creatures.gear.reach import check_room_for_an_item
from campaign.creatures.growth.experience import next_level
from campaign.creatures.growth.printed import Raised, following_the_sheet
from campaign.creatures.making import make_item
from campaign.creatures.resources.editing import MOST, create_resource
from campaign.creatures.resources.models import Resource
from campaign.creatures.resources.spending import resource_named
from campaign.creatures.sheets import access
from campaign.creatures.sheets.abilities import Naming, ability_label, ability_part, naming
from campaign.creatures.sheets.editing import ability_range_words
from campaign.creatures.sheets.health import MAX_HP
from campaign.creatures.sheets.models import ABILITY_FIELDS, Creature
from campaign.creatures.sheets.skills import SAVE_PREFIX
from campaign.creatures.sheets.training import train_in, training_field
from campaign.creatures.sheets.working import term
from campaign.table.actions import SEATED, action
from campaign.table.cards import Card, entry_kind
from campaign.table.dice import Die, die_facts
from campaign.table.forms import DiceForm, KeysField, RowField, whole_number_field
from campaign.table.past.differences import moved
from campaign.table.play import EVERYONE, Play
from campaign.table.refusals import RefusalError, stale
from campaign.table.searching import folded
from campaign.table.wording import bold, number, phrase, signed
from rules.growth import MAX_LEVEL, hp_gained
from rules.packs import ItemSpec
from rules.table_text import versions

MOST_POINTS = 2  # Of abilities.
LEARNT = (*Item.SPELLS, Item.Kind.FEATURE)


class LevelForm(DiceForm):
    fixed = ("creature", "level")

    creature = RowField(access.own_characters, label=_("Character"))
    # The one that was on screen, so that two people cannot take two levels by mistake.
    level = whole_number_field(_("Level"), 2, MAX_LEVEL)
    hp = whole_number_field(_("Hit points gained"), 0, 999)
    roll = forms.BooleanField(label=_("Roll the hit die"), required=False)  # In place of `hp`.
    hit_die = RowField(access.owned(Resource), label=_("Hit die"), required=False)
    resources = KeysField(label=_("Resources"), required=False)  # Each is "2:Level 1", for +2.
    new_resource = forms.CharField(label=_("A new resource"), max_length=60, required=False)
    new_most = whole_number_field(_("Maximum"), 1, MOST, initial=1)
    abilities = KeysField(label=_("Abilities"), required=False)  # A point for each.
    test = training_field()
    spell = forms.CharField(label=_("A new spell or feature"), max_length=60, required=False)


class Choices(TypedDict):
    resources: list[str]
    new_resource: str
    new_most: int
    abilities: list[str]
    test: str
    spell: str


def hit_dice_of(creature: Creature) -> list[Resource]:
    return [each for each in creature.resources if each.die]


def kit_spells() -> list[ItemSpec]:
    """The kit's alone: what the GM has written may be a secret."""
    return [each for each in built_in("items").values() if each.kind in LEARNT]


@action(LevelForm, by=SEATED)
def gain_level(
    play: Play,
    *,
    creature: Creature,
    level: int | None,
    hp: int | None,
    roll: bool,
    hit_die: Resource | None,
    **choices: Unpack[Choices],
) -> None:
    _check_level(play, creature, level)
    hit_die = hit_die or next(iter(hit_dice_of(creature)), None)
    if (roll or hit_die) and hit_die not in hit_dice_of(creature):
        raise RefusalError(gettext("%s has no such hit die.") % creature, field="hit_die")
    core, hp_before = rulebook().core, creature.hp_max
    training = creature.training(core)
    with following_the_sheet(play, creature) as printed:
        abilities = _raise_abilities(play, creature, choices["abilities"])
        play.change(creature, level=max(1, creature.level) + 1, levels_due=creature.levels_due - 1)
    constitution, dice = ability_part(core, creature, "con").value, []
    if roll and hit_die:
        with play.dice.thrown_for(creature.name):
            [face] = play.dice.roll(1, hit_die.die, f"level:{creature.pk}")
        hp, dice = hp_gained(face, constitution), [die_facts(face, hit_die.die)]
    elif hp is None:
        raise RefusalError(gettext("Give the hit points gained, or roll for them."), field="hp")
    # A level is no healing for someone who is down.
    play.change(creature, hp_max=min(MAX_HP, hp_before + hp), hp=creature.hp and creature.hp + hp)
    told = level_gained(
        who=creature.name,
        level=creature.level,
        dice=dice,
        constitution=constitution,
        hp=(hp_before, creature.hp_max),
        training=(training, creature.training(core)),
        abilities=abilities,
        printed=printed,
        resources=_raise_resources(play, creature, hit_die, choices),
        trained=_train(play, creature, choices["test"]),
        learnt=_learn(play, creature, choices["spell"]),
        **naming(),
    )
    play.tell(told, EVERYONE)


def _check_level(play: Play, creature: Creature, level: int | None) -> None:
    following = max(1, creature.level) + 1
    if creature.dead or not creature.is_hero:
        raise RefusalError(gettext("Only living heroes gain experience and levels."))
    if following > MAX_LEVEL:
        raise RefusalError(gettext("There is no level above %d.") % MAX_LEVEL)
    if level not in (None, following):
        words = {"who": creature.name, "level": following - 1}
        raise stale(gettext("%(who)s is now level %(level)d.") % words)
    if not next_level(creature):
        play.refuse_or_warn(gettext("%s has no level to gain yet.") % creature)


def _raise_abilities(play: Play, creature: Creature, keys: list[str]) -> list[Raised]:
    if len(keys) > MOST_POINTS or not ABILITY_FIELDS.keys() >= set(keys):
        cause = gettext("Choose up to %d points of abilities.") % MOST_POINTS
        raise RefusalError(cause, field="abilities")
    low, high = rulebook().core.ability_range
    raised = []
    for key in dict.fromkeys(keys):
        before = getattr(creature, ABILITY_FIELDS[key])
        after = before + keys.count(key)
        play.refuse_or_warn(ability_range_words(low, high) if after > high else "")
        play.change(creature, **{ABILITY_FIELDS[key]: after})
        raised.append((key, before, after))
    return raised


def _raise_resources(
    play: Play, creature: Creature, hit_die: Resource | None, choices: Choices
) -> list[Raised]:
    """A level always brings one more hit die. What is gained is there to be spent at once."""
    gains = {hit_die: 1} if hit_die else {}
    for written in choices["resources"]:
        amount, _colon, name = written.partition(":")
        resource = resource_named(creature, name)
        if resource is None or not (amount.isdecimal() and len(amount) <= len(str(MOST))):
            raise stale(gettext("This sheet has no resource named “%s”.") % name, field="resources")
        gains[resource] = gains.get(resource, 0) + int(amount)
    raised = []
    for resource, gain in gains.items():
        before = resource.most
        if play.change(resource, most=min(MOST, before + gain), left=resource.left + gain):
            raised.append((resource.name, before, resource.most))
    if name := choices["new_resource"]:
        raised.append(
            (name, 0, create_resource(play, creature, name, most=choices["new_most"]).most)
        )
    return raised


def _train(play: Play, creature: Creature, test: str) -> str:
    """The skill's name, or else the save with its prefix."""
    if not test:
        return ""
    row, _moved = train_in(play, creature, test)
    return SAVE_PREFIX + test.removeprefix(SAVE_PREFIX) if row == creature else str(row)


def _learn(play: Play, creature: Creature, name: str) -> str:
    """A name that the kit lacks makes a plain spell, to be filled in on the sheet."""
    if not name:
        return ""
    check_room_for_an_item(creature)
    named = (it for it in kit_spells() if folded(name) in map(folded, versions(it.name).values()))
    return make_item(play, next(named, None) or ItemSpec(name=name, kind="spell"), creature).name


@entry_kind("level_gained")
def level_gained(
    *,
    who: str,
    level: int,
    dice: list[Die],
    constitution: int,
    hp: tuple[int, int],
    training: tuple[int, int],
    abilities: list[Raised],
    resources: list[Raised],
    trained: str,
    learnt: str,
    printed: Sequence[Raised] = (),
    **naming: Unpack[Naming],
) -> Card:
    working: list[str] = [moved(gettext("Maximum HP"), *hp)]
    if dice:
        added = term(constitution, ability_label(naming, "con"))
        words = {"change": working[0], "face": dice[0]["face"], "added": added}
        working = [phrase("%(change)s (%(face)s %(added)s)", **words)]
    if training[0] != training[1]:
        working.append(moved(gettext("Trained"), *map(signed, training)))
    working += [moved(ability_label(naming, it[0]), *map(number, it[1:])) for it in abilities]
    working += [moved(*each) for each in (*printed, *resources)]
    if (ability := trained.removeprefix(SAVE_PREFIX)) != trained and ability in ABILITY_FIELDS:
        trained = gettext("Save: %s") % ability_label(naming, ability)
    working += [gettext("Trains in: %s") % trained] if trained else []
    working += [gettext("Learns: %s") % learnt] if learnt else []
    title = phrase(gettext("%(who)s gains a level"), who=bold(who))
    return Card(title, dice, gettext("Level %d") % level, "ember", working, topics=["growth"])
