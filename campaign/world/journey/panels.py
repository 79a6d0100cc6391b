"""The route for everyone, drawn from where they believe they are. Truth and odds are the GM's."""

from itertools import accumulate

from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from campaign.creatures.prompts.panels import ASKING
from campaign.creatures.sheets.models import Creature
from campaign.table.actions import GM, PLAYERS
from campaign.table.models import Facts
from campaign.table.panels import fragment, gm_tab, panel
from campaign.table.view import View, section
from campaign.table.wording import decimal, distance_words, in_language, percent
from campaign.world.journey.models import PACE_LABELS, WEATHER_LABELS, Leg
from campaign.world.journey.stealth import perception_of
from campaign.world.journey.trek import Trek
from campaign.world.journey.trials import demand_facts, demand_words
from campaign.world.time.panels import moment_of
from rules.travel import PACES

LEG_FIELDS = ("terrain", "toxic", "difficult", "crawling", "familiar")
SETTINGS = ("pace", "weather", "long_journey", "bad_season", "outdoors", "shown")


@section("journey")
def journey_section(view: View) -> Facts:
    if not view["rules"]["travel"]:
        return {"off": True}
    trek = Trek(moment_of(view))
    journey = trek.journey
    if not (view.seat.is_gm or (journey.shown and trek.legs)):
        return {}
    starts = accumulate((leg.metres for leg in trek.legs), initial=0)
    shown = {
        "legs": [_leg(view, trek, *pair) for pair in zip(trek.legs, starts, strict=False)],
        "marker": _share(trek, trek.believed),
        "covered": distance_words(trek.believed),
        "length": distance_words(trek.route.length),
        "destination": in_language(trek.legs[-1].name) if trek.legs else "",
        "pace_name": str(PACE_LABELS[trek.pace_key]),
        "weather_name": str(WEATHER_LABELS[journey.weather]),
        "arrived": bool(trek.legs) and trek.arrived,
    }
    return shown | _for_the_gm(trek) if view.seat.is_gm else shown


def _share(trek: Trek, metres: int) -> str:
    return f"{100 * metres / (trek.route.length or 1):.2f}%"


def _leg(view: View, trek: Trek, leg: Leg, start: int) -> Facts:
    shown = {
        "name": in_language(leg.name),
        "terrain": leg.terrain,
        "terrain_name": in_language(trek.moment.book.terrain(leg.terrain).name),
        "distance": distance_words(leg.metres),
        "slowdown": leg.stretch.slowdown,
        "x": _share(trek, start),
        "width": _share(trek, leg.metres),
        "behind": start + leg.metres <= trek.believed,
        "here": start <= trek.believed < start + leg.metres,
    }
    if view.seat.is_gm:
        shown |= {name: getattr(leg, name) for name in LEG_FIELDS}
        shown |= {"id": str(leg.pk), "km": decimal(leg.metres / 1000, 3)}
    return shown


def _for_the_gm(trek: Trek) -> Facts:
    journey, book = trek.journey, trek.moment.book
    effort = trek.effort_left_today
    reach = trek.route.reached(trek.position, effort or trek.pace.day) - trek.position
    return {
        **{name: getattr(journey, name) for name in SETTINGS},
        **{name: journey.stored(f"{name}_id") for name in ("navigator", "guide")},
        **{name: decimal(getattr(trek, name) / 1000, 3) for name in ("position", "believed")},
        "true_marker": _share(trek, trek.position),
        "truly": distance_words(trek.position),
        "is_lost": trek.position != trek.believed,
        "day_done": not effort,
        "reach": distance_words(reach),
        "terrains": [(key, in_language(each.name)) for key, each in book.terrains.items()],
        "paces": [
            {"key": key, "name": str(label), "day": distance_words(PACES[key].day)}
            for key, label in PACE_LABELS.items()
        ],
    }


@section("odds_of_the_day")
def odds_section(view: View) -> Facts | None:
    if not (view.seat.is_gm and view["rules"]["travel"]):
        return None
    trek = Trek(moment_of(view))
    if not (trek.legs and trek.navigator):
        return None
    shown: Facts = {"walkers": [_walker(trek, each) for each in trek.moment.party]}
    if view["rules"]["survival"]:
        shown["orientation"] = {
            "who": trek.navigator.name,
            "odds": percent(trek.orientation_chance(trek.navigator)),
            "why": demand_words(demand_facts(trek, trek.bearings.demand)),
        }
    return shown


def _walker(trek: Trek, creature: Creature) -> Facts:
    book = trek.moment.book
    shown = {
        "id": str(creature.pk),
        "name": creature.name,
        "clothes": creature.clothes,
        "perception": perception_of(book, creature, trek.pace_key),
    }
    if book.options.survival and trek.guide in (None, creature):
        shown["odds"] = percent(trek.survival_chance(creature))
        shown["why"] = demand_words(demand_facts(trek, trek.hardship(creature).demand))
    return shown


@fragment("leg", "world/journey/leg_form.html", by=GM)
def leg_form(view: View, request: HttpRequest) -> Facts:
    """Fetched when its row is opened."""
    rows = view["journey"].get("legs", ())
    row = next((row for row in rows if row["id"] == request.GET.get("id")), None)
    return {"row": row, "journey": view["journey"]}


gm_tab("travel", gettext_lazy("Travel"), order=15, columns=("trials", "conditions"))
NEEDS = ["journey", "party:outline", "rules"]
panel("journey", "world/journey/gm.html", slot="travel", order=10, by=GM, needs=NEEDS)
panel(
    "trials", "world/journey/odds.html", slot="trials", order=10, by=GM, needs=["odds_of_the_day"]
)
panel("road-request", "world/journey/request.html", slot="trials", order=5, by=GM, needs=ASKING)
panel("route", "world/journey/route.html", slot="trials", order=20, by=GM, needs=["journey"])
panel(
    "conditions", "world/journey/conditions.html", slot="conditions", order=10, by=GM, needs=NEEDS
)
panel(
    "my-journey", "world/journey/player.html", slot="play", order=34, by=PLAYERS, needs=["journey"]
)
