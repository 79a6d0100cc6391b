"""The rest of the route, walked again and again at each pace, by the GM's own actions."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import partial
from math import ceil

from django.utils.translation import gettext as _

from campaign.content.rulebook import require, rulebook
from campaign.creatures.gear.models import Item
from campaign.creatures.gear.stacks import MAX_QUANTITY
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.conditions import hindrance
from campaign.creatures.timers.passage import Moment
from campaign.table.clock import Clock
from campaign.table.refusals import stale
from campaign.table.state.remembering import remembered
from campaign.table.state.state import State
from campaign.world.ailments.models import Infection
from campaign.world.camp.models import Camp
from campaign.world.camp.pitching import wanting_supper
from campaign.world.hazards.lighting import seconds_left
from campaign.world.journey.trek import Trek
from campaign.world.supplies import stocks
from campaign.world.supplies.privation import days_without
from combat.fights.models import Fight
from combat.rehearsals.nights import await_the_event, face_the_event
from combat.rehearsals.setting import answer_prompts, dice_of, emptied_table, generator
from rules.durations import DAY, DUSK, HOUR, MINUTE, day_of, is_daytime
from rules.privation import Need
from rules.travel import PaceKey

PACE_ORDER: tuple[PaceKey, ...] = ("slow", "normal", "fast")
RUNS_AT_EACH_PACE = 400
MOST_DAYS = 120  # A journey is cut off there.
MOST_STOPS = 20  # Of the clock, in one wait.
LIGHT = "light"  # A supply, in hours, beside "hunger" and "thirst", in portions.


@dataclass
class Trip:
    """What one run came to."""

    days: int = 0
    # Among "lost", "night", "ill", "fell", "died", "cut_off", "emptied", "spoiled", and each supply
    # that ran short.
    mishaps: set[str] = field(default_factory=set)
    used: Counter[str] = field(default_factory=Counter)  # Of what they set out with.


@dataclass
class PaceTally:
    runs: int = 0
    days: Counter[int] = field(default_factory=Counter)  # Of the runs that arrived.
    mishaps: Counter[str] = field(default_factory=Counter)
    needed: dict[str, Counter[int]] = field(default_factory=dict)  # By supply.


@dataclass
class JourneyTally:
    runs: int = 0  # At all paces together.
    paces: dict[PaceKey, PaceTally] = field(
        default_factory=lambda: {pace: PaceTally() for pace in PACE_ORDER}
    )


@remembered
def _all_lights() -> list[Item]:
    items = (*(it for each in Moment().party for it in each.gear), *stocks.in_the_bag())
    return [each for each in items if each.kind == Item.Kind.LIGHT]


class JourneyRehearsal:
    """Its methods need `play.state` to be the current state."""

    wanted = RUNS_AT_EACH_PACE * len(PACE_ORDER)

    def __init__(self, start: State, seed: int = 0) -> None:
        self.play, self.seed = emptied_table(start), seed
        with self.play.state.as_current():
            require("travel")
            trek, self.party = Trek(), Moment().party
            if not trek.legs:
                raise stale(_("Add a leg to the route first."))
            if trek.arrived:
                raise stale(_("The party is at the end of its route. Add a leg to go on."))
            if not self.party:
                raise stale(_("Choose a character first."))
            if Fight.current().is_on:
                self.play.perform("end_fight")
            self.needs = stocks.needs_in_play()
            self.supplies: list[str] = [*self.needs, *[LIGHT] * rulebook().options.hazards]
            self.held, self._seconds_lit = self._stocks(), 0
            self._already_ill = self._ill()
            self.play.keep()

    def new_tally(self) -> JourneyTally:
        return JourneyTally()

    def add_run(self, tally: JourneyTally) -> None:
        """The paces take turns, the fastest first, so that a long route soon has figures."""
        pace = PACE_ORDER[-1 - tally.runs % len(PACE_ORDER)]
        own = tally.paces[pace]
        trip = supplied = self.trip(pace, own.runs)
        # These hide what was needed. So does a lack of light, if it hinders the march.
        hiding = self.supplies if Clock.current().light == "dark" else self.needs
        if trip.mishaps & {*hiding, "emptied", "spoiled"}:
            supplied = self.trip(pace, own.runs, well_supplied=True)
        own.mishaps.update(trip.mishaps)
        own.days.update([trip.days] if trip.days else [])
        for supply in self.supplies:
            own.needed.setdefault(supply, Counter())[supplied.used[supply]] += 1
        own.runs, tally.runs = own.runs + 1, tally.runs + 1

    def trip(self, pace: PaceKey, number: int, *, well_supplied: bool = False) -> Trip:
        play, trip = self.play, Trip()
        play.restart(dice_of(self.seed, number))
        play.perform("set_journey", pace=pace)
        if well_supplied:
            for need in self.needs:
                play.perform("set_stock", need=need, quantity=MAX_QUANTITY)
            torches = {"kind": Item.Kind.LIGHT, "minutes": 24 * 60, "quantity": MAX_QUANTITY}
            play.create(Item, name=LIGHT, creature=self.party[0], **torches)
        trek, first_day = Trek(), day_of(Clock.current().now)
        self._seconds_lit, self._choices = 0, generator(self.seed, number, "nights")
        # What was left when meals were last counted, and the portions to pack for each meal since.
        self._left, self._packed = self._stocks(), dict.fromkeys(self.needs, 1)
        for _step in range(MOST_DAYS * MOST_STOPS):
            if trek.arrived or not Moment().party or trek.today - first_day >= MOST_DAYS:
                break
            self._go_on(trek, trip)
        if trek.arrived:
            trip.days = trek.today - first_day + 1
        elif Moment().party:
            trip.mishaps.add("cut_off")
        self._count_meals(trip)
        trip.used[LIGHT] = ceil(self._seconds_lit / HOUR)
        # With an empty bag, survival is harder, even if nobody has yet gone without.
        if not all(stocks.stacks_for(need, it) for need in self.needs for it in self.party):
            trip.mishaps.add("emptied")
        return trip

    def _go_on(self, trek: Trek, trip: Trip) -> None:
        """March while someone can and the day allows it, and otherwise spend the night."""
        has_nights = rulebook().options.night
        can_walk = any(not hindrance(each, "action", "movement") for each in Moment().party)
        if has_nights and Camp.current().pitched:
            if not is_daytime(Clock.current().now):
                self._night(trip)
            if Camp.current().pitched:
                self._do(trip, "dawn", with_rest=True)
        elif can_walk and trek.effort_left_today:
            began, is_dark = Clock.current().now, Clock.current().light == "dark"
            if is_dark:
                self._light_up(trip)
            self._do(trip, "travel")
            self._seconds_lit += (Clock.current().now - began) * is_dark
            if trek.journey.astray and trek.journey.marched_on == trek.today:
                trip.mishaps.add("lost")
        else:
            self._put_out()
            self._evening(trip, has_nights=has_nights)

    def _evening(self, trip: Trip, *, has_nights: bool) -> None:
        if has_nights:
            self._do(trip, "make_camp")
        elif is_daytime(Clock.current().now):
            self._do(trip, "skip_time", to="dusk")
        if is_daytime(now := Clock.current().now):  # Something stopped the clock before dusk.
            return
        if not has_nights:
            self._sup(trip)
        if LIGHT in self.supplies and now % DAY == DUSK:
            self._burn_for_an_hour(trip)
        while not (has_nights or is_daytime(Clock.current().now)):
            self._do(trip, "skip_time", to="dawn")

    def _night(self, trip: Trip) -> None:
        do = partial(self._do, trip)
        await_the_event(do)
        if not Camp.current().in_event:
            return
        self._count_meals(trip)
        if face_the_event(self.play, do, self._choices):
            trip.mishaps.add("night")
        before, self._left = self._left, self._stocks()
        for need in self.needs:
            if self._left[need] < before[need]:  # If half is lost, each later meal takes two.
                self._packed[need] *= round(before[need] / max(1, self._left[need]))
                trip.mishaps.add("spoiled")

    def _count_meals(self, trip: Trip) -> None:
        before, self._left = self._left, self._stocks()
        for need in self.needs:
            trip.used[need] += (before[need] - self._left[need]) * self._packed[need]

    def _sup(self, trip: Trip) -> None:
        """With no camp to serve it."""
        for need in self.needs if rulebook().options.meals != "automatic" else ():
            for each in wanting_supper(need, Moment().party):
                if stocks.stacks_for(need, each):
                    self._do(trip, "take_meal", creatures=(each,), need=need)

    def _burn_for_an_hour(self, trip: Trip) -> None:
        end = Clock.current().now + HOUR
        self._seconds_lit += HOUR
        while (left := end - Clock.current().now) > 0 and (flame := self._light_up(trip)):
            minutes = ceil(min(left, seconds_left(flame)) / MINUTE)
            self._do(trip, "skip_time", amount=max(1, minutes), unit="minute")
        self._put_out()

    def _lights(self) -> list[Item]:
        return [each for each in _all_lights() if each.is_at_hand]

    def _light_up(self, trip: Trip) -> Item | None:
        if LIGHT not in self.supplies:
            return None
        if not (lights := self._lights()):
            trip.mishaps.add(LIGHT)
            return None
        if not any(each.lit for each in lights):
            self.play.perform("light_torch", item=lights[0], lit=True)
        return next(each for each in self._lights() if each.lit)

    def _put_out(self) -> None:
        for each in self._lights() if LIGHT in self.supplies else ():
            if each.lit:
                self.play.perform("light_torch", item=each, lit=False)

    def _do(self, trip: Trip, name: str, /, **fields: Hashable) -> None:
        """The clock stops at each fall and each first symptom, so none goes unnoticed."""
        self.play.perform(name, **fields)
        answer_prompts(self.play.perform)
        for each in self.party:
            if not each.hp:
                trip.mishaps |= {"fell", "died"} if each.dead else {"fell"}
            trip.mishaps.update(need for need in self.needs if self._goes_without(each, need))
        if self._ill() - self._already_ill:
            trip.mishaps.add("ill")

    def _goes_without(self, creature: Creature, need: Need) -> bool:
        return bool(days_without(creature, need)) and not stocks.stacks_for(need, creature)

    def _ill(self) -> set[tuple[Infection, bool]]:
        """Catching a disease counts, and so do the first symptoms of one that was incubating."""
        own = (each for each in Infection.where() if each.creature in self.party)
        return {(each, each.stage == Infection.Stage.INCUBATING) for each in own}

    def _stocks(self) -> dict[str, int]:
        owners = (None, *self.party)
        held = {str(need): sum(stocks.portions(need, it) for it in owners) for need in self.needs}
        seconds = (it.quantity * it.minutes * MINUTE - it.burnt for it in self._lights())
        return held | {LIGHT: sum(seconds) // HOUR}
