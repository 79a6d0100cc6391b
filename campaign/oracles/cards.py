"""How a draw reads: its results, then every die that led to them."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.oracles.drawing import empty_line
from campaign.oracles.preview import missing_line
from campaign.table.cards import Card, Offer, presents, presents_sentence
from campaign.table.models import Facts
from campaign.table.wording import bold, in_language, number, phrase
from rules.packs import Text

INDENT = "\u2003"
DEEPEST_INDENT = 4


@presents("table_draw")
def draw_card(facts: Facts) -> Card:
    texts = [result["text"] for result in facts["results"]]
    return Card(
        phrase(_("Drawn from %(table)s"), table=bold(in_language(facts["table"]))),
        body=_listed(texts),
        working=working_of(facts),
        api={"results": [in_language(text) for text in texts]},
        offer=Offer("show_draw", _("Show the players")) if facts.get("secret") else None,
    )


@presents("draw_shown")
def shown_card(facts: Facts) -> Card:
    results = [in_language(text) for text in facts["texts"]]
    return Card(_("The GM shows a draw"), body=_listed(facts["texts"]), api={"results": results})


presents_sentence("table_reset", gettext_lazy("Every row is back in %(table)s"))


def working_of(facts: Facts) -> list[str]:
    """What went wrong comes first, since a long working scrolls."""
    lines = [*map(empty_line, facts.get("emptied", ()))]
    lines += map(missing_line, facts.get("missing", ()))
    for rank, result in enumerate(facts["results"], 1):
        lines += _step_lines(result["steps"], f"{rank}) " if len(facts["results"]) > 1 else "")
    return lines


def _listed(texts: Sequence[Text]) -> str:
    if len(texts) == 1:
        return in_language(texts[0])
    return "\n".join(f"{rank}) {in_language(text)}" for rank, text in enumerate(texts, 1))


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
            line = phrase(words, table=in_language(step["table"]), row=_row_words(step))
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
