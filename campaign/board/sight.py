"""What some seats get of a map. Areas are drawn, but tokens and doors go by exact geometry."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, reduce
from operator import and_, attrgetter, or_
from typing import TYPE_CHECKING
from uuid import UUID

from campaign.board.bitmaps import Bits
from campaign.board.eyes import Eye, is_in_view, with_walls
from campaign.board.masks import Mask
from campaign.board.models import Door, Map, Token
from campaign.board.png import light_text, mask_text
from rules.board import Point

if TYPE_CHECKING:
    from campaign.board.stage import Stage

DOOR_FACE = 0.12  # How far in front of a door it is looked for, in cells.
ALONG_A_DOOR = (0.5, 0.15, 0.85)

Group = frozenset[UUID]  # Characters who pool what they see and remember.


class Sight:
    """What all these groups have in common. The GM's has the party's areas, and every row."""

    def __init__(self, stage: "Stage", groups: Sequence[Group], *, gm: bool = False) -> None:
        self.stage, self.scenery, self.groups, self.gm = stage, stage.scenery, groups, gm
        self.fog, self.raster = stage.map.fog, stage.scenery.raster

    @cached_property
    def known(self) -> Mask | None:
        return None if self.fog == Map.Fog.NONE else self.raster.image(self.known_bits)

    def knows(self, point: Point) -> bool:
        return self.fog == Map.Fog.NONE or self.raster.is_set(self._known_rows, point)

    def sees(self, point: Point) -> bool:
        if self.fog == Map.Fog.NONE:
            return True
        is_set, scenery = self.raster.is_set, self.scenery
        if self.fog == Map.Fog.SIGHT and not is_set(scenery.uncovered_rows, point):
            return False
        if scenery.revealed and is_set(scenery.revealed_rows, point):
            return True
        return self.fog == Map.Fog.SIGHT and all(
            any(eye.sees(point) for eye in eyes) for eyes in self._eyes
        )

    def has_in_view(self, token: Token) -> bool:
        """Whether its place is seen, be its creature hidden or not."""
        if self.fog == Map.Fog.NONE:
            return True
        if self._is_walled_off((token.x, token.y), token.size * self.stage.grid.cell / 2):
            return False
        return is_in_view(token, self.stage.lighting, self.sees)

    @cached_property
    def tokens(self) -> list[Token]:
        return [token for token in self.stage.tokens if self.gm or self._gets(token)]

    @cached_property
    def unseen(self) -> frozenset[UUID]:
        """The enemies whose place is not seen, be they hidden or not."""
        enemies = (token for token in self.stage.tokens if token.creature.is_enemy)
        return frozenset(token.creature_id for token in enemies if not self.has_in_view(token))

    @cached_property
    def doors(self) -> list[Door]:
        """Only those in view: one that is remembered would tell when it is opened."""
        return [door for door in self.stage.doors if self.gm or self._gets_door(door)]

    @cached_property
    def seen_bits(self) -> Bits:
        if self.fog == Map.Fog.NONE:
            return self.raster.everything
        own = self._pooled(attrgetter("seen")) if self.fog == Map.Fog.SIGHT else 0
        return (own | self.scenery.revealed) & self.scenery.uncovered

    @cached_property
    def known_bits(self) -> Bits:
        if self.fog != Map.Fog.SIGHT:
            return self.seen_bits
        explored = self.stage.explored
        each = (_any(explored.get(who, 0) for who in group) for group in self.groups)
        return self.seen_bits | reduce(and_, each) & self.scenery.uncovered

    @cached_property
    def pictures(self) -> dict[str, str | None]:
        """As they are sent."""
        foggy = self.fog != Map.Fog.NONE
        return {
            "known": mask_text(self.raster, self.known_bits) if foggy else None,
            "seen": mask_text(self.raster, self.seen_bits) if foggy else None,
            "light": None if self.scenery.ambient == "bright" else self._light(),
        }

    def _light(self) -> str:
        lighting = self.stage.lighting
        by_eye = self.fog == Map.Fog.SIGHT and not self.gm
        # Where no eye is needed to see, the light shows as it is.
        open_to_view = self.scenery.revealed if by_eye else self.raster.everything
        lit, bright = (
            open_to_view and open_to_view & with_walls(self.raster, area, self.scenery.sliver)
            for area in (lighting.lit, lighting.bright)
        )
        if not self.gm:
            lit = (lit | self._pooled(attrgetter("lit"))) & self.seen_bits
            bright = (bright | self._pooled(attrgetter("bright"))) & self.seen_bits
        return light_text(self.raster, lit, bright)

    @cached_property
    def _eyes(self) -> list[list[Eye]]:
        return [[eye for eye in self.stage.eyes if eye.creature.pk in each] for each in self.groups]

    @cached_property
    def _known_rows(self) -> bytes:
        return self.raster.rows(self.known_bits)

    def _pooled(self, area_of: Callable[[Eye], Bits]) -> Bits:
        """The sliver comes first, so that what is common is within what each group gets."""
        areas = (_any(map(area_of, eyes)) for eyes in self._eyes)
        return reduce(and_, (with_walls(self.raster, it, self.scenery.sliver) for it in areas))

    def _gets(self, token: Token) -> bool:
        return not token.creature.hidden and token.creature_id not in self.unseen

    def _gets_door(self, door: Door) -> bool:
        if door.secret and not door.is_open:
            return False
        x1, y1, x2, y2 = door.ends
        length, ahead = math.hypot(x2 - x1, y2 - y1) or 1, DOOR_FACE * self.stage.grid.cell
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
        """Most things are, and this tells it at a fraction of the cost."""
        if self.fog != Map.Fog.SIGHT or self.scenery.revealed:
            return False
        return all(eye.horizon.hides(centre, radius) for eye in self._eyes[0])


def _any(areas: Iterable[Bits]) -> Bits:
    return reduce(or_, areas, 0)
