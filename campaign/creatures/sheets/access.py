"""Which creatures a seat may see or act for. Loading one through these is the permission check.

One outside the party whose token a player does not see is, to that player, like a hidden one.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar
from uuid import UUID

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets.models import PARTY, Creature, Side
from campaign.creatures.statuses.conditions import controlling_statuses
from campaign.creatures.statuses.models import Affliction
from campaign.table.events import event
from campaign.table.forms import RowField, RowsField
from campaign.table.models import GameRow, Seat
from campaign.table.play import EVERYONE, GM_ALONE, Audience, gm_and
from campaign.table.refusals import RefusalError
from campaign.table.state.remembering import remembered
from campaign.table.state.rows import Rows

Owned = TypeVar("Owned", bound=GameRow)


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
    return creature.hidden or (not creature.in_party and is_unseen.ask(creature, facing))


def visible(seat: Seat) -> Rows[Creature]:
    return _in_sight(seat, revealed(seat))


def _in_sight(seat: Seat, creatures: Rows[Creature]) -> Rows[Creature]:
    unseen = out_of_sight(seat)
    return Rows(each for each in creatures if each.pk not in unseen) if unseen else creatures


def revealed(seat: Seat, **equal: Any) -> Rows[Creature]:
    """Enemies out of sight too."""
    return Creature.where(**equal) if seat.is_gm else Creature.where(**equal, hidden=False)


@remembered
def on_sides(*sides: Side) -> Rows[Creature]:
    """Hidden ones too, whoever asks."""
    return Rows(each for each in Creature.where() if each.side in sides)


@remembered
def not_backstage() -> Rows[Creature]:
    return Rows(each for each in Creature.where() if not each.is_backstage)


def _known_to(seat: Seat, creatures: Rows[Creature]) -> Rows[Creature]:
    return Rows(creatures) if seat.is_gm else creatures.where(hidden=False)


def in_play(seat: Seat) -> Rows[Creature]:
    """What `visible` gives, less those who are only in the cast."""
    return _in_sight(seat, _known_to(seat, not_backstage()))


def party(seat: Seat) -> Rows[Creature]:
    return _known_to(seat, on_sides(*PARTY))


def heroes(seat: Seat) -> Rows[Creature]:
    return _known_to(seat, on_sides(Side.HERO))


def present(seat: Seat) -> Rows[Creature]:
    return party(seat).where(absent=False, dead=False)


def enemies(seat: Seat) -> Rows[Creature]:
    return _in_sight(seat, _known_to(seat, on_sides(Side.FOE)))


def others(seat: Seat) -> Rows[Creature]:
    """The allies and the neutrals who are in play."""
    return Rows(each for each in in_play(seat) if not (each.in_party or each.is_enemy))


def outsiders(seat: Seat) -> Rows[Creature]:
    """All who are not in the party."""
    return _in_sight(seat, _known_to(seat, on_sides(Side.ALLY, Side.NEUTRAL, Side.FOE)))


def fighting_with_the_party(seat: Seat) -> list[Creature]:
    """Who takes its side when a fight starts."""
    allies = on_sides(Side.ALLY).where(hidden=False)
    return [*present(seat), *(each for each in allies if each.hp)]


def met(seat: Seat) -> Rows[Creature]:
    """The people that its characters have met, hidden or not by now. For the GM, anyone's."""
    some = (each for each in Creature.where() if each.met or each.met_by)
    return Rows(each for each in some if each.met or holds_one_of(seat, each.met_by))


def holds_one_of(seat: Seat, characters: list[str]) -> bool:
    return seat.is_gm or any(str(each.pk) in characters for each in controlled(seat))


def players_of(characters: list[str]) -> Audience:
    return gm_and(*(each.holder for each in Creature.among(characters)))


def controlled(seat: Seat) -> Rows[Creature]:
    return revealed(seat) if seat.is_gm else revealed(seat, holder=seat)


def controls(seat: Seat, creature: Creature | None) -> bool:
    if creature is None or creature.archived:
        return False
    return seat.is_gm or (not creature.hidden and creature.holder_id == seat.pk)


def own_characters(seat: Seat) -> Rows[Creature]:
    return Rows(each for each in party(seat) if controls(seat, each))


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


def owned(model: type[Owned]) -> Callable[[Seat], list[Owned]]:
    """The scope of the items, skills or other rows of the creatures that a seat controls."""
    return partial(_owned, model)


@remembered
def _owned(model: type[Owned], seat: Seat) -> list[Owned]:
    return [row for each in controlled(seat) for row in model.where(creature=each)]


def owned_row(model: type[Owned], seat: Seat, wanted: str | None) -> Owned | None:
    """By its id, as a page wrote it."""
    return next((each for each in owned(model)(seat) if str(each.pk) == wanted), None)


def controlled_one(seat: Seat, wanted: str | None) -> Creature | None:
    return next((each for each in controlled(seat) if str(each.pk) == wanted), None)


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
    """What names a hidden creature is the GM's alone, and an outsider, for those who see it."""
    if creature and creature.hidden:
        return GM_ALONE
    if creature and not creature.in_party:
        return replace(wanted, enemies=wanted.enemies | {creature.pk})
    return wanted


def who_field() -> RowsField:
    return RowsField(visible, label=_("Who"), error_messages={"required": _("Choose who.")})


def creature_choices(shown: Mapping[str, Any]) -> list[tuple[str, str]]:
    everyone = (*shown["party"], *shown["enemies"], *shown["others"])
    return [(each["id"], each["name"]) for each in everyone]


def own_character_field() -> RowField:
    """Optional: a player's action falls back on the character on screen."""
    return RowField(own_characters, label=_("Character"), required=False)
