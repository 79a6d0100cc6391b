"""Story facts, and the branches that content suggests from them. All of it is the GM's alone."""

from collections.abc import Iterator
from functools import partial

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import Rulebook, rulebook
from campaign.creatures.timers.dues import Due, Moment, falls_due
from campaign.creatures.timers.passage import Passage
from campaign.story.scenes.models import Fact
from campaign.table.actions import GM, action
from campaign.table.cards import Card, presents, presents_sentence
from campaign.table.clock import Clock
from campaign.table.forms import ActionForm, RowField, content_named
from campaign.table.models import Facts
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import RefusalError, already_done
from campaign.table.wording import bold, in_language
from campaign.world.camp.models import Camp
from campaign.world.milestones import fact_learnt, milestone_reached, night_event_met
from rules.durations import DAWN, DAY
from rules.packs import Branch, Text

MAX_FACTS = 500
BRANCH = "branch:"


def branches(book: Rulebook) -> dict[str, Branch]:
    return {key: event.branch for key, event in book.night_events.items() if event.branch}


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
    play.tell(
        "branch_read" if is_branch else "forgotten", GM_ALONE, {"text": fact.text}, quiet=True
    )


@action(MilestoneForm, by=GM)
def mark_milestone(play: Play, *, milestone: str) -> None:
    known = branches(rulebook()).values()
    content_named({each.milestone: each for each in known}, milestone, "milestone")
    reach_milestone(play, milestone)
    if not play.entries:
        raise already_done()


@fact_learnt.listen()
def remember(play: Play, key: str, text: str | dict[str, str]) -> None:
    if not (key and Fact.where(key=key)):
        play.create(Fact, key=key, text=text, at=Clock.current().now)
        play.tell("remembered", GM_ALONE, {"text": text})


@milestone_reached.listen()
def reach_milestone(play: Play, milestone: str) -> None:
    keep_branches_true(play)
    for event, branch in branches(rulebook()).items():
        if branch.milestone == milestone:
            remember(play, milestone, branch.milestone_text)
            if not Fact.where(key=BRANCH + event):
                _suggest(play, event, branch)


@night_event_met.listen()
def keep_branches_true(play: Play) -> None:
    """Until its milestone, a branch that was suggested follows whether the event has been met."""
    outdated = outdated_branches()
    for event, branch in branches(rulebook()).items():
        if BRANCH + event in outdated:
            _suggest(play, event, branch)


def outdated_branches() -> dict[str, Text]:
    """What each should now say, by its fact's key. An undone meeting can leave one out of date."""
    stored, outdated = {fact.key: fact.text for fact in Fact.where()}, {}
    for event, branch in branches(rulebook()).items():
        key = BRANCH + event
        if key in stored and branch.milestone not in stored:
            text = _true_text(Camp.current(), event, branch)
            if text != stored[key]:
                outdated[key] = text
    return outdated


def _true_text(camp: Camp, event: str, branch: Branch) -> Text:
    return branch.met if event in camp.met else branch.unmet


def _suggest(play: Play, event: str, branch: Branch) -> None:
    key, text = BRANCH + event, _true_text(Camp.current(), event, branch)
    former = Fact.where(key=key).first()
    if not rulebook().options.night or (former and former.text == text):
        return
    values = {"text": text, "at": Clock.current().now, "suggested": True}
    if former:
        play.change(former, **values)
    else:
        play.create(Fact, key=key, **values)
    play.tell("branch", GM_ALONE, {"text": text, "event": event})


@falls_due.listen(100)
def _upcoming(moment: Moment) -> Iterator[Due]:
    """A suggestion waits on the GM's screen, and so stops no skip."""
    for event, branch in branches(moment.book).items() if moment.book.options.night else ():
        if all(fact.key != BRANCH + event for fact in Fact.where()):
            wait = (branch.day - 1) * DAY + DAWN - moment.now
            what = gettext("Day %d: a story branch") % branch.day
            yield Due(wait, what, partial(_fall_due, event, branch), listed=wait <= 2 * DAY)


def _fall_due(event: str, branch: Branch, passage: Passage) -> None:
    _suggest(passage.play, event, branch)


@presents("branch")
def branch_card(facts: Facts) -> Card:
    title, topic = bold(gettext("The story branches")), f"event-{facts['event']}"
    return Card(title, body=in_language(facts["text"]), topics=[topic])


presents_sentence("remembered", _("Remembered: %(text)s"))
presents_sentence("forgotten", _("Forgotten: %(text)s"))
presents_sentence("branch_read", _("Noted: %(text)s"))
