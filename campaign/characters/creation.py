"""Making, copying, revealing and removing creatures."""

import re
from itertools import count
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.characters import access
from campaign.characters.abilities import ABILITIES
from campaign.characters.health import MAX_HP
from campaign.characters.models import Creature, Item, Skill
from campaign.characters.sheets import small_number
from campaign.table.actions import GM, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import ActionForm, RowField, field_of
from campaign.table.models import Facts, GameRow
from campaign.table.play import EVERYONE, GM_ALONE, Play
from campaign.table.refusals import RefusalError, stale

MAX_CREATURES = 300
MAX_CHARACTERS = 30
MAX_COPIES = 20
HUES = 6
SPARE_NAMES = ("Aël", "Brune", "Céleste", "Élie", "Lou", "Maé", "Nour", "Orso", "Swann", "Yaël")
NOT_COPIED = {"id", "campaign", "creature", "holder", "created_at", "archived"}


def copies_field() -> forms.Field:
    return forms.IntegerField(
        label=_("Count"), min_value=1, max_value=MAX_COPIES, initial=1, required=False
    )


class CharacterForm(ActionForm):
    name = field_of(Creature, "name", required=False)


class EnemyForm(ActionForm):
    name = field_of(Creature, "name")
    hp_max = small_number(
        Creature, "hp_max", label=_("HP"), min_value=1, max_value=MAX_HP, required=False
    )
    own_defence = small_number(Creature, "own_defence", label="RES", min_value=0, required=False)
    strength = small_number(Creature, "strength", label=ABILITIES["str"].label, required=False)
    agility = small_number(Creature, "agility", label=ABILITIES["agi"].label, required=False)
    copies = copies_field()


class CopyForm(ActionForm):
    creature = RowField(access.enemies, label=_("Enemy"))
    copies = copies_field()


class RevealForm(ActionForm):
    creature = RowField(access.enemies, label=_("Enemy"))
    hidden = field_of(Creature, "hidden")


class RemoveForm(ActionForm):
    creature = RowField(access.visible, label=_("Character"))


def new_character(play: Play, name: str, **values: Any) -> Creature:
    """A sheet that can be played at once: +1 everywhere, and a name if none was typed."""
    taken = [each.name for each in access.party(play.seat)]
    if len(taken) >= MAX_CHARACTERS:
        raise RefusalError(gettext("A party has at most %d characters.") % MAX_CHARACTERS)
    name = name or next((spare for spare in SPARE_NAMES if spare not in taken), SPARE_NAMES[0])
    abilities = {ability.field: 1 for ability in ABILITIES.values()}
    return play.create(Creature, name=name, hue=len(taken) % HUES, **abilities | values)


@action(CharacterForm, by=GM)
def add_character(play: Play, *, name: str) -> None:
    play.tell("arrived", EVERYONE, {"who": new_character(play, name).name})


@action(EnemyForm, by=GM)
def add_enemy(play: Play, *, name: str, copies: int, hp_max: int, **numbers: int) -> None:
    names = _free_names(play, name, copies)
    for each in names:
        play.create(
            Creature, name=each, is_enemy=True, hidden=True, hp=hp_max, hp_max=hp_max, **numbers
        )
    play.tell("prepared", GM_ALONE, {"who": ", ".join(names)})


@action(CopyForm, by=GM)
def copy_enemy(play: Play, *, creature: Creature, copies: int) -> None:
    names = _free_names(play, creature.name, copies)
    belongings: list[Item | Skill] = [*creature.gear, *creature.known_skills]
    for name in names:
        fresh = {"name": name, "hidden": True, "hp": creature.hp_max}
        twin = play.create(Creature, **_copied(creature) | fresh)
        for row in belongings:
            play.create(type(row), creature=twin, **_copied(row))
    play.tell("prepared", GM_ALONE, {"who": ", ".join(names)})


@action(RevealForm, by=GM)
def show_enemy(play: Play, *, creature: Creature, hidden: bool) -> None:
    if not play.change(creature, hidden=hidden):
        done = (
            gettext("This is already hidden.") if hidden else gettext("This is already revealed.")
        )
        raise stale(done)
    play.tell("vanished" if hidden else "appeared", EVERYONE, {"who": creature.name})


@action(RemoveForm, by=GM)
def remove_creature(play: Play, *, creature: Creature) -> None:
    play.change(creature, archived=True)
    play.tell("removed", access.onlookers(creature), {"who": creature.name})


def _copied(row: GameRow) -> Facts:
    fields = (field.name for field in row._meta.concrete_fields)
    return {name: getattr(row, name) for name in fields if name not in NOT_COPIED}


def _free_names(play: Play, name: str, wanted: int) -> list[str]:
    """The name itself if one is enough and it is free; otherwise it is numbered."""
    taken = list(access.visible(play.seat).values_list("name", flat=True))
    if len(taken) + wanted > MAX_CREATURES:
        raise RefusalError(gettext("A campaign has at most %d creatures.") % MAX_CREATURES)
    if wanted == 1 and name not in taken:
        return [name]
    stem = (re.sub(r" \d+$", "", name) if name in taken else name)[:55]
    numbered = (f"{stem} {number}" for number in count(2 if stem in taken else 1))
    free = (each for each in numbered if each not in taken)
    return [next(free) for _copy in range(wanted)]


presents_sentence("arrived", _("%(who)s joins the party"))
presents_sentence("prepared", _("Ready, and hidden: %(who)s"))
presents_sentence("appeared", _("%(who)s appears"))
presents_sentence("vanished", _("%(who)s vanishes"))
presents_sentence("removed", _("%(who)s leaves the story"))
