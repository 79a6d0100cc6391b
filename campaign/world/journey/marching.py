"""A day's march, or many in one step. Players are told the distance that they believe in."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import require
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.conditions import hindrance
from campaign.creatures.timers.passage import Passage
from campaign.table.actions import GM, action
from campaign.table.cards import Card, presents
from campaign.table.forms import DiceForm, RowsField, whole_number_field
from campaign.table.models import Facts
from campaign.table.play import EVERYONE, Play
from campaign.table.refusals import RefusalError, stale
from campaign.table.time_words import date_words, days_words, duration_words
from campaign.table.wording import bold, distance_words, in_language, phrase, signed
from campaign.world.camp.dawn import let_rest, until_daybreak
from campaign.world.camp.models import Camp
from campaign.world.journey.models import PACE_LABELS
from campaign.world.journey.trek import Trek
from campaign.world.journey.trials import endure, find_the_way
from campaign.world.milestones import milestone_reached
from rules.durations import DAWN, DAY, HOUR, MINUTE, until
from rules.travel import scale_of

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
    days: int = 0
    walked: int = 0  # Seconds.

    def __post_init__(self) -> None:
        trek = self.trek
        if not trek.legs:
            raise RefusalError(gettext("Add a leg to the route first."))
        if trek.arrived:
            raise stale(gettext("The party is at the end of its route. Add a leg to go on."))
        for creature in trek.moment.party:
            self.passage.play.refuse_or_warn(
                hindrance(trek.moment.book, creature, "action", "movement")
            )
        self._from = trek.position, trek.believed

    @property
    def trek(self) -> Trek:
        return Trek(self.passage.moment)

    def wait_for_morning(self, *, by_night: bool = False) -> bool:
        """If today's walking is done. Whether the party may set out."""
        passage, trek = self.passage, self.trek
        in_camp = Camp.current().pitched and trek.moment.book.options.night
        if (trek.effort_unspent if by_night else trek.effort_left_today) and not in_camp:
            return True
        now = trek.moment.now
        reached = passage.run(until_daybreak(now) if in_camp else until(now, DAWN))
        if reached and passage.summed and trek.moment.book.options.night and not in_camp:
            for name, regained in let_rest(passage.play, passage.moment.party, quiet=True).items():
                passage.tally("rests", name, regained)
        # A march by night may have used up the day that now dawns.
        return not passage.stopped and self.wait_for_morning()

    def walk(self, seconds: int = 0) -> None:
        """For so long, or else until the day's figure or dusk."""
        play, passage = self.passage.play, self.passage
        since = len(play.changes)
        self._set_out()
        # The tests stand for the whole day, which is walked before anyone stops for their toll.
        costly = passage.needs_a_decision(since) and not self.ask
        trek, before = self.trek, passage.seconds
        waste = 2 if trek.journey.astray else 1
        scale = scale_of(seconds or DAY)
        wanted = trek.pace.effort_in(seconds, scale) or trek.effort_left_today
        effort = min(wanted, trek.effort_unspent, trek.route.effort_left(trek.position) * waste)
        passage.run(trek.pace.seconds_for(effort, scale))
        passage.stopped |= costly
        effort = min(effort, trek.pace.effort_in(passage.seconds - before, scale))
        self.days, self.walked = self.days + 1, self.walked + passage.seconds - before
        trek = self.trek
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
        play, trek = self.passage.play, self.trek
        journey, tested = trek.journey, self.tested and trek.moment.book.options.survival
        if journey.marched_on != trek.today:
            astray = tested and not find_the_way(self.passage, trek)
            play.change(journey, marched_on=trek.today, effort=0, astray=astray)
        untested = journey.tested_on != trek.today
        play.change(journey, tested_on=trek.today, shown=True)
        if tested and untested:
            endure(self.passage, trek, only=self.only, ask=self.ask)

    def tell(self) -> None:
        trek, (position, believed) = self.trek, self._from
        facts = {
            "metres": max(0, trek.believed - believed),
            "left": trek.route.length - trek.believed,
            "arrived": trek.arrived,
            "place": trek.legs[-1].name if trek.arrived else "",
            "seconds": self.walked,
            "days": self.days,
            "pace": trek.journey.pace,
            "now": trek.moment.now,
        }
        truth = {"true_metres": trek.position - position, "behind": trek.believed - trek.position}
        gm_facts = truth | {"stopped": self.passage.stopped}
        self.passage.play.tell("march", EVERYONE, facts, gm_facts=gm_facts, headline=True)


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
            if march.days < (days or MAX_DAYS) and not march.trek.arrived:
                passage.give_way()
    march.tell()


@presents("march")
def march_card(facts: Facts) -> Card:
    spent = days_words(facts["days"]) if facts["days"] > 1 else duration_words(facts["seconds"])
    pace = str(PACE_LABELS[facts["pace"]]).lower()
    working = [gettext("%(spent)s on the move, pace: %(pace)s.") % {"spent": spent, "pace": pace}]
    working = [*working[: bool(facts["days"])], date_words(facts["now"])]
    if facts["left"]:
        working.append(gettext("%s to go.") % distance_words(facts["left"]))
    elif not facts["arrived"]:
        working.append(gettext("You should be there by now, and you are not."))
    if facts.get("behind"):
        sentence = gettext(
            "For you alone: truly %(covered)s, and %(behind)s behind their reckoning."
        )
        figures = {"covered": facts["true_metres"], "behind": facts["behind"]}
        working.append(phrase(sentence, **{k: bold(distance_words(v)) for k, v in figures.items()}))
    if facts.get("stopped"):
        working.append(gettext("Something on the way needs your attention."))
    title = gettext("The party travels") if facts["days"] else gettext("The party waits to set out")
    return Card(
        bold(gettext("The party arrives") if facts["arrived"] else title),
        body=in_language(facts["place"]),
        result=distance_words(facts["metres"]) if facts["metres"] else "",
        tone="ember",
        working=working,
        topics=["travel"],
    )


@presents("rests")
def rests_card(facts: Facts) -> Card:
    working = [
        phrase(
            gettext("%(who)s: %(state)s"), who=name, state=bold(gettext("%s HP") % signed(count))
        )
        for name, count in facts["counts"].items()
    ]
    return Card(gettext("Nights of rest on the way"), working=working, topics=["night"])
