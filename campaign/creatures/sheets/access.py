"""Which creatures a seat may see or act for. Loading one through these is the permission check.

An enemy whose token a player does not see is, to that player, like a hidden one.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any
from uuid import UUID

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets.models import Affliction, Creature, Item, Skill
from campaign.creatures.statuses.conditions import controlling_statuses
from campaign.table.events import event
from campaign.table.forms import RowField, RowsField
from campaign.table.models import Seat
from campaign.table.play import EVERYONE, GM_ALONE, Audience
from campaign.table.refusals import RefusalError
from campaign.table.state.remembering import remembered
from campaign.table.state.rows import Rows


@event
def unseen_enemies(seat: Seat) -> frozenset[UUID]:
    """Those on the shown map that a player's seat neither sees nor commands."""
    raise NotImplementedError


@event
def is_unseen(enemy: Creature, facing: Creature | None) -> bool:
    """By the player of `facing`. With none, by any player."""
    raise NotImplementedError


def out_of_sight(seat: Seat) -> frozenset[UUID]:
    return frozenset() if seat.is_gm else unseen_enemies.ask(seat)


def is_concealed(creature: Creature, facing: Creature | None = None) -> bool:
    """Whether it is hidden, or else unseen."""
    return creature.hidden or (creature.is_enemy and is_unseen.ask(creature, facing))


def visible(seat: Seat) -> Rows[Creature]:
    return _in_sight(seat, revealed(seat))


def _in_sight(seat: Seat, creatures: Rows[Creature]) -> Rows[Creature]:
    unseen = out_of_sight(seat)
    return Rows(each for each in creatures if each.pk not in unseen) if unseen else creatures


def revealed(seat: Seat, **equal: Any) -> Rows[Creature]:
    """Enemies out of sight too."""
    return Creature.where(**equal) if seat.is_gm else Creature.where(**equal, hidden=False)


def party(seat: Seat) -> Rows[Creature]:
    return revealed(seat, is_enemy=False)


def present(seat: Seat) -> Rows[Creature]:
    return revealed(seat, is_enemy=False, absent=False, dead=False)


def enemies(seat: Seat) -> Rows[Creature]:
    return _in_sight(seat, revealed(seat, is_enemy=True))


def controlled(seat: Seat) -> Rows[Creature]:
    return revealed(seat) if seat.is_gm else revealed(seat, holder=seat)


def controls(seat: Seat, creature: Creature | None) -> bool:
    if creature is None or creature.archived:
        return False
    return seat.is_gm or (not creature.hidden and creature.holder_id == seat.pk)


def own_characters(seat: Seat) -> Rows[Creature]:
    return controlled(seat).where(is_enemy=False)


def thralls(seat: Seat) -> Rows[Creature]:
    """Those whom a status puts under the control of one of the seat's creatures."""
    charms = (it for key in controlling_statuses() for it in Affliction.where(status=key))
    if seat.is_gm:
        return Creature.among(each.creature_id for each in charms)
    known = (it for it in charms if (it.confided or not it.secret) and controls(seat, it.source))
    return Creature.among(each.creature_id for each in known).where(hidden=False)


def commanded(seat: Seat) -> Rows[Creature]:
    """Those that the seat may act for. It edits only those that it controls."""
    if seat.is_gm:
        return revealed(seat)
    return Creature.among(each.pk for each in (*controlled(seat), *thralls(seat)))


def owned(model: type[Item | Skill]) -> Callable[[Seat], list[Item | Skill]]:
    """The scope of the items or skills of the creatures that a seat controls."""
    return partial(_owned, model)


@remembered
def _owned(model: type[Item | Skill], seat: Seat) -> list[Item | Skill]:
    return [row for each in controlled(seat) for row in model.where(creature=each)]


def on_screen(seat: Seat, held: list[Creature]) -> Creature | None:
    return next((each for each in held if each.pk == seat.playing), held[0] if held else None)


def character_of(seat: Seat) -> Creature | None:
    """The character that a player is playing now. The GM has none."""
    return None if seat.is_gm else on_screen(seat, controlled(seat))


def acting_creature(seat: Seat, chosen: Creature | None) -> Creature:
    creature = chosen or character_of(seat)
    if creature is None:
        raise RefusalError(gettext("Choose a character first."))
    return creature


def speaker(seat: Seat, creature: Creature | None = None) -> str | None:
    """The name that signs an entry; None for the GM."""
    if creature := creature or character_of(seat):
        return creature.name
    return None if seat.is_gm else seat.name or "?"


def onlookers(creature: Creature | None, wanted: Audience = EVERYONE) -> Audience:
    """Whatever names a hidden creature is the GM's alone, and an enemy, for those who see it."""
    if creature and creature.hidden:
        return GM_ALONE
    if creature and creature.is_enemy:
        return replace(wanted, enemies=wanted.enemies | {creature.pk})
    return wanted


def who_field() -> RowsField:
    return RowsField(visible, label=_("Who"), error_messages={"required": _("Choose who.")})


def creature_choices(shown: Mapping[str, Any]) -> list[tuple[str, str]]:
    return [(each["id"], each["name"]) for each in (*shown["party"], *shown["enemies"])]


def own_character_field() -> RowField:
    """Optional: a player's action falls back on the character on screen."""
    return RowField(own_characters, label=_("Character"), required=False)
