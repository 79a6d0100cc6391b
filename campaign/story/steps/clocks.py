"""Steps of progress clocks and of timed events."""

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.story.cast.passages import part_titled
from campaign.story.clocks.models import ProgressClock
from campaign.story.clocks.progress import MOST_SEGMENTS, clock_named
from campaign.story.clocks.when import read_when
from campaign.story.steps.arguments import Argument, Flag, Number, Passage, Sentence, Words
from campaign.story.steps.registry import Calls, call, step
from campaign.table.refusals import stale


class ClockName(Words):
    """Any name will do, since a later step may start that clock."""

    def options(self) -> list[str]:
        return [each.name for each in ProgressClock.where()]


class When(Argument):
    def read(self, words: str) -> object:
        return read_when(words) and words

    def example(self) -> str:
        return gettext("%(hour)02d:%(minute)02d") % {"hour": 22, "minute": 0}


@step(
    pgettext_lazy("step", "clock"),
    _("Start a clock"),
    icon="chart-pie",
    group="story",
    name=Words(_("Name")),
    size=Number(_("Segments"), low=2, high=MOST_SEGMENTS, usual=6),
    shown=Flag(pgettext_lazy("step", "open")),
)
def clock(name: str, size: int, shown: bool | None) -> Calls:
    """One that is already running is only opened."""
    if not (running := clock_named(name)):
        yield call("add_clock", name=name, size=size, shown=shown)
    elif shown and running.secret:
        yield call("show_clock", clock=running, shown=True)


@step(
    pgettext_lazy("step", "advance"),
    _("Advance a clock"),
    icon="chart-pie",
    group="story",
    name=ClockName(_("Clock")),
    by=Number(_("Segments"), optional=True, low=-MOST_SEGMENTS, high=MOST_SEGMENTS),
)
def advance(name: str, by: int | None) -> Calls:
    if not (running := clock_named(name)):
        cause = gettext("No clock named “%(name)s” is running. Start it with %(step)s.")
        start = f"[[/{pgettext_lazy('step', 'clock')} {name}, 6]]"
        raise stale(cause % {"name": name, "step": start})
    if running.filled < running.size or (by or 1) < 0:
        yield call("advance_clock", clock=running, by=by)


@step(
    pgettext_lazy("step", "event"),
    _("Set a timed event"),
    icon="alarm-clock",
    group="story",
    when=When(_("When")),
    text=Sentence(_("What happens"), longest=200),
    here=Passage(),
)
def event(when: str, text: str, here: tuple[str, str]) -> Calls:
    """It will open the scene that has this text for a title, or else the passage that set it."""
    part, block = (titled, "") if (titled := part_titled(text)) else here
    yield call("add_timed_event", when=when, text=text, passage=part, block=block)
