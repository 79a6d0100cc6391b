"""Steps of time, of the road and of the night."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaign.content.modules import while_on
from campaign.content.rulebook import rulebook
from campaign.story.facts.knowing import milestones
from campaign.story.fighting import fight_is_on
from campaign.story.steps.arguments import (
    Choice,
    Day,
    Distance,
    Duration,
    Flag,
    Named,
    Number,
    TimeOfDay,
    Words,
    in_units,
    library,
    named,
)
from campaign.story.steps.registry import Calls, call, step
from campaign.table.clock import Clock
from campaign.world.camp.models import Camp
from campaign.world.camp.night import SCRIPTED
from campaign.world.journey.models import PACE_LABELS, WEATHER_LABELS, Leg
from campaign.world.journey.routes import MAX_KM
from campaign.world.supplies.stocks import STOCK_LABELS, portions
from campaign.world.time.skipping import GOALS
from rules.durations import DAY, HOUR, MINUTE, day_of
from rules.packs import Text
from rules.privation import Need

SKY = {key: GOALS[key] for key in ("dawn", "dusk")}


def end_of_fight() -> Calls:
    """For a step with which the story moves on, whatever was left open."""
    if fight_is_on.ask():
        yield call("end_fight")


def _legs() -> list[tuple[Leg, Text]]:
    return [(each, each.name) for each in Leg.where()]


class Wait(Duration):
    """A duration, or "dawn" or "dusk"."""

    goals = Choice("", among=SKY)

    def read(self, words: str) -> object:
        return self.goals.read(words) or super().read(words)

    def options(self) -> list[str]:
        return ["10 min", "1 h", "8 h", *self.goals.options()]


@step(
    pgettext_lazy("step", "time"),
    _("Let time pass"),
    icon="hourglass",
    group="journey",
    wait=Wait(_("Duration")),
)
def time(wait: int | str) -> Calls:
    yield call("skip_time", **({"to": wait} if isinstance(wait, str) else in_units(wait)))


@step(
    pgettext_lazy("step", "date"),
    _("Set the time"),
    icon="clock",
    group="journey",
    day=Day(_("Day"), optional=True),
    hour=TimeOfDay(_("Time")),
)
def date(day: int | None, hour: str) -> Calls:
    yield call("set_clock", day=day or day_of(Clock.current().now), time=hour)


@step(
    pgettext_lazy("step", "route"),
    _("Add a leg"),
    icon="route",
    group="journey",
    is_offered=while_on("travel"),
    name=Words(_("Towards")),
    terrain=Named(_("Terrain"), among=library("terrains")),
    metres=Distance(_("Distance"), most=MAX_KM * 1000, usual="18 km"),
    milestone=Named(_("Fact noted on arrival"), optional=True, among=milestones),
)
def route(name: str, terrain: str, metres: float, milestone: str | None) -> Calls:
    """A leg that the route already has is changed."""
    if leg := named(_legs, name):
        yield call("edit_leg", leg=leg, terrain=terrain, km=metres / 1000)
    else:
        yield call("add_leg", name=name, terrain=terrain, km=metres / 1000, milestone=milestone)


@step(
    pgettext_lazy("step", "travel"),
    _("Travel"),
    icon="footprints",
    group="journey",
    is_offered=while_on("travel"),
    tab="travel",
    seconds=Duration(_("Duration"), optional=True),
    pace=Choice(_("Pace"), optional=True, among=PACE_LABELS),
    far=Flag(pgettext_lazy("step", "to the end")),
)
def travel(seconds: int | None, pace: str | None, far: bool | None) -> Calls:
    """With no duration, for what is left of the day."""
    yield from dawn()
    if pace:
        yield call("set_journey", pace=pace)
    seconds = seconds or 0
    if far or seconds >= DAY:
        yield call("travel_far", days=-(-seconds // DAY) or None)
    else:
        hours, minutes = divmod(-(-seconds // MINUTE), HOUR // MINUTE)
        yield call("travel", hours=hours or None, minutes=minutes or None)


@step(
    pgettext_lazy("step", "weather"),
    _("Change the weather"),
    icon="cloud-rain",
    group="journey",
    is_offered=while_on("travel", "survival"),
    sky=Choice(_("Weather"), among=WEATHER_LABELS),
)
def weather(sky: str) -> Calls:
    yield call("set_journey", weather=sky)


@step(
    pgettext_lazy("step", "supplies"),
    _("Give supplies"),
    icon="utensils",
    group="journey",
    is_offered=while_on("hunger", "thirst"),
    quantity=Number(_("Rations"), low=-999, high=999, usual=6),
    need=Choice(_("Supplies"), among=STOCK_LABELS),
    in_all=Flag(pgettext_lazy("step", "in all")),
)
def supplies(quantity: int, need: Need, in_all: bool | None) -> Calls:
    kept = 0 if in_all else portions(need, None)
    yield call("set_stock", need=need, quantity=max(0, kept + quantity))


@step(
    pgettext_lazy("step", "camp"),
    _("Make camp"),
    icon="tent",
    group="journey",
    is_offered=while_on("night"),
    tab="camp",
    place=Words(_("Place"), optional=True, longest=80),
)
def camp(place: str | None) -> Calls:
    yield from end_of_fight()
    if not Camp.current().pitched:
        yield call("make_camp", place=place)


@step(
    pgettext_lazy("step", "night"),
    _("Call the night"),
    icon="moon",
    group="journey",
    is_offered=while_on("night"),
    tab="camp",
    event=Named(_("Event"), optional=True, among=library("night_events")),
    quiet=Flag(pgettext_lazy("step", "quiet")),
)
def night(event: str | None, quiet: bool | None) -> Calls:
    """With neither, it is rolled. Once night has fallen, either replaces what was to come."""
    yield from end_of_fight()
    if not Camp.current().is_night:
        yield call("call_night", script=SCRIPTED + event if event else "quiet" if quiet else "roll")
    elif (event or quiet) and Camp.current().event != (event or ""):
        yield call("script_event", event=event)


@step(pgettext_lazy("step", "dawn"), _("Rest until dawn"), icon="sunrise", group="journey")
def dawn() -> Calls:
    yield from end_of_fight()
    if rulebook().options.night and Camp.current().pitched:
        yield call("dawn", with_rest=True)
