"""Progress clocks. Players hear of one only while it is open."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.story.clocks.models import ProgressClock
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.forms import ActionForm, EditForm, RowField, field_of, whole_number_field
from campaign.table.play import EVERYONE, GM_ALONE, Audience, Play
from campaign.table.refusals import RefusalError, already_done, stale
from campaign.table.searching import folded
from campaign.table.wording import bold

MAX_CLOCKS = 50
MOST_SEGMENTS = 24


def size_field() -> forms.Field:
    return whole_number_field(_("Segments"), 2, MOST_SEGMENTS, initial=6)


class NewClockForm(ActionForm):
    name = field_of(ProgressClock, "name")
    size = size_field()
    shown = forms.BooleanField(label=_("Open to the players"), required=False)


class ClockForm(ActionForm):
    clock = RowField(lambda seat: ProgressClock.where(), label=_("Clock"))


class AdvanceForm(ClockForm):
    by = whole_number_field(_("Segments"), -MOST_SEGMENTS, MOST_SEGMENTS, initial=1)


class ShowClockForm(ClockForm):
    shown = NewClockForm.base_fields["shown"]


class EditClockForm(ClockForm, EditForm):
    name = field_of(ProgressClock, "name")
    size = size_field()


def clock_named(name: str) -> ProgressClock | None:
    """Whatever the case and accents."""
    wanted = folded(name).split()
    return next((it for it in ProgressClock.where() if folded(it.name).split() == wanted), None)


@action(NewClockForm, by=GM)
def add_clock(play: Play, *, name: str, size: int, shown: bool) -> None:
    _check_name(name)
    if len(ProgressClock.where()) >= MAX_CLOCKS:
        raise RefusalError(gettext("A campaign has at most %d of these.") % MAX_CLOCKS)
    _tell_start(play, play.create(ProgressClock, name=name, size=size, secret=not shown))


@action(AdvanceForm, by=GM)
def advance_clock(play: Play, *, clock: ProgressClock, by: int) -> None:
    """A negative number sets it back."""
    if not by:
        raise RefusalError(gettext("Give a number other than 0."), field="by")
    if not play.change(clock, filled=clock.filled + by):
        cause = gettext("This clock is full.") if by > 0 else gettext("This clock is empty.")
        raise stale(cause)
    play.tell(clock_moved(name=clock.name, filled=clock.filled, size=clock.size), _readers(clock))


@action(ShowClockForm, by=GM)
def show_clock(play: Play, *, clock: ProgressClock, shown: bool) -> None:
    if not play.change(clock, secret=not shown):
        raise already_done()
    if shown:
        _tell_start(play, clock)
    else:
        play.tell(CLOCK_HIDDEN(what=clock.name), GM_ALONE)


@action(EditClockForm, by=GM)
def edit_clock(play: Play, *, clock: ProgressClock, **values: Any) -> None:
    if "name" in values:
        _check_name(values["name"], but=clock)
    if play.change(clock, **values):
        told = clock_moved(name=clock.name, filled=clock.filled, size=clock.size)
        play.tell(told, GM_ALONE, quiet=True)


@action(ClockForm, by=GM)
def remove_clock(play: Play, *, clock: ProgressClock) -> None:
    play.change(clock, archived=True)
    play.tell(CLOCK_REMOVED(what=clock.name), _readers(clock))


def _check_name(name: str, but: ProgressClock | None = None) -> None:
    """An adventure's steps find a clock by its name."""
    if clock_named(name) not in (None, but):
        raise stale(gettext("There is already a clock named “%s”.") % name, field="name")


def _readers(clock: ProgressClock) -> Audience:
    return GM_ALONE if clock.secret else EVERYONE


def _tell_start(play: Play, clock: ProgressClock) -> None:
    play.tell(clock_started(name=clock.name, filled=clock.filled, size=clock.size), _readers(clock))


def count_words(filled: int, size: int) -> str:
    sentence = gettext("%(filled)d of %(size)d")
    sentence = gettext("%(filled)d of %(size)d: full") if filled >= size else sentence
    return sentence % {"filled": filled, "size": size}


@entry_kind("clock_started")
def clock_started(*, name: str, filled: int, size: int) -> Card:
    """Its name is not in the title, which players keep after an undo."""
    return Card(gettext("A clock is ticking"), body=name, result=count_words(filled, size))


@entry_kind("clock_moved")
def clock_moved(*, name: str, filled: int, size: int) -> Card:
    return Card(bold(name), result=count_words(filled, size), tone="bad" if filled >= size else "")


CLOCK_HIDDEN = presents_sentence("clock_hidden", _("This clock is secret again: %(what)s"))
CLOCK_REMOVED = presents_sentence("clock_removed", _("This clock is put away: %(what)s"))
