"""From a pack's items and beasts to rows in play, named in the language of whoever acts."""

from django.utils.translation import gettext

from campaign.content.rulebook import rulebook
from campaign.content.shelf import entry_of
from campaign.creatures.sheets.creation import free_names
from campaign.creatures.sheets.models import ABILITY_FIELDS, Creature, Item, Skill
from campaign.table.models import Facts
from campaign.table.play import Play
from campaign.table.wording import in_language, number, signed
from rules.cores import core_of
from rules.options import Options
from rules.packs import CreatureSpec, ItemSpec

# The fields that a beast and a sheet have under the same name.
SHARED = ("speed", "sense", "darkvision", "blindsight", "boss", "psychic")
WIDEST_CORE = core_of(Options(core="d20"))


def thing_values(thing: ItemSpec) -> Facts:
    texts = {"name": in_language(thing.name), "text": in_language(thing.text)}
    return thing.model_dump(exclude={"key"}, exclude_none=True) | texts


def make_item(play: Play, thing: ItemSpec, owner: Creature | None) -> Item:
    """With no owner, it goes into the party's bag."""
    pile = "" if owner else Item.Pile.BAG
    return play.create(Item, creature=owner, pile=pile, **thing_values(thing))


def make_creature(play: Play, beast: CreatureSpec) -> Creature:
    return make_creatures(play, beast, 1)[0]


def make_creatures(play: Play, beast: CreatureSpec, copies: int) -> list[Creature]:
    """Hidden, like any new enemy."""
    names = free_names(play, in_language(beast.name), copies)
    sheet, things = _sheet(play, beast), [*beast.gear, *_carried(play, beast)]
    creatures = [play.create(Creature, name=name, **sheet) for name in names]
    for creature in creatures:
        for thing in things:
            make_item(play, thing, creature)
        for skill in beast.skills:
            values = skill.model_dump() | {"name": in_language(skill.name)}
            play.create(Skill, creature=creature, **values)
    return creatures


def _sheet(play: Play, beast: CreatureSpec) -> Facts:
    return {
        "gm_notes": in_language(beast.notes),
        "is_enemy": True,
        "hidden": True,
        "hp": beast.hp,
        "hp_max": beast.hp,
        "own_defence": beast.defence,
        "immunities": sorted(
            {f"type-{key}" for key in beast.immune_to_types}
            | {f"status-{key}" for key in beast.immune_to_statuses}
        ),
        **{name: getattr(beast, name) for name in SHARED},
        **_abilities(play, beast),
    }


def _abilities(play: Play, beast: CreatureSpec) -> Facts:
    """What this core caps is remembered, for the day the table changes to another."""
    core, modifiers = rulebook().core, dict[str, int](beast.modifiers.items())
    low, high = core.ability_range
    values: Facts = {}
    capped = {}
    for key, field in ABILITY_FIELDS.items():
        wanted = core.value_for(modifiers.get(key, 0))
        values[field] = max(low, min(high, wanted))
        if values[field] != wanted:
            capped[key] = WIDEST_CORE.value_for(modifiers[key])
    if capped:
        values["former_values"] = {WIDEST_CORE.key: capped}
        cause = gettext("By the rules, an ability goes from %(low)s to %(high)s.")
        _warn(play, cause % {"low": number(low), "high": signed(high) if low < 0 else high})
    return values


def _carried(play: Play, beast: CreatureSpec) -> list[ItemSpec]:
    found = [(key, entry_of("items", key)) for key in beast.carries]
    if gone := [key for key, thing in found if thing is None]:
        _warn(play, gettext("Not in the library any more, and left out: %s.") % ", ".join(gone))
    return [thing for _key, thing in found if thing]


def _warn(play: Play, warning: str) -> None:
    if play.seat.is_gm:
        play.refuse_or_warn(warning)
