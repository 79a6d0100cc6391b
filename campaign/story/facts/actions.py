"""Story facts, and the branches that content suggests from them. All of it is the GM's alone."""

from collections.abc import Iterator
from functools import partial

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.timers.passage import Due, Moment, Passage, falls_due
from campaign.story.facts.models import Fact
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.clock import Clock
from campaign.table.forms import ActionForm, RowField, content_named
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import RefusalError, already_done
from campaign.table.state.remembering import remembered
from campaign.table.wording import bold, in_language
from campaign.world.camp.models import Camp
from campaign.world.milestones import fact_learnt, milestone_reached, night_event_met
from rules.durations import DAWN, DAY, ROUND
from rules.packs import Branch, Text

MAX_FACTS = 500
BRANCH = "branch:"


@remembered
def branches() -> dict[str, Branch]:
    return {key: event.branch for key, event in rulebook().night_events.items() if event.branch}


class NewFactForm(ActionForm):
    text = forms.CharField(label=_("Something to remember"), max_length=500)


class FactForm(ActionForm):
    fact = RowField(lambda _seat: Fact.where(), label=_("Fact"))


class MilestoneForm(ActionForm):
    milestone = forms.CharField(label=_("Fact"), max_length=60)


@action(NewFactForm, by=GM)
def note_fact(play: Play, *, text: str) -> None:
    if len(Fact.where()) >= MAX_FACTS:
        raise RefusalError(gettext("A campaign has at most %d of these.") % MAX_FACTS)
    remember(play, "", text)


@action(FactForm, by=GM)
def put_fact_away(play: Play, *, fact: Fact) -> None:
    """A branch is only marked as read: if it were forgotten, it would be suggested again."""
    is_branch = fact.key.startswith(BRANCH)
    text = outdated_branches().get(fact.key, fact.text)
    if not play.change(fact, text=text, suggested=False, archived=not is_branch):
        raise already_done()
    play.tell((BRANCH_READ if is_branch else FORGOTTEN)(text=fact.text), GM_ALONE, quiet=True)


@action(MilestoneForm, by=GM)
def mark_milestone(play: Play, *, milestone: str) -> None:
    known = branches().values()
    content_named({each.milestone: each for each in known}, milestone, "milestone")
    reach_milestone(play, milestone)
    if not play.entries:
        raise already_done()


@fact_learnt.listen()
def remember(play: Play, key: str, text: Text) -> None:
    if not (key and Fact.where(key=key)):
        play.create(Fact, key=key, text=text, at=Clock.current().now)
        play.tell(REMEMBERED(text=text), GM_ALONE)


@milestone_reached.listen()
def reach_milestone(play: Play, milestone: str) -> None:
    keep_branches_true(play)
    for event, branch in branches().items():
        if branch.milestone == milestone:
            remember(play, milestone, branch.milestone_text)
            if not Fact.where(key=BRANCH + event):
                _suggest(play, event, branch)


@night_event_met.listen()
def keep_branches_true(play: Play) -> None:
    """Until its milestone, a branch that was suggested follows whether the event has been met."""
    outdated = outdated_branches()
    for event, branch in branches().items():
        if BRANCH + event in outdated:
            _suggest(play, event, branch)


def outdated_branches() -> dict[str, Text]:
    """What each should now say, by its fact's key. An undone meeting can leave one out of date."""
    stored, outdated = {fact.key: fact.text for fact in Fact.where()}, {}
    for event, branch in branches().items():
        key = BRANCH + event
        if key in stored and branch.milestone not in stored:
            text = _true_text(event, branch)
            if text != stored[key]:
                outdated[key] = text
    return outdated


def _true_text(event: str, branch: Branch) -> Text:
    return branch.met if event in Camp.current().met else branch.unmet


def _suggest(play: Play, event: str, branch: Branch) -> None:
    key, text = BRANCH + event, _true_text(event, branch)
    former = Fact.where(key=key).first()
    if not rulebook().options.night or (former and former.text == text):
        return
    values = {"text": text, "at": Clock.current().now, "suggested": True}
    if former:
        play.change(former, **values)
    else:
        play.create(Fact, key=key, **values)
    play.tell(branch_suggested(text=text, event=event), GM_ALONE)


@falls_due.listen(100)
def _upcoming(moment: Moment) -> Iterator[Due]:
    """A suggestion waits on the GM's screen, and so stops no skip."""
    for event, branch in branches().items() if rulebook().options.night else ():
        wait = (branch.day - 1) * DAY + DAWN - Clock.current().now
        if not ((moment.fighters and wait > ROUND) or Fact.where(key=BRANCH + event)):
            what = gettext("Day %d: a story branch") % branch.day
            yield Due(wait, what, partial(_fall_due, event, branch), listed=wait <= 2 * DAY)


def _fall_due(event: str, branch: Branch, passage: Passage) -> None:
    _suggest(passage.play, event, branch)


@entry_kind("branch")
def branch_suggested(*, text: Text, event: str) -> Card:
    title = bold(gettext("The story branches"))
    return Card(title, body=in_language(text), topics=[f"event-{event}"])


REMEMBERED = presents_sentence("remembered", _("Remembered: %(text)s"))
FORGOTTEN = presents_sentence("forgotten", _("Forgotten: %(text)s"))
BRANCH_READ = presents_sentence("branch_read", _("Noted: %(text)s"))
