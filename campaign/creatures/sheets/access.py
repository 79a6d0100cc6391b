"""Which creatures a seat may see or act for. Loading one through these is the permission check."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from campaign.board.unseen import out_of_sight
from campaign.content.rulebook import rulebook
from campaign.creatures.sheets.models import Affliction, Creature, Item, Skill
from campaign.creatures.statuses.conditions import controlling_statuses
from campaign.table.models import Seat
from campaign.table.play import EVERYONE, GM_ALONE, Audience
from campaign.table.refusals import RefusalError


def visible(seat: Seat) -> QuerySet[Creature]:
    unseen = out_of_sight(seat)
    return _revealed(seat).exclude(pk__in=unseen) if unseen else _revealed(seat)


def _revealed(seat: Seat) -> QuerySet[Creature]:
    creatures = Creature.objects.filter(campaign_id=seat.campaign_id, archived=False)
    return creatures if seat.is_gm else creatures.filter(hidden=False)


def party(seat: Seat) -> QuerySet[Creature]:
    return _revealed(seat).filter(is_enemy=False)


def present(seat: Seat) -> QuerySet[Creature]:
    return party(seat).filter(absent=False, dead=False)


def enemies(seat: Seat) -> QuerySet[Creature]:
    return visible(seat).filter(is_enemy=True)


def controlled(seat: Seat) -> QuerySet[Creature]:
    return _revealed(seat) if seat.is_gm else _revealed(seat).filter(holder=seat)


def own_characters(seat: Seat) -> QuerySet[Creature]:
    return controlled(seat).filter(is_enemy=False)


def thralls(seat: Seat) -> QuerySet[Creature]:
    """Those whom a status puts under the control of one of the seat's creatures."""
    return _revealed(seat).filter(_in_thrall_to(seat))


def _in_thrall_to(seat: Seat) -> Q:
    charm = Q(archived=False, status__in=controlling_statuses(rulebook(seat)))
    if not seat.is_gm:
        charm &= Q(source__holder=seat, source__archived=False, source__hidden=False)
        charm &= Q(secret=False) | Q(confided=True)
    return Q(pk__in=Affliction.objects.filter(charm).values("creature"))


def commanded(seat: Seat) -> QuerySet[Creature]:
    """Those that the seat may act for. It edits only those that it controls."""
    creatures = _revealed(seat)
    return creatures if seat.is_gm else creatures.filter(Q(holder=seat) | _in_thrall_to(seat))


def owned(model: type[Item | Skill]) -> Callable[[Seat], QuerySet[Any]]:
    """The scope of rows that hang on a creature which the seat controls."""
    return lambda seat: model.objects.filter(archived=False, creature__in=controlled(seat))


def on_screen(seat: Seat, held: list[Creature]) -> Creature | None:
    return next((each for each in held if each.pk == seat.playing), held[0] if held else None)


def character_of(seat: Seat) -> Creature | None:
    """The character that a player is playing now. The GM has none."""
    return None if seat.is_gm else on_screen(seat, list(controlled(seat)))


def acting_creature(seat: Seat, chosen: Creature | None) -> Creature:
    creature = chosen or character_of(seat)
    if creature is None:
        raise RefusalError(_("Choose a character first."))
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
