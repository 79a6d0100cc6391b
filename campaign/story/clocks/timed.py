"""Timed events. Each stops the clock at its minute, once, and only the GM is told why."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.timers.passage import Due, Moment, Passage, falls_due
from campaign.story.cast.passages import passage_field, passage_id
from campaign.story.clocks.models import TimedEvent
from campaign.story.clocks.when import read_when
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.clock import Clock
from campaign.table.forms import ActionForm, EditForm, RowField, field_of
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import RefusalError, already_done
from campaign.table.state.remembering import remembered
from campaign.table.time_words import date_words
from campaign.table.wording import bold, phrase
from rules.durations import MINUTE

MAX_WAITING = 100
PAST_KEPT = 10


class WhenField(forms.CharField):
    """It gives the time on the story's clock."""

    def clean(self, value: Any) -> int:
        when, now = read_when(super().clean(value)), Clock.current().now
        if when is None:
            cause = gettext("Give a time (22:00), a date (day 3, 22:00) or a delay (+2h).")
            raise ValidationError(cause)
        if when.after(now) < now - now % MINUTE:
            raise ValidationError(gettext("That time has already passed."))
        return when.after(now)


class NewEventForm(ActionForm):
    when = WhenField(label=_("When"))
    text = field_of(TimedEvent, "text")
    passage = passage_field()
    block = field_of(TimedEvent, "block", widget=forms.HiddenInput)


class EventForm(ActionForm):
    event = RowField(lambda seat: TimedEvent.where(), label=_("Event"))


class EditEventForm(EventForm, EditForm):
    when = WhenField(label=_("When"))
    text = field_of(TimedEvent, "text")
    passage = passage_field()


@remembered
def waiting() -> list[TimedEvent]:
    """Nearest first."""
    return sorted(TimedEvent.where(happened=False), key=lambda each: each.at)


def past() -> list[TimedEvent]:
    """Latest first."""
    return sorted(TimedEvent.where(happened=True), key=lambda each: -each.at)


@action(NewEventForm, by=GM)
def add_timed_event(play: Play, *, when: int, text: str, passage: str, block: str) -> None:
    if TimedEvent.where(at=when, text=text, happened=False):
        raise already_done()
    if len(waiting()) >= MAX_WAITING:
        raise RefusalError(gettext("A campaign has at most %d of these.") % MAX_WAITING)
    for old in past()[PAST_KEPT:]:
        play.change(old, archived=True)
    play.create(TimedEvent, at=when, text=text, part=passage_id(play, passage), block=block)
    play.tell(event_set(text=text, at=when), GM_ALONE)


@action(EditEventForm, by=GM)
def edit_timed_event(play: Play, *, event: TimedEvent, **values: Any) -> None:
    """One that has happened, and is given another time, happens again."""
    if "when" in values:
        values |= {"at": values.pop("when"), "happened": False}
    if "passage" in values:
        values |= {"part": passage_id(play, values.pop("passage")), "block": ""}
    if moved := play.change(event, **values):
        play.tell(event_set(text=event.text, at=event.at), GM_ALONE, quiet="at" not in moved)


@action(EventForm, by=GM)
def remove_timed_event(play: Play, *, event: TimedEvent) -> None:
    play.change(event, archived=True)
    play.tell(EVENT_REMOVED(what=event.text), GM_ALONE)


@falls_due.listen(105)
def _upcoming(moment: Moment) -> Iterator[Due]:
    """One that the clock was set past is overdue, and happens as soon as time moves."""
    for each in waiting():
        wait = each.at - Clock.current().now
        yield Due(wait, each.text, partial(_happen, each), interrupts=True)


def _happen(event: TimedEvent, passage: Passage) -> None:
    play, now = passage.play, Clock.current().now
    play.change(event, happened=True, at=now)
    play.tell(event_happened(text=event.text, at=now), GM_ALONE)
    passage.interrupt()


@entry_kind("timed_event_set")
def event_set(*, text: str, at: int) -> Card:
    sentence = gettext("Set for %(date)s: %(what)s")
    return Card(phrase(sentence, date=date_words(at), what=bold(text)))


@entry_kind("timed_event")
def event_happened(*, text: str, at: int) -> Card:
    sentence = gettext("It is time: %(what)s")
    return Card(phrase(sentence, what=bold(text)), working=[date_words(at)], topics=["clock"])


EVENT_REMOVED = presents_sentence("timed_event_removed", _("This will not happen: %(what)s"))
