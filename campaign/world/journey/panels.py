"""The route for everyone, drawn from where they believe they are. Truth and odds are the GM's."""

from itertools import accumulate
from typing import NotRequired, TypedDict

from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from campaign.content.rulebook import rulebook
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import Face, face
from campaign.table.actions import GM, PLAYERS
from campaign.table.models import Facts
from campaign.table.panels import fragment, gm_tab, panel
from campaign.table.view import View, per_audience, section
from campaign.table.wording import decimal, distance_words, in_language, percent
from campaign.world.journey.models import PACE_LABELS, WEATHER_LABELS, Leg
from campaign.world.journey.routes import terrain_choices
from campaign.world.journey.stealth import perception_of
from campaign.world.journey.trek import Trek
from campaign.world.journey.trials import difficulty_of, difficulty_words
from rules.travel import PACES


class LegView(TypedDict, total=False):
    name: str
    terrain: str
    terrain_name: str
    distance: str
    slowdown: int
    x: str
    width: str
    behind: bool
    here: bool
    id: str  # From here on, for the GM alone.
    km: str
    toxic: int
    difficult: bool
    crawling: bool
    familiar: bool


class JourneyView(TypedDict, total=False):
    off: bool
    legs: list[LegView]
    marker: str
    covered: str
    length: str
    destination: str
    pace_name: str
    weather_name: str
    arrived: bool
    pace: str  # From here on, for the GM alone.
    weather: str
    long_journey: int
    bad_season: bool
    outdoors: bool
    shown: bool
    navigator: str | None
    guide: str | None
    position: str
    believed: str
    true_marker: str
    truly: str
    is_lost: bool
    day_done: bool
    reach: str
    terrains: list[tuple[str, str]]
    paces: list[dict[str, str]]


class WalkerView(TypedDict):
    id: str
    name: str
    face: Face
    clothes: int
    perception: int
    odds: NotRequired[str]
    why: NotRequired[str]


class OddsView(TypedDict):
    walkers: list[WalkerView]
    orientation: NotRequired[dict[str, str]]


@section("journey")
def journey_section(view: View) -> JourneyView:
    trek = Trek()
    if not rulebook().options.travel:
        return {"off": True}
    if not (view.seat.is_gm or (trek.journey.shown and trek.legs)):
        return {}
    starts = accumulate((leg.metres for leg in trek.legs), initial=0)
    shown: JourneyView = {
        "legs": [_leg(view, trek, *pair) for pair in zip(trek.legs, starts, strict=False)],
        "marker": _share(trek, trek.believed),
        "covered": distance_words(trek.believed),
        "length": distance_words(trek.route.length),
        "destination": in_language(trek.legs[-1].name) if trek.legs else "",
        "pace_name": str(PACE_LABELS[trek.pace_key]),
        "weather_name": str(WEATHER_LABELS[trek.journey.weather]),
        "arrived": bool(trek.legs) and trek.arrived,
    }
    return shown | _for_the_gm(trek) if view.seat.is_gm else shown


def _share(trek: Trek, metres: int) -> str:
    return f"{100 * metres / (trek.route.length or 1):.2f}%"


def _leg(view: View, trek: Trek, leg: Leg, start: int) -> LegView:
    shown: LegView = {
        "name": in_language(leg.name),
        "terrain": leg.terrain,
        "terrain_name": in_language(rulebook().terrain(leg.terrain).name),
        "distance": distance_words(leg.metres),
        "slowdown": leg.stretch.slowdown,
        "x": _share(trek, start),
        "width": _share(trek, leg.metres),
        "behind": start + leg.metres <= trek.believed,
        "here": start <= trek.believed < start + leg.metres,
    }
    if view.seat.is_gm:
        shown |= {"id": str(leg.pk), "km": decimal(leg.metres / 1000, 3), "toxic": leg.toxic}
        shown |= {"difficult": leg.difficult, "crawling": leg.crawling, "familiar": leg.familiar}
    return shown


def _for_the_gm(trek: Trek) -> JourneyView:
    journey, effort = trek.journey, trek.effort_left_today
    reach = trek.route.reached(trek.position, effort or trek.pace.day) - trek.position
    return {
        "pace": journey.pace,
        "weather": journey.weather,
        "long_journey": journey.long_journey,
        "bad_season": journey.bad_season,
        "outdoors": journey.outdoors,
        "shown": journey.shown,
        "navigator": journey.stored("navigator_id"),
        "guide": journey.stored("guide_id"),
        "position": decimal(trek.position / 1000, 3),
        "believed": decimal(trek.believed / 1000, 3),
        "true_marker": _share(trek, trek.position),
        "truly": distance_words(trek.position),
        "is_lost": trek.position != trek.believed,
        "day_done": not effort,
        "reach": distance_words(reach),
        "terrains": terrain_choices(),
        "paces": [
            {"key": key, "name": str(label), "day": distance_words(PACES[key].day)}
            for key, label in PACE_LABELS.items()
        ],
    }


@section("odds_of_the_day")
def odds_section(view: View) -> OddsView | None:
    trek, options = Trek(), rulebook().options
    if not (view.seat.is_gm and options.travel and trek.legs and (navigator := trek.navigator)):
        return None
    guide, party = trek.guide, trek.moment.party
    walkers = [_walker(view, each, options.survival and guide in (None, each)) for each in party]
    if not options.survival:
        return {"walkers": walkers}
    odds = percent(trek.orientation_chance(navigator))
    why = difficulty_words(difficulty_of(trek, trek.bearings.demand))
    return {"walkers": walkers, "orientation": {"who": navigator.name, "odds": odds, "why": why}}


@per_audience
def _walker(view: View, creature: Creature, is_tested: bool) -> WalkerView:
    trek = Trek()
    shown: WalkerView = {
        "id": str(creature.pk),
        "name": creature.name,
        "face": face(creature),
        "clothes": creature.clothes,
        "perception": perception_of(creature, trek.pace_key),
    }
    if is_tested:
        shown["odds"] = percent(trek.survival_chance(creature))
        shown["why"] = difficulty_words(difficulty_of(trek, trek.hardship(creature).demand))
    return shown


@fragment("leg", "world/journey/leg_form.html", by=GM)
def leg_form(view: View, request: HttpRequest) -> Facts:
    """Fetched when its row is opened."""
    journey, wanted = journey_section(view), request.GET.get("id")
    row = next((row for row in journey.get("legs", ()) if row["id"] == wanted), None)
    return {"row": row, "journey": journey}


gm_tab("travel", gettext_lazy("Travel"), order=15, icon="route", columns=("trials", "conditions"))
panel("journey", "world/journey/gm.html", slot="travel", order=10, by=GM)
panel("trials", "world/journey/odds.html", slot="trials", order=10, by=GM)
panel("road-request", "world/journey/request.html", slot="trials", order=5, by=GM)
panel("route", "world/journey/route.html", slot="trials", order=20, by=GM)
panel("conditions", "world/journey/conditions.html", slot="conditions", order=10, by=GM)
panel("my-journey", "world/journey/player.html", slot="play", order=34, by=PLAYERS)
