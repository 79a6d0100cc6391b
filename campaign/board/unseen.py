"""An enemy whose token a player does not see is, to that player, like a hidden one.

So is one on another floor: any map that stairs or doors join to theirs.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.utils.translation import gettext

from campaign.board.models import Map, Token
from campaign.board.sight import Sight, party_sight, players_sight, sight_of
from campaign.board.stage import (
    joined_maps,
    map_under,
    maps_in_play,
    maps_known_to,
    players_maps,
    shown_map,
    standing_tokens,
)
from campaign.creatures.sheets.access import is_unseen, unseen_enemies
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.conditions import controlling_statuses
from campaign.creatures.statuses.models import Affliction
from campaign.table.models import Seat
from campaign.table.play import Audience, Play, witnesses
from campaign.table.state.remembering import remembered


@unseen_enemies.listen()
def _unseen_enemies(seat: Seat) -> frozenset[UUID]:
    """It asks which seat this is only if the answer may depend on it."""
    unseen = _unseen(tuple(sight_of(each, seat) for each in maps_known_to(seat)))
    if unseen and not all(map(unseen.isdisjoint, _commanded().values())):
        return unseen.difference(_commanded().get(seat.pk, ()))
    return unseen


@is_unseen.listen()
def _is_unseen(enemy: Creature, facing: Creature | None) -> bool:
    if shown_map() is None:
        return False
    if facing is None or facing.holder_id:
        return enemy.pk in _unknown_to(facing.holder_id if facing else None)
    under = map_under(facing) or shown_map()
    return enemy.pk in _unseen((party_sight(under),) if under else ())


@witnesses.listen()
def _witnesses(audience: Audience) -> Audience:
    if shown_map() is None or _unknown_to(None).isdisjoint(audience.enemies):
        return audience
    meant = (each for each in _commanded() if audience.public or str(each) in audience.readers)
    readers = (str(each) for each in meant if _unknown_to(each).isdisjoint(audience.enemies))
    return Audience(readers=" ".join(sorted(readers)))


@remembered
def _unknown_to(seat_id: UUID | None) -> frozenset[UUID]:
    """The enemies that a seat neither sees nor commands. With none, that any player misses."""
    unseen = _unseen(tuple(players_sight(each, seat_id) for each in players_maps(seat_id)))
    return unseen.difference(_commanded().get(seat_id, ())) if seat_id else unseen


@contextmanager
def giving_nobody_away(play: Play) -> Iterator[None]:
    """For a change of the maps in play. Those that only a map kept out of sight become hidden.

    They appear again when someone sees their token.
    """
    before = _out_of_everyones_sight()
    yield
    left = [who for who in before if not (who.hidden or who in standing_tokens())]
    for creature in left:
        play.change(creature, hidden=True)
        play.change(before[creature], appears=True)
    if left and play.seat.is_gm:
        names = ", ".join(each.name for each in left)
        play.warnings.append(gettext("Out of sight, and so now hidden: %s.") % names)


def _out_of_everyones_sight() -> dict[Creature, Token]:
    unseen = _unseen(tuple(map(party_sight, maps_in_play())))
    commanded = set[UUID]().union(*_commanded().values())
    tokens = standing_tokens().items()
    return {who: it for who, it in tokens if who.pk in unseen and who.pk not in commanded}


def _unseen(sights: tuple[Sight, ...]) -> frozenset[UUID]:
    """Those that the fog hides on these maps, and all those on the others."""
    if len(joined_maps()) == len(sights) == 1:
        return sights[0].unseen
    elsewhere = _outside(frozenset(each.map for each in sights))
    return elsewhere.union(*(each.unseen for each in sights))


@remembered
def _outside(maps: frozenset[Map]) -> frozenset[UUID]:
    tokens = standing_tokens().items()
    return frozenset(who.pk for who, it in tokens if not (who.in_party or it.map in maps))


@remembered
def _commanded() -> dict[UUID, set[UUID]]:
    """For each seat that holds a creature: those that it holds, or knows that it controls."""
    commanded = defaultdict(set)
    for seat in Seat.where():
        for creature in Creature.where(holder=seat):
            commanded[seat.pk].add(creature.pk)
    for status in controlling_statuses():
        for charm in Affliction.where(status=status):
            master = charm.source if charm.confided or not charm.secret else None
            if master and master.holder_id and not master.archived:
                commanded[master.holder_id].add(charm.creature_id)
    return dict(commanded)
