"""Making, copying, revealing, pausing and removing creatures."""

import re
from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.resources.models import Resource
from campaign.creatures.sheets import access
from campaign.creatures.sheets.editing import small_number
from campaign.creatures.sheets.health import MAX_HP
from campaign.creatures.sheets.models import (
    ABILITY_FIELDS,
    PARTY,
    WOUND_FIELDS,
    Creature,
    Side,
)
from campaign.creatures.statuses.lifetime import stop_concentrating
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.events import event
from campaign.table.forms import ActionForm, DiceForm, RowField, field_of, whole_number_field
from campaign.table.play import EVERYONE, GM_ALONE, Audience, Play, witnesses
from campaign.table.refusals import RefusalError, already_done, stale
from campaign.table.wording import bold, name_list, phrase

MAX_CREATURES = 300
MAX_NEUTRALS = 1000
MAX_CHARACTERS = 30
MAX_COPIES = 20
HUES = 6
NOT_COPIED = (
    *("holder", "concentrating", "dose", "burnt_at", *WOUND_FIELDS.values()),
    *("temp_hp", "death_passes", "death_failures", "levels_due", "rest_left", "wants_rest"),
)
PERSONAL = ("true_name", "known", "met", "met_by", "part")
SPARE_NAMES = (
    *("Aël", "Brune", "Céleste", "Élie", "Lou", "Maé", "Nour", "Orso", "Swann", "Yaël"),
    *("Alix", "Basile", "Cassia", "Dorian", "Edda", "Faustin", "Gaël", "Hilde", "Isaure", "Joris"),
    *("Kenza", "Léandre", "Mahaut", "Nilo", "Oriane", "Romy", "Soren", "Thaïs", "Ulric", "Zélie"),
)


@event
def enemy_revealed(play: Play, creature: Creature) -> None:
    """Or anyone else has come into play on a side. Features add what follows, such as a turn."""


def copies_field() -> forms.Field:
    return whole_number_field(_("Count"), 1, MAX_COPIES, initial=1)


class EnemyForm(ActionForm):
    name = field_of(Creature, "name")
    hp_max = small_number(
        Creature, "hp_max", label=_("HP"), min_value=1, max_value=MAX_HP, required=False
    )
    own_defence = small_number(Creature, "own_defence", min_value=0, required=False)
    strength = small_number(Creature, "strength", required=False, initial=None)
    agility = small_number(Creature, "agility", required=False, initial=None)
    copies = copies_field()

    def dress(self, shown: Mapping[str, Any]) -> None:
        rules = shown["rules"]
        short = rules["defence"] if len(rules["defence"]) < 5 else rules["defence"][:4] + "."
        self.fields["own_defence"].label = capfirst(short)
        for key in ("str", "agi"):
            self.fields[ABILITY_FIELDS[key]].label = rules["abilities"][key]
            self.fields[ABILITY_FIELDS[key]].initial = rules["average"]


class CopyForm(ActionForm):
    creature = RowField(access.outsiders, label=_("Enemy"))
    copies = copies_field()


class RevealForm(DiceForm):
    creature = RowField(access.outsiders, label=_("Enemy"))
    hidden = field_of(Creature, "hidden")


class RemoveForm(ActionForm):
    creature = RowField(access.visible, label=_("Character"))


class AbsenceForm(ActionForm):
    creature = RowField(access.party, label=_("Character"))
    absent = forms.BooleanField(label=_("Absent"), required=False)


def check_room_in_the_party() -> None:
    if len(access.on_sides(*PARTY)) >= MAX_CHARACTERS:
        raise RefusalError(gettext("A party has at most %d characters.") % MAX_CHARACTERS)


def check_room_for(side: str, wanted: int = 1) -> None:
    """Neutrals are counted apart, as few of them are in play at a time."""
    neutrals = len(access.on_sides(Side.NEUTRAL))
    if side == Side.NEUTRAL:
        if neutrals + wanted > MAX_NEUTRALS:
            raise RefusalError(gettext("A campaign has at most %d neutrals.") % MAX_NEUTRALS)
    elif len(Creature.where()) - neutrals + wanted > MAX_CREATURES:
        raise RefusalError(gettext("A campaign has at most %d creatures.") % MAX_CREATURES)


def average_abilities() -> dict[str, int]:
    return dict.fromkeys(ABILITY_FIELDS.values(), rulebook().core.value_for(0))


def new_character(play: Play, name: str, **values: Any) -> Creature:
    """A sheet that can be played at once: +1 everywhere, and a name if none was typed."""
    taken = [each.name for each in access.party(play.seat)]
    check_room_in_the_party()
    name = name or next((spare for spare in SPARE_NAMES if spare not in taken), SPARE_NAMES[0])
    abilities = dict.fromkeys(ABILITY_FIELDS.values(), rulebook().core.value_for(1))
    return play.create(Creature, name=name, hue=len(taken) % HUES, **abilities | values)


@action(EnemyForm, by=GM)
def add_enemy(play: Play, *, name: str, copies: int, hp_max: int, **given: int | None) -> None:
    names = free_names(name, copies)
    numbers = average_abilities()
    numbers |= {field: value for field, value in given.items() if value is not None}
    for each in names:
        play.create(
            Creature, name=each, is_enemy=True, hidden=True, hp=hp_max, hp_max=hp_max, **numbers
        )
    play.tell(PREPARED(who=", ".join(names)), GM_ALONE)


@action(CopyForm, by=GM)
def copy_enemy(play: Play, *, creature: Creature, copies: int) -> None:
    names = free_names(creature.name, copies, creature.side)
    for name in names:
        fresh = {"name": name, "hidden": True, "hp": creature.hp_max, "dead": False}
        twin = play.create(Creature, **creature.copied(*NOT_COPIED, *PERSONAL) | fresh)
        for row in creature.belongings:
            full = {"left": row.most} if isinstance(row, Resource) else {}
            play.create(row._meta.model, creature=twin, **row.copied("creature") | full)
    play.tell(PREPARED(who=", ".join(names)), GM_ALONE)


@action(RevealForm, by=GM)
def show_enemy(play: Play, *, creature: Creature, hidden: bool) -> None:
    if creature.hidden == hidden:
        done = _("This is already hidden.") if hidden else _("This is already revealed.")
        raise stale(str(done))
    set_hidden(play, creature, hidden=hidden)
    if not hidden:
        enemy_revealed(play, creature)


def check_alias(play: Play, creature: Creature) -> None:
    """Before players meet it. If its alias has been undone since, a replay would tell its name."""
    if play.pinned("had_alias", int(bool(creature.true_name))) and not creature.true_name:
        play.refuse_or_warn(gettext("This would now give the players the name %s.") % creature)


def set_hidden(play: Play, creature: Creature, *, hidden: bool) -> None:
    if not hidden:
        reveal_together(play, [creature])
    elif play.change(creature, hidden=True):
        play.tell(VANISHED(who=creature.name), _witnesses_of(creature))


def reveal_together(play: Play, creatures: Iterable[Creature]) -> None:
    """Those that the same players see share one line of the journal."""
    arriving = [each for each in creatures if each.hidden]
    for creature in arriving:
        check_alias(play, creature)
        play.change(creature, hidden=False)
    seen_by: dict[tuple[bool, str], list[str]] = {}
    for creature in arriving:
        audience = _witnesses_of(creature)
        seen_by.setdefault((audience.public, audience.readers), []).append(creature.name)
        if creature.is_person and not access.is_concealed(creature):
            play.change(creature, met=True)
    for (public, readers), names in seen_by.items():
        told = appeared_together(names=names) if names[1:] else APPEARED(who=names[0])
        play.tell(told, Audience(public=public, readers=readers))


def _witnesses_of(creature: Creature) -> Audience:
    return witnesses.ask(Audience(public=True, enemies=frozenset([creature.pk])))


@action(AbsenceForm, by=GM)
def set_absent(play: Play, *, creature: Creature, absent: bool) -> None:
    """An absent player's character takes no turn, meal or harm by chance, and grows no hungrier."""
    if not play.change(creature, absent=absent):
        raise already_done()
    play.tell((PAUSED if absent else BACK)(who=creature.name), EVERYONE)


@action(RemoveForm, by=GM)
def remove_creature(play: Play, *, creature: Creature) -> None:
    stop_concentrating(play, creature)
    play.change(creature, archived=True)
    play.tell(REMOVED(who=creature.name), access.onlookers(creature), headline=True)


def free_names(name: str, wanted: int, side: str = Side.FOE) -> list[str]:
    """The name itself if one is enough and it is free; otherwise it is numbered."""
    taken = {each.name for each in Creature.where()}
    check_room_for(side, wanted)
    if wanted == 1 and name not in taken:
        return [name]
    stem = (re.sub(r" \d+$", "", name) if name in taken else name)[:55]
    numbered = (f"{stem} {number}" for number in count(2 if stem in taken else 1))
    free = (each for each in numbered if each not in taken)
    return [next(free) for _copy in range(wanted)]


@entry_kind("appeared_together")
def appeared_together(*, names: list[str]) -> Card:
    return Card(phrase(gettext("%(who)s appear"), who=bold(name_list(names))))


ARRIVED = presents_sentence("arrived", _("%(who)s joins the party"))
PREPARED = presents_sentence("prepared", _("Ready, and hidden: %(who)s"))
APPEARED = presents_sentence("appeared", _("%(who)s appears"))
VANISHED = presents_sentence("vanished", _("%(who)s vanishes"))
REMOVED = presents_sentence("removed", _("%(who)s leaves the story"))
PAUSED = presents_sentence(
    "paused", _("%(who)s is absent, and time stands still for them"), "clock"
)
BACK = presents_sentence("back", _("%(who)s is back"))
