"""The last public rolls, newest first. The screen gets nothing else of the journal's cards."""

from itertools import islice

from campaign.table import journal
from campaign.table.cards import Card
from campaign.table.models import Facts
from campaign.table.state import history
from campaign.table.view import View, section

SHOWN_WITHOUT_DICE = ("roll", "table_draw", "draw_shown")
# More than the screen lists, so that each roll of a whole party has its moment.
MOST_ROLLS = 8
MOST_DICE = 12
MOST_LINES = 3


@section("rolls", screen_only=True)
def rolls_section(view: View) -> list[Facts]:
    public = history.newest_first(public=True, quiet=False, undone=False)
    thrown = (
        each
        for each in public
        if each.facts.get("dice") or "steps" in each.facts or each.kind in SHOWN_WITHOUT_DICE
    )
    rolls = []
    for entry in islice(thrown, MOST_ROLLS):
        card = journal.card_for(entry, view.seat)
        if card.dice or entry.kind in SHOWN_WITHOUT_DICE:
            rolls.append({"seq": entry.seq, **_roll(card)})
    return rolls


def _roll(card: Card) -> Facts:
    return {
        "title": card.title,
        "body": card.body,
        "dice": list(card.dice[:MOST_DICE]),
        "more_dice": max(0, len(card.dice) - MOST_DICE),
        "result": card.result,
        "tone": card.tone,
        "working": list(card.working[:MOST_LINES]),
    }
