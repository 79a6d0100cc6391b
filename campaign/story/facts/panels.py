"""The facts and the suggested branches. Players get none of it."""

from typing import TypedDict

from campaign.content.rulebook import rulebook
from campaign.story.facts.actions import BRANCH, branches, outdated_branches
from campaign.story.facts.models import Fact
from campaign.table.actions import GM
from campaign.table.panels import panel
from campaign.table.time_words import date_words
from campaign.table.view import View, section
from campaign.table.wording import in_language
from campaign.world.camp.models import Camp


class KnownFact(TypedDict):
    id: str
    text: str
    date: str
    suggested: bool
    is_branch: bool


class Story(TypedDict):
    facts: list[KnownFact]
    milestones: list[dict[str, str]]  # Each has a key and a text.
    met: list[str]


@section("story")
def story_section(view: View) -> Story | None:
    if not view.seat.is_gm:
        return None
    facts, outdated = Fact.where(), outdated_branches()
    keys, book = {fact.key for fact in facts}, rulebook()
    events = book.night_events if book.options.night else {}
    milestones = {it.milestone: it.milestone_text for it in branches().values()}
    return {
        "facts": [
            {
                "id": str(fact.pk),
                "text": in_language(outdated.get(fact.key, fact.text)),
                "date": date_words(fact.at),
                "suggested": fact.suggested or fact.key in outdated,
                "is_branch": fact.key.startswith(BRANCH),
            }
            for fact in facts
        ],
        "milestones": [
            {"key": key, "text": in_language(text)}
            for key, text in milestones.items()
            if key not in keys and book.options.night
        ],
        "met": [in_language(it.name) for key, it in events.items() if key in Camp.current().met],
    }


panel("facts", "story/facts/facts.html", slot="adventure", order=90, by=GM)
panel("branch", "story/facts/branch.html", slot="alerts", order=20, by=GM)
