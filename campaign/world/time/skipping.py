"""The GM lets time pass, or sets the clock."""

import datetime
from collections.abc import Callable, Iterable

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.conditions import in_force
from campaign.creatures.timers.dues import upcoming
from campaign.creatures.timers.passage import Passage
from campaign.table.actions import GM, action
from campaign.table.cards import Card, presents, presents_sentence
from campaign.table.clock import Clock
from campaign.table.forms import ActionForm, DiceForm, RowsField, whole_number_field
from campaign.table.models import Facts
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
    clock = Clock.current()
    if to == "goal":
        creatures = Creature.among(clock.goal_for).where(is_enemy=False)
    with Passage(play, only=list(creatures)) as passage:
        wanted = _WAITS[to](passage, clock) if to else amount * UNITS[unit]
        passage.summed = wanted >= SUMMED_FROM
        _warn_of_ticks(passage)
        passage.run(wanted, gives_way=True)
    tell_time(passage, creatures)


def tell_time(passage: Passage, creatures: Iterable[Creature] = ()) -> None:
    """If it was stopped, the GM can go on from there."""
    play, left = passage.play, passage.left
    clock = Clock.current()
    ids = [str(each.pk) for each in creatures] if left else []
    play.change(clock, goal=clock.now + left if left else 0, goal_for=ids)
    facts = {"seconds": passage.seconds, "now": clock.now, "who": [c.name for c in creatures]}
    audience = GM_ALONE if left and not passage.seconds else EVERYONE
    play.tell("time_passed", audience, facts, gm_facts={"left": left}, headline=True)


def _to_the_next(passage: Passage, clock: Clock) -> int:
    if dues := [due for due in upcoming(passage.moment) if due.wait or due.listed]:
        return dues[0].wait
    raise stale(gettext("Nothing is due."))


def _to_the_goal(clock: Clock) -> int:
    if clock.goal <= clock.now:
        raise stale(gettext("That time has already passed."))
    return clock.goal - clock.now


_WAITS: dict[str, Callable[[Passage, Clock], int]] = {
    "dawn": lambda _passage, clock: until(clock.now, DAWN),
    "dusk": lambda _passage, clock: until(clock.now, DUSK),
    "next": _to_the_next,
    "goal": lambda _passage, clock: _to_the_goal(clock),
}


def _warn_of_ticks(passage: Passage) -> None:
    moment = passage.moment
    for creature in moment.party:
        for status, _amount in ticks(in_force(moment.book, creature)):
            warning = gettext("%(who)s (%(status)s) loses no hit points during a skip.")
            passage.play.refuse_or_warn(
                warning % {"who": creature, "status": in_language(status.name)}
            )


@action(ActionForm, by=GM)
def drop_skip(play: Play) -> None:
    """What was left of a stopped skip will not pass."""
    clock = Clock.current()
    _to_the_goal(clock)
    play.change(clock, goal=0, goal_for=[])
    play.tell("skip_dropped", GM_ALONE, {}, quiet=True)


@action(SetClockForm, by=GM)
def set_clock(play: Play, *, day: int, time: datetime.time) -> None:
    """Only the hands move: nobody gets hungrier, and nothing falls due on the way."""
    now = (day - 1) * DAY + time.hour * HOUR + time.minute * MINUTE
    if play.change(Clock.current(), now=now, goal=0):
        play.tell("clock_set", EVERYONE, {"now": now})


def stop_line(facts: Facts) -> list[str]:
    """Only the GM knows that more time was meant to pass."""
    sentence = gettext("Stopped for your decision, with %s to go.")
    return [sentence % duration_words(facts["left"])] if facts.get("left") else []


@presents("time_passed")
def time_passed_card(facts: Facts) -> Card:
    title = phrase(
        gettext("%(duration)s later: %(date)s"),
        duration=duration_words(facts["seconds"]),
        date=bold(date_words(facts["now"])),
    )
    if facts.get("left") and not facts["seconds"]:
        title = phrase(gettext("Still %(date)s"), date=bold(date_words(facts["now"])))
    who = [gettext("Only for %s.") % ", ".join(facts["who"])] if facts["who"] else []
    return Card(title, working=[*who, *stop_line(facts)], topics=["clock"])


@presents("clock_set")
def clock_set_card(facts: Facts) -> Card:
    return Card(
        phrase(gettext("The clock is set to %(date)s"), date=bold(date_words(facts["now"])))
    )


presents_sentence("skip_dropped", _("The rest of the skip is dropped"))
