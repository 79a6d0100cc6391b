"""The GM lets time pass, or sets the clock."""

import datetime
from collections.abc import Iterable
from functools import partial

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.conditions import in_force
from campaign.creatures.timers.passage import Moment, Passage, upcoming
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.clock import Clock
from campaign.table.forms import ActionForm, DiceForm, RowsField, whole_number_field
from campaign.table.play import EVERYONE, GM_ALONE, Play
from campaign.table.refusals import stale
from campaign.table.time_words import date_words, duration_words
from campaign.table.wording import bold, in_language, phrase
from rules.durations import DAWN, DAY, DUSK, HOUR, MINUTE, UNITS, until
from rules.statuses import ticks

MAX_AMOUNT = 9999
LAST_DAY = 10_000_000
SUMMED_FROM = 2 * DAY
UNIT_LABELS = {
    "minute": _("minutes"),
    "hour": _("hours"),
    "day": _("days"),
    "year": _("years"),
    "round": _("rounds"),
}
GOALS = {"dawn": _("Dawn"), "dusk": _("Dusk"), "next": _("The next thing due"), "goal": _("Go on")}


class SkipForm(DiceForm):
    amount = whole_number_field(_("Duration"), 1, MAX_AMOUNT, initial=1)
    unit = forms.ChoiceField(label=_("Unit"), choices=UNIT_LABELS, initial="hour", required=False)
    # In place of a duration.
    to = forms.ChoiceField(label=_("Until"), choices=GOALS, required=False)
    # With none, the whole party.
    creatures = RowsField(access.party, label=_("Who"), required=False)


class SetClockForm(ActionForm):
    day = whole_number_field(_("Day"), 1, LAST_DAY, required=True)
    time = forms.TimeField(label=_("Time"), input_formats=["%H:%M", "%H h %M", "%Hh%M", "%Hh"])


@action(SkipForm, by=GM)
def skip_time(
    play: Play, *, amount: int, unit: str, to: str, creatures: Iterable[Creature]
) -> None:
    if to == "goal":
        creatures = Creature.among(Clock.current().goal_for).where(in_party=True)
    with Passage(play, only=list(creatures)) as passage:
        wanted = _wait_until(to, passage.moment) if to else amount * UNITS[unit]
        passage.summed = wanted >= SUMMED_FROM
        _warn_of_ticks(passage)
        passage.run(wanted)
    tell_time(passage, creatures)


def tell_time(passage: Passage, creatures: Iterable[Creature] = ()) -> None:
    """If it was stopped, the GM can go on from there."""
    play, left, clock = passage.play, passage.left, Clock.current()
    ids = [str(each.pk) for each in creatures] if left else []
    play.change(clock, goal=clock.now + left if left else 0, goal_for=ids)
    who = [each.name for each in creatures]
    told = partial(time_passed, seconds=passage.seconds, now=clock.now, who=who)
    audience = GM_ALONE if left and not passage.seconds else EVERYONE
    play.tell(told(), audience, for_gm=told(left=left), headline=True)


def _wait_until(goal: str, moment: Moment) -> int:
    if goal == "goal":
        return _rest_of_the_skip()
    if goal != "next":
        return until(Clock.current().now, DAWN if goal == "dawn" else DUSK)
    if dues := [due for due in upcoming(moment) if due.wait or due.listed]:
        return dues[0].wait
    raise stale(gettext("Nothing is due."))


def _rest_of_the_skip() -> int:
    clock = Clock.current()
    if clock.goal <= clock.now:
        raise stale(gettext("That time has already passed."))
    return clock.goal - clock.now


def _warn_of_ticks(passage: Passage) -> None:
    warning = gettext("%(who)s (%(status)s) loses no hit points during a skip.")
    for creature in passage.moment.party:
        for status, _amount in ticks(in_force(creature)):
            words = {"who": creature, "status": in_language(status.name)}
            passage.play.refuse_or_warn(warning % words)


@action(ActionForm, by=GM)
def drop_skip(play: Play) -> None:
    """What was left of a stopped skip will not pass."""
    _rest_of_the_skip()
    play.change(Clock.current(), goal=0, goal_for=[])
    play.tell(SKIP_DROPPED(), GM_ALONE, quiet=True)


@action(SetClockForm, by=GM)
def set_clock(play: Play, *, day: int, time: datetime.time) -> None:
    """Only the time shown changes: nobody gets hungrier, and nothing falls due on the way."""
    now = (day - 1) * DAY + time.hour * HOUR + time.minute * MINUTE
    if play.change(Clock.current(), now=now, goal=0):
        play.tell(clock_set(now=now), EVERYONE)


@entry_kind("time_passed")
def time_passed(*, seconds: int, now: int, who: list[str], left: int = 0) -> Card:
    """Only the GM knows of the time `left`, which was meant to pass too."""
    is_still = left and not seconds
    sentence = gettext("Still %(date)s") if is_still else gettext("%(duration)s later: %(date)s")
    title = phrase(sentence, duration=duration_words(seconds), date=bold(date_words(now)))
    working = [gettext("Only for %s.") % ", ".join(who)] if who else []
    if left:
        working.append(gettext("Stopped for your decision, with %s to go.") % duration_words(left))
    return Card(title, working=working, topics=["clock"])


@entry_kind("clock_set")
def clock_set(*, now: int) -> Card:
    return Card(phrase(gettext("The clock is set to %(date)s"), date=bold(date_words(now))))


SKIP_DROPPED = presents_sentence("skip_dropped", _("The rest of the skip is dropped"))
