"""The journey's route on a region map, and the party's marker on it."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import TypedDict

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from campaign.board.fields import MapForm, PointsField, on_map
from campaign.board.models import Map
from campaign.board.sight import sight_of
from campaign.board.stage import board_section, map_of
from campaign.content.rulebook import require, rulebook
from campaign.table.actions import GM, action
from campaign.table.cards import presents_sentence
from campaign.table.models import Facts
from campaign.table.panels import fragment
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import already_done
from campaign.table.state.remembering import remembered
from campaign.table.view import View
from campaign.table.wording import distance_words, in_language
from campaign.world.journey.models import Journey, Leg
from campaign.world.journey.panels import journey_section
from rules.board import Point
from rules.board.drafting import length_of, runs_within, up_to

MAX_POINTS = 200
# The places at which a route is tried against the fog, besides its own points.
FOG_SAMPLES = 500

ROUTE_LAID = presents_sentence("route_laid", _("The route is laid on %(map)s"))
ROUTE_ERASED = presents_sentence("route_erased", _("The route is erased from %(map)s"))


class Stop(TypedDict):
    at: Point
    name: str


class Route(TypedDict, total=False):
    lines: Sequence[Sequence[Point]]
    walked: Sequence[Sequence[Point]]
    stops: list[Stop]
    party: Point | None
    # For the GM. `truth` is where a lost party really is.
    points: list[list[float]]
    truth: Point | None
    secret: bool


class RouteForm(MapForm):
    points = PointsField(most=MAX_POINTS, required=False)  # With none, the route is erased.


@action(RouteForm, by=GM)
def lay_route(play: Play, *, map: Map, points: list[Point]) -> None:  # noqa: A002
    require("travel")
    if not play.change(map, route=[list(on_map(map, point)) for point in points]):
        raise already_done()
    play.tell((ROUTE_LAID if points else ROUTE_ERASED)(map=map.name), GM_ALONE, quiet=True)


@board_section("route")
def route_section(view: View, map_: Map) -> Route | None:
    if not rulebook().options.travel:
        return None
    seat, points, journey = view.seat, [(x, y) for x, y in map_.route], Journey.current()
    if not points:
        return {"points": []} if seat.is_gm else None
    if seat.is_gm:
        is_lost = Leg.where() and journey.position != journey.believed
        truth = _walked(points, journey.position)[-1] if is_lost else None
        own = Route(points=map_.route, truth=truth, secret=not journey.shown)
        return _drawn(points) | own
    if not (journey.shown and Leg.where()):
        return None
    return _drawn(points, None if map_.fog == Map.Fog.NONE else sight_of(map_, seat).knows)


def _walked(points: Sequence[Point], metres: int) -> list[Point]:
    """The same share of the route as these metres are of the journey."""
    return up_to(points, min(1, metres / _journey_metres()))


@remembered
def _journey_metres() -> int:
    return sum(leg.metres for leg in Leg.where()) or 1


def _drawn(points: Sequence[Point], knows: Callable[[Point], bool] | None = None) -> Route:
    """With the party where it believes it is."""
    step, legs = length_of(points) / FOG_SAMPLES or 1, Leg.where()
    walked = _walked(points, Journey.current().believed)
    stops = [
        Stop(at=_walked(points, end)[-1], name=in_language(leg.name))
        for leg, end in zip(legs, accumulate(leg.metres for leg in legs), strict=True)
    ]
    return {
        "lines": runs_within(points, knows, step) if knows else [points],
        "walked": runs_within(walked, knows, step) if knows else [walked],
        "stops": [stop for stop in stops if not knows or knows(stop["at"])],
        "party": walked[-1] if legs and (not knows or knows(walked[-1])) else None,
    }


@fragment("route", "board/route.html", by=GM)
def route_summary(view: View, request: HttpRequest) -> Facts:
    """Its length as the crow flies from point to point, which a journey with no leg can take."""
    map_ = map_of(view.seat)
    if map_ is None or not route_section(view) or not map_.route:
        return {}
    metres = round(length_of(map_.route) * map_.metres / map_.cell)
    length = {"length": distance_words(metres), "km": f"{metres / 1000:.3f}"} if metres else {}
    return {**length, "journey": journey_section(view)}
