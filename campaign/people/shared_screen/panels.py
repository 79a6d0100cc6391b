"""All that the screen draws, besides the board's data. It follows no section but these."""

from collections.abc import Sequence
from typing import TypedDict

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from campaign.board.panels import map_section
from campaign.creatures.sheets.panels import Summary, party_section
from campaign.story.cast.panels import on_stage_section
from campaign.story.fighting import fight_is_on
from campaign.story.stage.panels import pages_on_stage
from campaign.table import journal
from campaign.table.actions import GM, SCREEN, action
from campaign.table.cards import Card, presents_sentence
from campaign.table.dice import Die
from campaign.table.events import event
from campaign.table.forms import ActionForm
from campaign.table.models import Entry, Seat
from campaign.table.panels import panel
from campaign.table.play import EVERYONE, Play
from campaign.table.state import history
from campaign.table.state.remembering import remembered
from campaign.table.view import View, section
from campaign.table.wording import plain
from campaign.world.camp.panels import camp_section

# Kinds of public entries, by what they bring forward.
SEQUELS = ("outcome", "way")
NIGHT = ("camp_made", "camp_made_at", "nightfall", "night_event", "event_closed", *SEQUELS)
PLAY = ("map_shown", "fight_started", "turn", "march", "dawn", "screen_cleared")
KINDS = (*NIGHT, *PLAY)
PAGES = ("shown", "title_shown", "handout")
PEOPLE = ("on_stage", "spoke")
SHOWN_WITHOUT_DICE = ("roll", "table_draw", "draw_shown")
# More than the screen lists, so that each roll of a whole party has its moment.
MOST_ROLLS = 8
MOST_DICE = 12
MOST_LINES = 3
IS_ROLL = Q(public=True, quiet=False, undone=False) & (
    Q(facts__dice__0__isnull=False) | Q(facts__steps__isnull=False) | Q(kind__in=SHOWN_WITHOUT_DICE)
)
MOST_LISTED = 20
KEPT_BEFORE_THE_ACTIVE = 2


class Narration(TypedDict):
    seq: int
    title: str
    text: str


class Spotlight(TypedDict, total=False):
    stage: int  # The entry that brought it forward.
    night: bool
    sequel: Narration | None


@action(ActionForm, by=GM, undoable=False)
def clear_screen(play: Play) -> None:
    """Back to the map or the party. Unlike taking it back, this leaves the stage on the phones."""
    play.tell(SCREEN_CLEARED(), EVERYONE, quiet=True)


SCREEN_CLEARED = presents_sentence("screen_cleared", _("The shared screen is back to the game"))


@section("spotlight", page_only=True)
def spotlight_section(view: View) -> Spotlight:
    """What has the middle of the screen: whatever was last put before the whole table.

    It is read from the journal, so a screen that is opened late agrees with one left on, and an
    undo brings back what was there before.
    """
    pages = [each for each in pages_on_stage(view) if each]
    ids = frozenset(str(pk) for each in pages for pk in (each.pk, each.part) if pk)
    entry = _latest_shown(ids, (*KINDS, *PEOPLE) if on_stage_section(view) else KINDS)
    if entry is None:
        return {}
    if entry.kind in (*PAGES, *PEOPLE):
        return {"stage": entry.seq}
    if not _leaves_the_camp_in_front(view, entry):
        return {}
    is_sequel = entry.kind in SEQUELS and "event" in camp_section(view)
    return {"night": True, "sequel": _told(view.seat, entry) if is_sequel else None}


@remembered
def _latest_shown(ids: frozenset[str], kinds: tuple[str, ...]) -> Entry | None:
    """A showing counts only while it is on stage. A `handout` entry names its page's part."""

    def counts(entry: Entry) -> bool:
        named = entry.kind in PAGES and entry.facts.get("page", entry.facts.get("note")) in ids
        return (entry.kind in kinds or named) and entry.public and not entry.undone

    on_stage = Q(facts__page__in=sorted(ids)) | Q(facts__note__in=sorted(ids))
    stored = Q(kind__in=kinds) | (Q(kind__in=PAGES) & on_stage)
    return next(iter(history.latest(1, counts, stored & Q(public=True, undone=False))), None)


def _leaves_the_camp_in_front(view: View, entry: Entry) -> bool:
    is_idle = not (fight_is_on.ask() or map_section(view) or entry.kind == "screen_cleared")
    return bool(camp_section(view).get("pitched")) and (entry.kind in NIGHT or is_idle)


def _told(seat: Seat, entry: Entry) -> Narration:
    card = journal.card_for(entry, seat)
    return {"seq": entry.seq, "title": plain(card.title), "text": card.body}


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
        "working": [*card.lead_lines[:1], *card.later_lines][:MOST_LINES],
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


for name in ("backdrop", "heading", "map", "spotlight", "journey", "lineup", "rolls", "paused"):
    slot = {"map": "stage", "spotlight": "stage", "paused": "banners"}.get(name, name)
    panel(f"screen-{name}", f"people/shared_screen/{name}.html", slot=slot, order=10, by=SCREEN)
