"""What some seats get of a map. Areas are drawn, but tokens and doors go by exact geometry."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, partial, reduce
from operator import and_
from typing import NamedTuple
from uuid import UUID

from campaign.board.bitmaps import Bits, Raster, union, unpacked
from campaign.board.eyes import Eye, explored_by, explored_by_each, eye_of
from campaign.board.lighting import lighting_on, lit_and_bright
from campaign.board.models import Door, Map, Token
from campaign.board.png import light_text, mask_bits, mask_text
from campaign.board.scenery import barriers_on, raster_on, wall_pixels
from campaign.board.stage import tokens_on, watchers_on
from campaign.creatures.sheets.models import Creature
from campaign.table.models import Seat
from campaign.table.state.remembering import remembered
from rules.board import Point
from rules.board.walls import Barriers

BODY = 0.3  # How far from its centre a token is looked for, as a share of its width.
MOST_POINTS_ACROSS = 4
DOOR_FACE = 0.12  # How far in front of a door it is looked for, in cells.
ALONG_A_DOOR = (0.5, 0.15, 0.85)

Group = frozenset[Creature]  # Characters who pool what they see and remember.

# An area, and the strip of the picture where the walls around it are drawn.
with_walls = lru_cache(maxsize=32)(Raster.grown)


@dataclass(eq=False)
class Vision:
    """What is in view through the fog: what the GM has revealed, and what every group sees."""

    raster: Raster
    cell: float
    barriers: Barriers
    eyes: list[list[Eye]]  # By group.
    # The GM's paint, as rows of pixels. Empty where there is none.
    revealed: bytes = b""
    covered: bytes = b""
    _bodies: dict[tuple[Point, int], bool] = field(default_factory=dict, init=False)

    def sees(self, point: Point) -> bool:
        if not self.raster.holds(point) or self.raster.is_set(self.covered, point):
            return False
        return self.raster.is_set(self.revealed, point) or all(
            any(eye.sees(point) for eye in eyes) for eyes in self.eyes
        )

    def sees_body(self, centre: Point, size: int) -> bool:
        """Any part will do, but a token that leans on a wall does not stick out of its far side."""
        if (centre, size) not in self._bodies:
            width = size * self.cell
            self._bodies[centre, size] = not self._is_walled_off(centre, width / 2) and any(
                self.sees(point) and not self.barriers.blocks(centre, point)
                for point in _body(centre, size, width)
            )
        return self._bodies[centre, size]

    def sees_door(self, x1: float, y1: float, x2: float, y2: float) -> bool:
        length, ahead = math.hypot(x2 - x1, y2 - y1) or 1, DOOR_FACE * self.cell
        if self._is_walled_off(((x1 + x2) / 2, (y1 + y2) / 2), length / 2 + ahead):
            return False
        return any(
            self.sees(
                (x1 + (x2 - x1) * along + (y2 - y1) * out, y1 + (y2 - y1) * along - (x2 - x1) * out)
            )
            for along in ALONG_A_DOOR
            for out in (ahead / length, -ahead / length)
        )

    def _is_walled_off(self, centre: Point, radius: float) -> bool:
        """A quick test, which settles most cases."""
        return not self.revealed and all(eye.horizon.hides(centre, radius) for eye in self.eyes[0])


def _body(centre: Point, size: int, width: float) -> list[Point]:
    """A token's centre, then points spread over it."""
    gaps = min(max(size, 1), MOST_POINTS_ACROSS - 1)
    steps = [BODY * width * (2 * step / gaps - 1) for step in range(gaps + 1)]
    return [centre, *((centre[0] + right, centre[1] + down) for right in steps for down in steps)]


class Sight(NamedTuple):
    """What all these groups have in common. The GM's has the party's areas, and every row.

    It only names a point of view: each of its properties reads the current state.
    """

    map: Map
    groups: tuple[Group, ...]
    gm: bool = False

    @property
    def vision(self) -> Vision | None:
        """None with no fog."""
        return _vision(self.map, self.groups)

    def sees(self, point: Point) -> bool:
        return (vision := self.vision) is None or vision.sees(point)

    def sees_body(self, centre: Point, size: int) -> bool:
        return (vision := self.vision) is None or vision.sees_body(centre, size)

    @property
    def knows(self) -> Callable[[Point], bool]:
        """Whether a point is seen or explored. Fetch it once for many points."""
        if self.map.fog == Map.Fog.NONE:
            return lambda _point: True
        raster = raster_on(self.map)
        return partial(raster.is_set, raster.rows(self.known()))

    @property
    @remembered
    def tokens(self) -> dict[Creature, Token]:
        tokens = tokens_on(self.map)
        if self.gm:
            return tokens
        unseen = self.unseen
        return {who: it for who, it in tokens.items() if not (who.hidden or who.pk in unseen)}

    @property
    @remembered
    def unseen(self) -> frozenset[UUID]:
        """Those outside the party whose place is not seen, be they hidden or not."""
        if (vision := self.vision) is None:
            return frozenset()
        return frozenset(
            creature.pk
            for creature, token in tokens_on(self.map).items()
            if not (creature.in_party or vision.sees_body(token.place, token.size))
        )

    @property
    @remembered
    def doors(self) -> list[Door]:
        """Only those in view: one that is remembered would tell when it is opened."""
        if self.gm:
            return Door.where(map=self.map)
        vision = self.vision
        plain = (door for door in Door.where(map=self.map) if door.is_open or not door.secret)
        return [door for door in plain if vision is None or vision.sees_door(*door.ends)]

    def seen(self) -> Bits:
        vision = self.vision
        return _seen(vision, wall_pixels(self.map)) if vision else raster_on(self.map).everything

    def known(self) -> Bits:
        if self.map.fog != Map.Fog.SIGHT:
            return self.seen()
        each = (union(unpacked(explored_by(self.map, who)) for who in it) for it in self.groups)
        return self.seen() | uncovered(self.map, reduce(and_, each))

    @property
    @remembered
    def masks(self) -> tuple[str | None, str | None]:
        """What is known, and what is seen, as they are sent."""
        if self.map.fog == Map.Fog.NONE:
            return None, None
        raster = raster_on(self.map)
        return mask_text(raster, self.known()), mask_text(raster, self.seen())

    @property
    @remembered
    def light(self) -> str | None:
        """As it is sent. None in bright light."""
        lighting, margin = lighting_on(self.map), wall_pixels(self.map)
        if lighting.ambient == "bright":
            return None
        raster, vision = lighting.raster, None if self.gm else self.vision
        # Where no eye is needed to see, the light shows as it is.
        in_the_open = int.from_bytes(vision.revealed) if vision else raster.everything
        lit, bright = (
            in_the_open and in_the_open & with_walls(raster, area, margin)
            for area in lit_and_bright(lighting)
        )
        if not self.gm:
            by_eye = _by_eye(self.map, self.groups)
            lit = (lit | _in_common(raster, by_eye, Eye.lit, margin)) & self.seen()
            bright = (bright | _in_common(raster, by_eye, Eye.bright, margin)) & self.seen()
        return light_text(raster, lit, bright)


def sight_of(map_: Map, seat: Seat) -> Sight:
    """It asks which seat this is only where each player has their own sight."""
    if seat.is_gm or map_.shared_sight:
        return Sight(map_, (_party(map_),), seat.is_gm)
    return players_sight(map_, None if seat.is_screen else seat.pk)


def players_sight(map_: Map, seat_id: UUID | None) -> Sight:
    """With no seat, or one that has no character there to see, what all the players see."""
    if map_.shared_sight:
        return party_sight(map_)
    groups = _groups(map_)
    if seat_id in groups:
        return Sight(map_, (groups[seat_id],))
    return Sight(map_, tuple(groups.values()) or (frozenset(),))


def party_sight(map_: Map) -> Sight:
    """What at least one character sees."""
    return Sight(map_, (_party(map_),))


def uncovered(map_: Map, area: Bits) -> Bits:
    """Less what the GM has painted over."""
    return area ^ area & int.from_bytes(_paint(map_)[1])


@remembered
def _party(map_: Map) -> Group:
    """What a character has explored stays with the party once it is gone."""
    explorers = explored_by_each(map_) if map_.fog == Map.Fog.SIGHT else ()
    return frozenset([*explorers, *(token.creature for token in watchers_on(map_))])


@remembered
def _groups(map_: Map) -> dict[UUID, Group]:
    """By seat, the creatures of each player who has a character there to see."""
    holders = (token.creature.holder for token in watchers_on(map_))
    return {seat.pk: frozenset(Creature.where(holder=seat)) for seat in holders if seat}


@remembered
def _paint(map_: Map) -> tuple[bytes, bytes]:
    """The rows of what is revealed, and of what is covered. Painted fog covers all the rest."""
    raster = raster_on(map_)
    revealed = mask_bits(raster, map_.revealed)
    covered = mask_bits(raster, map_.covered) if map_.fog == Map.Fog.SIGHT else 0
    return raster.rows(revealed) if revealed else b"", raster.rows(covered) if covered else b""


@remembered
def _vision(map_: Map, groups: tuple[Group, ...]) -> Vision | None:
    if map_.fog == Map.Fog.NONE:
        return None
    # Painted fog shows what is revealed, and nothing more.
    eyes = _by_eye(map_, groups) if map_.fog == Map.Fog.SIGHT else [[]]
    return Vision(raster_on(map_), map_.cell, barriers_on(map_), eyes, *_paint(map_))


def _by_eye(map_: Map, groups: tuple[Group, ...]) -> list[list[Eye]]:
    return [[eye_of(it) for it in watchers_on(map_) if it.creature in group] for group in groups]


@lru_cache(maxsize=16)
def _seen(vision: Vision, margin: int) -> Bits:
    seen = _in_common(vision.raster, vision.eyes, Eye.seen, margin)
    seen |= int.from_bytes(vision.revealed)
    return seen ^ seen & int.from_bytes(vision.covered)


def _in_common(
    raster: Raster, groups: list[list[Eye]], area_of: Callable[[Eye], Bits], margin: int
) -> Bits:
    """Walls are added first, so that what is common is within what each group gets."""
    return reduce(and_, (with_walls(raster, union(map(area_of, it)), margin) for it in groups))
