"""A map as it stands now. Every seat shares one reading, so its rows must never be changed."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from uuid import UUID

from campaign.board.bitmaps import Bits
from campaign.board.eyes import Eye, is_in_view, with_walls
from campaign.board.lighting import Lighting
from campaign.board.memory import explored_by_each
from campaign.board.models import Door, Map, Tabletop, Token
from campaign.board.scenery import Scenery
from campaign.board.sight import Group, Sight
from campaign.table.models import Campaign, Seat
from campaign.table.sharing import shared
from rules.board import Point
from rules.light import Light


class Stage:
    def __init__(self, scenery: Scenery) -> None:
        self.scenery, self.map, self.grid = scenery, scenery.map, scenery.grid
        self.lamps = scenery.lamps
        creatures = scenery.cast.creatures
        rows = Token.objects.filter(map=self.map, archived=False)
        self._tokens = {each.creature_id: each for each in rows if each.creature_id in creatures}
        self.tokens = list(self._tokens.values())
        for token in self.tokens:
            token.creature = creatures[token.creature_id]
        self.doors = list(Door.objects.filter(map=self.map, archived=False))
        self.barriers = scenery.barriers(self.doors)
        self.lighting = self._lighting()
        by_sight = self.map.fog == Map.Fog.SIGHT
        self.explored = explored_by_each(self.map.pk, scenery.raster) if by_sight else {}
        self._sights: dict[tuple[tuple[Group, ...], bool], Sight] = {}

    def token_of(self, creature_id: UUID | str | None) -> Token | None:
        return self._tokens.get(UUID(str(creature_id))) if creature_id else None

    def light_at(self, point: Point) -> Light:
        return self.lighting.at(point)

    def sees(self, viewer: Token, token: Token) -> bool:
        """By walls, light and senses alone, whatever the fog."""
        return is_in_view(token, self.lighting, Eye(viewer, self.lighting).sees)

    def sight(self, seat: Seat) -> Sight:
        if seat.is_gm or self.map.shared_sight:
            return self._sight((self._party,), gm=seat.is_gm)
        own = self._groups.get(seat.pk)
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
        seen, bears_flame = 0, token.creature_id in self.scenery.cast.flame_bearers
        for point in points:
            lighting = self._lighting({token.creature_id: point}) if bears_flame else self.lighting
            seen |= Eye(token, lighting, point).seen
        return self.unexplored(token.creature_id, seen)

    def unexplored(self, creature_id: UUID, seen: Bits) -> Bits:
        scenery = self.scenery
        seen = with_walls(scenery.raster, seen, scenery.sliver) & scenery.uncovered
        return seen ^ seen & self.explored.get(creature_id, 0)

    def _lighting(self, elsewhere: dict[UUID, Point] | None = None) -> Lighting:
        bearers = (it for it in self.tokens if it.creature_id in self.scenery.cast.flame_bearers)
        flames = {each.creature_id: (each.x, each.y) for each in bearers} | (elsewhere or {})
        return Lighting(self.scenery, self.barriers, list(flames.values()))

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


@shared()
def maps_in_use(campaign: Campaign) -> tuple[Map | None, Map | None]:
    """The one shown, and the GM's if it is another."""
    rows = Tabletop.objects.filter(campaign=campaign, archived=False)
    if not (ids := rows.values_list("shown", "opened").first()) or not any(ids):
        return None, None
    standing = Map.objects.filter(archived=False).in_bulk([each for each in ids if each])
    shown, opened = (standing.get(each) for each in ids)
    return shown, None if opened == shown else opened


@shared()
def _shown_scenery(campaign: Campaign) -> Scenery | None:
    shown = maps_in_use(campaign)[0]
    return Scenery(shown, shown=True) if shown else None


@shared()
def _opened_scenery(campaign: Campaign) -> Scenery | None:
    opened = maps_in_use(campaign)[1]
    return Scenery(opened, shown=False) if opened else None


@shared(follows_moves=True)
def shown_stage(campaign: Campaign) -> Stage | None:
    scenery = _shown_scenery(campaign)
    return Stage(scenery) if scenery else None


@shared(follows_moves=True)
def _opened_stage(campaign: Campaign) -> Stage | None:
    scenery = _opened_scenery(campaign)
    return Stage(scenery) if scenery else None


def map_of(seat: Seat) -> Map | None:
    """The one on the seat's screen, without reading what is on it."""
    shown, opened = maps_in_use(seat.campaign)
    return opened if opened and seat.is_gm else shown


def stage_of(seat: Seat) -> Stage | None:
    return (_opened_stage(seat.campaign) if seat.is_gm else None) or shown_stage(seat.campaign)


def stage_for(campaign: Campaign, map_id: UUID) -> Stage:
    """Of any map, for an action that names it."""
    for read in (shown_stage, _opened_stage):
        if (stage := read(campaign)) and stage.map.pk == map_id:
            return stage
    return Stage(Scenery(Map.objects.get(pk=map_id), shown=False))
