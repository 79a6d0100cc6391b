"""The journey's route on a region map, and the party's marker on it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from campaign.board.data_panels import board_data
from campaign.board.fields import MapForm, PointsField, on_map
from campaign.board.models import Map
from campaign.board.stage import map_of, stage_of
from campaign.content.rulebook import require, rulebook
from campaign.table.actions import GM, action
from campaign.table.cards import presents_sentence
from campaign.table.models import Campaign, Facts
from campaign.table.panels import fragment
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import already_done
from campaign.table.view import View, section
from campaign.table.wording import distance_words, in_language
from campaign.world.journey.models import Journey, Leg
from rules.board import Point
from rules.board.drafting import length_of, runs_within
from rules.board.routes import up_to

MAX_POINTS = 200
# The places at which a route is tried against the fog, besides its own points.
FOG_SAMPLES = 500


class RouteForm(MapForm):
    points = PointsField(most=MAX_POINTS, required=False)  # With none, the route is erased.


@action(RouteForm, by=GM)
def lay_route(play: Play, *, map: Map, points: list[Point]) -> None:  # noqa: A002
    require("travel")
    if not play.change(map, route=[list(on_map(map, point)) for point in points]):
        raise already_done()
    play.tell("route_laid" if points else "route_erased", GM_ALONE, {"map": map.name}, quiet=True)


@dataclass(frozen=True)
class Progress:
    journey: Journey
    legs: list[Leg]

    def share(self, metres: int) -> float:
        return min(1, metres / (sum(leg.metres for leg in self.legs) or 1))


def _progress(campaign: Campaign) -> Progress:
    legs = Leg.where()
    return Progress(Journey.current(), list(legs))


@section("route")
def route_section(view: View) -> Facts | None:
    seat, map_ = view.seat, map_of(view.seat)
    if map_ is None or not rulebook().options.travel:
        return None
    points = [(x, y) for x, y in map_.route]
    if seat.is_gm:
        return {"points": map_.route} | (_for_the_gm(points, seat.campaign) if points else {})
    if not points or (stage := stage_of(seat)) is None:
        return None
    progress = _progress(seat.campaign)
    if not (progress.journey.shown and progress.legs):
        return None
    return _drawn(points, progress, None if map_.fog == Map.Fog.NONE else stage.sight(seat).knows)


def _for_the_gm(points: Sequence[Point], campaign: Campaign) -> Facts:
    progress = _progress(campaign)
    journey = progress.journey
    is_lost = progress.legs and journey.position != journey.believed
    truth = up_to(points, progress.share(journey.position))[-1] if is_lost else None
    return _drawn(points, progress, None) | {"truth": truth, "secret": not journey.shown}


def _drawn(
    points: Sequence[Point], progress: Progress, knows: Callable[[Point], bool] | None
) -> Facts:
    """From where the party believes it is."""
    step = length_of(points) / FOG_SAMPLES or 1
    walked = up_to(points, progress.share(progress.journey.believed))
    ends = accumulate(leg.metres for leg in progress.legs)
    stops = [
        (up_to(points, progress.share(end))[-1], in_language(leg.name))
        for leg, end in zip(progress.legs, ends, strict=True)
    ]
    return {
        "lines": runs_within(points, knows, step) if knows else [points],
        "walked": runs_within(walked, knows, step) if knows else [walked],
        "stops": [{"at": at, "name": name} for at, name in stops if not knows or knows(at)],
        "party": walked[-1] if progress.legs and (not knows or knows(walked[-1])) else None,
    }


@fragment("route", "board/route.html", by=GM)
def route_summary(view: View, request: HttpRequest) -> Facts:
    """Its length as the crow flies from point to point, which a journey with no leg can take."""
    map_ = map_of(view.seat)
    if map_ is None or not view["route"] or not map_.route:
        return {}
    metres = round(length_of(map_.route) * map_.metres / map_.cell)
    length = {"length": distance_words(metres), "km": f"{metres / 1000:.3f}"} if metres else {}
    return {**length, "journey": view["journey"]}


board_data("route")
presents_sentence("route_laid", _("The route is laid on %(map)s"))
presents_sentence("route_erased", _("The route is erased from %(map)s"))
