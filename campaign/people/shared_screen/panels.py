"""All that the screen draws, besides the board's data. It follows no section but these."""

from collections.abc import Sequence
from typing import TypedDict

from django.db.models import Q

from campaign.creatures.sheets.panels import Summary, party_section
from campaign.table import journal
from campaign.table.actions import SCREEN
from campaign.table.cards import Card
from campaign.table.dice import Die
from campaign.table.events import event
from campaign.table.models import Entry
from campaign.table.panels import panel
from campaign.table.state import history
from campaign.table.state.remembering import remembered
from campaign.table.view import View, section

SHOWN_WITHOUT_DICE = ("roll", "table_draw", "draw_shown")
# More than the screen lists, so that each roll of a whole party has its moment.
MOST_ROLLS = 8
MOST_DICE = 12
MOST_LINES = 3
IS_ROLL = Q(public=True, quiet=False, undone=False) & (
    Q(facts__dice__0__isnull=False) | Q(facts__has_key="steps") | Q(kind__in=SHOWN_WITHOUT_DICE)
)
MOST_LISTED = 20
KEPT_BEFORE_THE_ACTIVE = 2


class Roll(TypedDict):
    seq: int
    title: str
    body: str
    dice: list[Die]
    more_dice: int
    result: str
    tone: str
    working: list[str]


@section("rolls", page_only=True)
def rolls_section(view: View) -> list[Roll]:
    """The last public rolls, newest first. The screen gets no other card of the journal."""
    cards = ((entry, journal.card_for(entry, view.seat)) for entry in _latest_rolls())
    return [_roll(it.seq, card) for it, card in cards if card.dice or it.kind in SHOWN_WITHOUT_DICE]


@remembered
def _latest_rolls() -> list[Entry]:
    return history.latest(MOST_ROLLS, _is_roll, IS_ROLL)


def _is_roll(entry: Entry) -> bool:
    is_roll = entry.facts.get("dice") or "steps" in entry.facts or entry.kind in SHOWN_WITHOUT_DICE
    return bool(is_roll) and entry.public and not (entry.quiet or entry.undone)


def _roll(seq: int, card: Card) -> Roll:
    return {
        "seq": seq,
        "title": card.title,
        "body": card.body,
        "dice": list(card.dice[:MOST_DICE]),
        "more_dice": max(0, len(card.dice) - MOST_DICE),
        "result": card.result,
        "tone": card.tone,
        "working": list(card.working[:MOST_LINES]),
    }


class Lineup(TypedDict):
    listed: list[Summary]
    more: int
    fighting: bool


@event
def turn_order(view: View) -> tuple[Sequence[Summary], str] | None:
    """In a fight: those who are still in it, in order, and the id of the one who is playing."""
    raise NotImplementedError


@section("lineup", page_only=True)
def lineup_section(view: View) -> Lineup:
    """The turn order, or else the party. A long order is cut to the part around whoever plays."""
    fight = turn_order.ask(view)
    everyone, playing = fight or (party_section(view), "")
    present = [each for each in everyone if not each["absent"]]
    active = next((number for number, each in enumerate(present) if each["id"] == playing), 0)
    first = max(0, min(active - KEPT_BEFORE_THE_ACTIVE, len(present) - MOST_LISTED))
    listed = present[first : first + MOST_LISTED]
    return {"listed": listed, "more": len(present) - len(listed), "fighting": bool(fight)}


for name in ("heading", "map", "spotlight", "journey", "lineup", "rolls", "paused"):
    slot = {"map": "stage", "spotlight": "stage", "paused": "banners"}.get(name, name)
    panel(f"screen-{name}", f"people/shared_screen/{name}.html", slot=slot, order=10, by=SCREEN)
