"""How a draw reads: its results, then every die that led to them."""

from collections.abc import Iterator, Sequence
from typing import Unpack

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.content.random_tables.drawing import DrawFacts, empty_line
from campaign.content.random_tables.preview import hidden_line, missing_line
from campaign.table.cards import Card, Offer, entry_kind, presents_sentence
from campaign.table.models import Facts
from campaign.table.wording import bold, in_language, number, phrase
from rules.packs import Text
from rules.table_text import split_row

INDENT = "\u2003"
DEEPEST_INDENT = 4
NO_WORDS = "—"  # For a row that hides all that it says.


@entry_kind("table_draw")
def table_draw(**facts: Unpack[DrawFacts]) -> Card:
    texts = [_shown(result["text"]) for result in facts["results"]]
    hidden = [in_language(each) for each in _hidden(facts)]
    return Card(
        phrase(_("Drawn from %(table)s"), table=bold(_shown(facts["table"]))),
        body=_listed(texts),
        working=working_of(facts),
        api={"results": texts} | ({"hidden": hidden} if any(hidden) else {}),
        offer=Offer("show_draw", _("Show the players")) if facts.get("secret") else None,
    )


@entry_kind("draw_shown")
def draw_shown(*, texts: list[Text], shows: int = 0) -> Card:
    """Only the GM gets `shows`, the seq of the secret draw."""
    shown = [_shown(text) for text in texts]
    return Card(_("The GM shows a draw"), body=_listed(shown), api={"results": shown})


TABLE_RESET = presents_sentence("table_reset", gettext_lazy("Every row is back in %(table)s"))


def working_of(facts: DrawFacts) -> list[str]:
    """What is hidden and what went wrong come first, since a long working scrolls."""
    count = len(facts["results"])
    ranks = [f"{rank}) " if count > 1 else "" for rank in range(1, count + 1)]
    hidden = [("", facts.get("hidden_in_name", "")), *zip(ranks, _hidden(facts), strict=False)]
    lines: list[str] = [bold(rank + line) for rank, text in hidden if (line := hidden_line(text))]
    lines += map(empty_line, facts.get("emptied", ()))
    lines += map(missing_line, facts.get("missing", ()))
    for rank, result in zip(ranks, facts["results"], strict=True):
        lines += _step_lines(result["steps"], rank)
    return lines


def _shown(text: Text) -> str:
    """Older entries hold their rows whole, with what those hide."""
    return in_language(split_row(text)[0]) or NO_WORDS


def _hidden(facts: DrawFacts) -> list[Text]:
    """By result. Only the GM's facts have `missing`."""
    if "missing" not in facts:
        return []
    return facts.get("hidden") or [split_row(result["text"])[1] for result in facts["results"]]


def _listed(texts: Sequence[str]) -> str:
    if len(texts) == 1:
        return texts[0]
    return "\n".join(f"{rank}) {text}" for rank, text in enumerate(texts, 1))


def _step_lines(steps: Sequence[Facts], rank: str) -> Iterator[str]:
    for step in steps:
        depth = min(step["depth"], DEEPEST_INDENT)
        lead = f"{INDENT * (depth - 1)}↳ " if depth else rank
        line: str
        if "formula" in step:
            words = _("%(formula)s: %(working)s = %(total)s")
            line = phrase(words, **step | {"total": bold(number(step["total"]))})
        elif depth:
            words = _("%(table)s: %(row)s")
            line = phrase(words, table=_shown(step["table"]), row=_row_words(step))
        else:
            line = _row_words(step)
        yield phrase("%(lead)s%(line)s", lead=lead, line=line)


def _row_words(pick: Facts) -> str:
    if pick["sides"] == 1:
        return _("the only row")
    if pick["low"] == pick["high"]:
        words = _("%(face)s on a d%(sides)s")
    else:
        words = _("%(face)s on a d%(sides)s, in %(low)s–%(high)s")
    return phrase(words, **pick | {"face": bold(pick["face"])})
