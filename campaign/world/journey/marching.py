"""A day's march, or many in one step. Players are told the distance that they believe in."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import partial

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import require, rulebook
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.conditions import hindrance
from campaign.creatures.timers.passage import Passage
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind
from campaign.table.clock import Clock
from campaign.table.forms import DiceForm, RowsField, whole_number_field
from campaign.table.play import EVERYONE, Play
from campaign.table.refusals import RefusalError, stale
from campaign.table.time_words import date_words, days_words, duration_words
from campaign.table.wording import bold, distance_words, in_language, phrase, signed
from campaign.world.camp.dawn import let_rest, until_daybreak
from campaign.world.camp.models import Camp
from campaign.world.journey.models import PACE_LABELS
from campaign.world.journey.trek import Trek
from campaign.world.journey.trials import endure, find_the_way, tally_lines
from campaign.world.milestones import milestone_reached
from rules.durations import DAWN, DAY, HOUR, MINUTE, until
from rules.packs import Text
from rules.travel import PaceKey, scale_of

MAX_DAYS = 100


class MarchForm(DiceForm):
    # With neither, what is left of the day.
    hours = whole_number_field(_("Hours"), 1, 24)
    minutes = whole_number_field(_("Minutes"), 1, 59)
    # Who tests survival. With none, everyone present.
    creatures = RowsField(access.party, label=_("Who"), required=False)
    ask = forms.BooleanField(label=_("Players roll their own survival"), required=False)


class TripForm(DiceForm):
    days = whole_number_field(_("Days"), 1, MAX_DAYS)  # With none, to the end of the route.
    untested = forms.BooleanField(label=_("No tests on the way"), required=False)


@dataclass
class March:
    passage: Passage
    tested: bool = True
    only: Collection[Creature] = ()
    ask: bool = False

    def __post_init__(self) -> None:
        self.trek, self.days, self.seconds = Trek(self.passage.moment), 0, 0
        self.tested &= rulebook().options.survival
        self._from = self.trek.position, self.trek.believed
        if not self.trek.legs:
            raise RefusalError(gettext("Add a leg to the route first."))
        if self.trek.arrived:
            raise stale(gettext("The party is at the end of its route. Add a leg to go on."))
        for creature in self.trek.moment.party:
            self.passage.play.refuse_or_warn(hindrance(creature, "action", "movement"))

    def wait_for_morning(self, *, by_night: bool = False) -> bool:
        """Wait, if today's walking is done. Returns whether the party may set out."""
        passage, trek, has_nights = self.passage, self.trek, rulebook().options.night
        in_camp, now = has_nights and Camp.current().pitched, Clock.current().now
        if (trek.effort_unspent if by_night else trek.effort_left_today) and not in_camp:
            return True
        reached = passage.run(until_daybreak(now) if in_camp else until(now, DAWN))
        if reached and passage.summed and has_nights and not in_camp:
            for name, regained in let_rest(passage.play, passage.moment.party, quiet=True).items():
                passage.tally(rests_on_the_way, name, regained)
        # A march by night may have used up the day that now dawns.
        return not passage.stopped and self.wait_for_morning()

    def walk(self, seconds: int = 0) -> None:
        """For so long, or else until the day's distance is covered or dusk falls."""
        play, passage, trek = self.passage.play, self.passage, self.trek
        since = len(play.changes)
        self._set_out()
        # The tests cover the whole day, so a stop for the harm that they did waits for its end.
        costly = passage.needs_a_decision(since) and not self.ask
        before, waste = passage.seconds, 2 if trek.journey.astray else 1
        scale = scale_of(seconds or DAY)
        wanted = trek.pace.effort_in(seconds, scale) or trek.effort_left_today
        effort = min(wanted, trek.effort_unspent, trek.route.effort_left(trek.position) * waste)
        passage.run(trek.pace.seconds_for(effort, scale))
        passage.stopped |= costly
        effort = min(effort, trek.pace.effort_in(passage.seconds - before, scale))
        self.days, self.seconds = self.days + 1, self.seconds + passage.seconds - before
        start, position = trek.position, trek.route.reached(trek.position, effort // waste)
        arrives = position == trek.route.length
        play.change(
            trek.journey,
            effort=trek.journey.effort + effort,
            position=position,
            believed=position if arrives else trek.route.reached(trek.believed, effort),
            outdoors=not arrives,
        )
        end = 0
        for leg in trek.legs:
            end += leg.metres
            if leg.milestone and start < end <= position:
                milestone_reached(play, leg.milestone)

    def _set_out(self) -> None:
        """Each test comes once a day, at its first march."""
        play, trek, journey = self.passage.play, self.trek, self.trek.journey
        if journey.marched_on != trek.today:
            astray = self.tested and not find_the_way(self.passage, trek)
            play.change(journey, marched_on=trek.today, effort=0, astray=astray)
        untested = journey.tested_on != trek.today
        play.change(journey, tested_on=trek.today, shown=True)
        if self.tested and untested:
            endure(self.passage, trek, only=self.only, ask=self.ask)

    def tell(self) -> None:
        trek, (position, believed) = self.trek, self._from
        told = partial(
            marched,
            metres=max(0, trek.believed - believed),
            left=trek.route.length - trek.believed,
            arrived=trek.arrived,
            place=trek.legs[-1].name if trek.arrived else "",
            seconds=self.seconds,
            days=self.days,
            pace=trek.pace_key,
            now=Clock.current().now,
        )
        covered, behind = trek.position - position, trek.believed - trek.position
        truth = told(true_metres=covered, behind=behind, stopped=self.passage.stopped)
        self.passage.play.tell(told(), EVERYONE, for_gm=truth, headline=True)


@action(MarchForm, by=GM)
def travel(
    play: Play, *, hours: int | None, minutes: int | None, creatures: Iterable[Creature], ask: bool
) -> None:
    require("travel")
    seconds = (hours or 0) * HOUR + (minutes or 0) * MINUTE
    with Passage(play) as passage:
        march = March(passage, only=list(creatures), ask=ask)
        if march.wait_for_morning(by_night=bool(seconds)):
            march.walk(seconds)
    march.tell()


@action(TripForm, by=GM)
def travel_far(play: Play, *, days: int | None, untested: bool) -> None:
    """Each night has its rest, and none an event."""
    require("travel")
    with Passage(play, summed=True) as passage:
        march = March(passage, tested=not untested)
        while march.days < (days or MAX_DAYS) and not (passage.stopped or march.trek.arrived):
            if march.wait_for_morning():
                march.walk()
    march.tell()


@entry_kind("march")
def marched(
    *,
    metres: int,
    left: int,
    arrived: bool,
    place: Text,
    seconds: int,
    days: int,
    pace: PaceKey,
    now: int,
    true_metres: int = 0,
    behind: int = 0,
    stopped: bool = False,
) -> Card:
    spent = days_words(days) if days > 1 else duration_words(seconds)
    words = {"spent": spent, "pace": str(PACE_LABELS[pace]).lower()}
    working = [gettext("%(spent)s on the move, pace: %(pace)s.") % words] if days else []
    working.append(date_words(now))
    if left:
        working.append(gettext("%s to go.") % distance_words(left))
    elif not arrived:
        working.append(gettext("You should be there by now, and you are not."))
    if behind:
        line = gettext("For you alone: truly %(covered)s, and %(behind)s behind their reckoning.")
        covered, gap = bold(distance_words(true_metres)), bold(distance_words(behind))
        working.append(phrase(line, covered=covered, behind=gap))
    if stopped:
        working.append(gettext("Something on the way needs your attention."))
    title = gettext("The party travels") if days else gettext("The party waits to set out")
    title = bold(gettext("The party arrives") if arrived else title)
    result = distance_words(metres) if metres else ""
    return Card(title, (), result, "ember", working, in_language(place), topics=["travel"])


@entry_kind("rests")
def rests_on_the_way(*, counts: Mapping[str, int]) -> Card:
    working = tally_lines(counts, lambda count: gettext("%s HP") % signed(count))
    return Card(gettext("Nights of rest on the way"), working=working, topics=["night"])
