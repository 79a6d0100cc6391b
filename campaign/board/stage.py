"""A map as it stands now. Every seat shares one reading, so its rows must never be changed."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import TypeVar
from uuid import UUID

from campaign.board.bitmaps import Bits
from campaign.board.eyes import Eye, with_walls
from campaign.board.lighting import Lighting
from campaign.board.memory import explored_by_each
from campaign.board.models import Door, Map, Tabletop, Token
from campaign.board.scenery import Scenery
from campaign.board.sight import Group, Sight
from campaign.table.models import Seat
from campaign.table.state.remembering import remembered
from rules.board import Point
from rules.board.walls import Barriers
from rules.light import Light

Row = TypeVar("Row", Token, Door)


class Stage:
    def __init__(
        self, scenery: Scenery, tokens: list[Token], doors: list[Door], explored: dict[UUID, Bits]
    ) -> None:
        self.scenery, self.map, self.grid = scenery, scenery.map, scenery.grid
        self.tokens, self.doors, self.explored = tokens, doors, explored
        self.barriers = scenery.barriers(doors)
        self.lighting = self._lighting()
        self._tokens = {each.creature_id: each for each in tokens}
        self._sights: dict[tuple[tuple[Group, ...], bool], Sight] = {}

    @classmethod
    def read(cls, scenery: Scenery) -> "Stage":
        map_, creatures = scenery.map, scenery.cast.creatures
        rows = Token.objects.filter(map=map_, archived=False)
        tokens = {each.creature_id: each for each in rows if each.creature_id in creatures}
        for creature_id, token in tokens.items():
            token.creature = creatures[creature_id]
        doors = Door.objects.filter(map=map_, archived=False)
        explored = explored_by_each(map_.pk, scenery.raster) if map_.fog == Map.Fog.SIGHT else {}
        return cls(scenery, list(tokens.values()), list(doors), explored)

    def token_of(self, creature_id: UUID | str | None) -> Token | None:
        return self._tokens.get(UUID(str(creature_id))) if creature_id else None

    @cached_property
    def obstacles(self) -> Barriers:
        return self.scenery.obstacles(self.doors, self.barriers)

    @property
    def leader(self) -> Token | None:
        """The token that stands for the party: its first character's."""
        return next(filter(_looks, self.tokens), None)

    def light_at(self, point: Point) -> Light:
        return self.lighting.at(point)

    def sight(self, seat: Seat) -> Sight:
        return self._sight((self._party,), gm=True) if seat.is_gm else self.sight_of(seat.pk)

    def sight_of(self, seat_id: UUID | None) -> Sight:
        """A player's. With no seat, or one that has no eyes here, what all the players see."""
        if self.map.shared_sight:
            return self.party_sight
        own = self._groups.get(seat_id) if seat_id else None
        return self._sight((own,) if own else tuple(self._groups.values()) or (frozenset(),))

    @property
    def party_sight(self) -> Sight:
        """What at least one character sees."""
        return self._sight((self._party,))

    @cached_property
    def eyes(self) -> list[Eye]:
        return [Eye(token, self.lighting) for token in self.tokens if _looks(token)]

    def glimpse_from(self, token: Token, points: Iterable[Point]) -> Bits:
        """What its character has never seen, and would from these places, flame in hand."""
        if self.map.fog != Map.Fog.SIGHT or not _looks(token):
            return 0
        seen, bears_flame = 0, token in self._flame_bearers
        for point in points:
            lighting = self._lighting({token.creature_id: point}) if bears_flame else self.lighting
            seen |= Eye(token, lighting, point).seen
        return self.unexplored(token.creature_id, seen)

    def unexplored(self, creature_id: UUID, seen: Bits) -> Bits:
        scenery = self.scenery
        seen = with_walls(scenery.raster, seen, scenery.sliver) & scenery.uncovered
        return seen ^ seen & self.explored.get(creature_id, 0)

    def _lighting(self, elsewhere: dict[UUID, Point] | None = None) -> Lighting:
        flames = {it.creature_id: (it.x, it.y) for it in self._flame_bearers} | (elsewhere or {})
        return Lighting(self.scenery, self.barriers, list(flames.values()))

    @cached_property
    def _flame_bearers(self) -> list[Token]:
        cast = self.scenery.cast
        porter = self.leader if cast.flame_in_bag else None
        return [it for it in self.tokens if it.creature_id in cast.flame_bearers or it is porter]

    def _sight(self, groups: tuple[Group, ...], *, gm: bool = False) -> Sight:
        return self._sights.setdefault((groups, gm), Sight(self, groups, gm=gm))

    @cached_property
    def _party(self) -> Group:
        """What a character has explored stays with the party once it is gone."""
        return frozenset([*self.explored, *(eye.creature.pk for eye in self.eyes)])

    @cached_property
    def _groups(self) -> dict[UUID, Group]:
        """The characters of each seat that has eyes here."""
        held = defaultdict(set)
        for creature in self.scenery.cast.creatures.values():
            held[creature.holder_id].add(creature.pk)
        holders = (eye.creature.holder_id for eye in self.eyes)
        return {holder: frozenset(held[holder]) for holder in holders if holder}


def _looks(token: Token) -> bool:
    creature = token.creature
    return not (creature.is_enemy or creature.hidden or creature.absent or creature.dead)


@remembered
def maps_in_use() -> tuple[Map | None, Map | None]:
    """The one shown, and the GM's if it is another."""
    tabletop = Tabletop.current()
    shown, opened = Map.find(tabletop.shown_id), Map.find(tabletop.opened_id)
    return shown, None if opened == shown else opened


@remembered
def _shown_scenery() -> Scenery | None:
    shown = maps_in_use()[0]
    return Scenery(shown, shown=True) if shown else None


@remembered
def _opened_scenery() -> Scenery | None:
    opened = maps_in_use()[1]
    return Scenery(opened, shown=False) if opened else None


@remembered
def shown_stage() -> Stage | None:
    scenery = _shown_scenery()
    return Stage.read(scenery) if scenery else None


@remembered
def _opened_stage() -> Stage | None:
    scenery = _opened_scenery()
    return Stage.read(scenery) if scenery else None


def map_of(seat: Seat) -> Map | None:
    """The one on the seat's screen, without reading what is on it."""
    shown, opened = maps_in_use()
    return opened if opened and seat.is_gm else shown


def stage_of(seat: Seat) -> Stage | None:
    return (_opened_stage() if seat.is_gm else None) or shown_stage()


def stage_for(map_id: UUID) -> Stage:
    """Of any map, for an action that names it."""
    for read in (shown_stage, _opened_stage):
        if (stage := read()) and stage.map.pk == map_id:
            return stage
    return Stage.read(Scenery(Map.objects.get(pk=map_id), shown=False))
