"""Facts by their names. A fact's name is its text, or what comes before a colon in it."""

from collections.abc import Iterator

from campaign.content.shelf import names_of
from campaign.story.facts.actions import BRANCH, branches
from campaign.story.facts.models import Fact
from campaign.table.state.remembering import remembered
from campaign.world.camp.models import Camp
from rules.adventure import name_key
from rules.packs import Text
from rules.table_text import versions


def fact_name(text: str) -> str:
    return text.partition(":")[0].strip().rstrip(".")


def happened() -> list[Text]:
    """The facts that were noted, and the night events that were met."""
    events = names_of("night_events")
    noted = [each.text for each in Fact.where() if not each.key.startswith(BRANCH)]
    return [*noted, *(events[key] for key in Camp.current().met if key in events)]


def milestones() -> Iterator[tuple[str, Text]]:
    return ((each.milestone, each.milestone_text) for each in branches().values())


def is_known(name: str) -> bool:
    return name_key(name) in _known()


@remembered
def _known() -> frozenset[str]:
    texts = [text for each in happened() for text in versions(each).values()]
    return frozenset(name_key(name) for text in texts for name in (text, fact_name(text)))
