"""What has the middle of the screen: whatever was last put before the whole table.

It is read from the journal, so a screen that is opened late agrees with one left on, and an undo
brings back what was there before.
"""

from typing import TypedDict

from django.db.models import Q
from django.utils.html import strip_tags
from django.utils.translation import gettext_lazy as _

from campaign.board.panels import map_section
from campaign.story.notebook import access as notes
from campaign.story.notebook.models import Note
from campaign.story.notebook.panels import note_html
from campaign.story.scenes.conditions import fight_is_on
from campaign.table import journal
from campaign.table.actions import GM, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import ActionForm
from campaign.table.models import Entry, Seat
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
KINDS = ("scene", *NIGHT, *PLAY)
LONGEST_CAPTION = 160
LONGEST_BRIEF_TEXT = 280


class Narration(TypedDict):
    seq: int
    title: str
    text: str


class Handout(TypedDict):
    seq: int
    title: str
    html: str
    is_picture: bool
    is_brief: bool


class Spotlight(TypedDict, total=False):
    handout: Handout
    scene: Narration
    night: bool
    sequel: Narration | None


@action(ActionForm, by=GM, undoable=False)
def clear_screen(play: Play) -> None:
    """Back to the map or the party. Unlike taking it back, this leaves a handout on the phones."""
    play.tell(SCREEN_CLEARED(), EVERYONE, quiet=True)


SCREEN_CLEARED = presents_sentence("screen_cleared", _("The shared screen is back to the game"))


@section("spotlight", page_only=True)
def spotlight_section(view: View) -> Spotlight:
    shown = {str(note.pk): note for note in notes.readable(view.seat)}
    entry = _latest_shown(frozenset(shown))
    if entry is None:
        return {}
    if entry.kind == "handout":
        return {"handout": _handout(view.seat, entry.seq, shown[entry.facts["note"]])}
    if entry.kind == "scene":
        return {"scene": _told(view.seat, entry)}
    if not _leaves_the_camp_in_front(view, entry):
        return {}
    is_sequel = entry.kind in SEQUELS and "event" in camp_section(view)
    return {"night": True, "sequel": _told(view.seat, entry) if is_sequel else None}


@remembered
def _latest_shown(note_ids: frozenset[str]) -> Entry | None:
    """A handout counts only while its note is among those that everyone may read."""

    def counts(entry: Entry) -> bool:
        is_handout = entry.kind == "handout" and entry.facts["note"] in note_ids
        return (entry.kind in KINDS or is_handout) and entry.public and not entry.undone

    stored = Q(kind__in=KINDS) | Q(kind="handout", facts__note__in=sorted(note_ids))
    return next(iter(history.latest(1, counts, stored & Q(public=True, undone=False))), None)


def _leaves_the_camp_in_front(view: View, entry: Entry) -> bool:
    is_idle = not (fight_is_on.ask() or map_section(view) or entry.kind == "screen_cleared")
    return bool(camp_section(view).get("pitched")) and (entry.kind in NIGHT or is_idle)


def _told(seat: Seat, entry: Entry) -> Narration:
    card = journal.card_for(entry, seat)
    return {"seq": entry.seq, "title": plain(card.title), "text": card.body}


def _handout(seat: Seat, seq: int, note: Note) -> Handout:
    html = note_html(seat, note.text, f"note/{note.pk}/picture/")
    pictures, length = html.count("<img"), len(strip_tags(html))
    return {
        "seq": seq,
        "title": notes.words_for(seat, note.title),
        "html": html,
        "is_picture": pictures == 1 and length <= LONGEST_CAPTION,
        "is_brief": not pictures and length <= LONGEST_BRIEF_TEXT,
    }
