"""What has the middle of the screen: whatever was last put before the whole table.

It is read from the journal, so a screen that is opened late agrees with one left on, and an undo
gives the room back.
"""

from itertools import islice

from django.utils.html import strip_tags
from django.utils.translation import gettext_lazy as _

from campaign.story.notebook import access as notes
from campaign.story.notebook.panels import note_html
from campaign.table import journal
from campaign.table.actions import GM, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import ActionForm
from campaign.table.models import Entry, Facts, Seat
from campaign.table.play import EVERYONE, Play
from campaign.table.state import history
from campaign.table.view import View, section
from campaign.table.wording import plain

# Kinds of public entries, by what they bring forward.
SEQUELS = ("outcome", "way")
NIGHT = ("camp_made", "camp_made_at", "nightfall", "night_event", "event_closed", *SEQUELS)
PLAY = ("map_shown", "fight_started", "turn", "march", "dawn", "screen_cleared")
MOST_LOOKED_AT = 50
LONGEST_CAPTION = 160
LONGEST_BRIEF_TEXT = 280


@action(ActionForm, by=GM, undoable=False)
def clear_screen(play: Play) -> None:
    """Back to the map or the party. Unlike taking it back, this leaves a handout on the phones."""
    play.tell("screen_cleared", EVERYONE, {}, quiet=True)


presents_sentence("screen_cleared", _("The shared screen is back to the game"))


@section("spotlight", screen_only=True)
def spotlight_section(view: View) -> Facts:
    kinds = ("handout", "scene", *NIGHT, *PLAY)
    entries = history.newest_first(kinds=kinds, public=True, undone=False)
    for entry in islice(entries, MOST_LOOKED_AT):
        if entry.kind == "handout":
            if handout := _handout(view.seat, entry):
                return {"handout": handout}
        elif entry.kind == "scene":
            return {"scene": _told(view.seat, entry)}
        elif _leaves_the_camp_in_front(view, entry):
            is_sequel = entry.kind in SEQUELS and "event" in view["camp"]
            return {"night": True, "sequel": _told(view.seat, entry) if is_sequel else None}
        else:
            break
    return {}


def _leaves_the_camp_in_front(view: View, entry: Entry) -> bool:
    is_idle = not (view["fight"]["on"] or view["map"] or entry.kind == "screen_cleared")
    return bool(view["camp"].get("pitched")) and (entry.kind in NIGHT or is_idle)


def _told(seat: Seat, entry: Entry) -> Facts:
    card = journal.card_for(entry, seat)
    return {"seq": entry.seq, "title": plain(card.title), "text": card.body}


def _handout(seat: Seat, entry: Entry) -> Facts | None:
    """None once it is no longer shown to everyone."""
    note = notes.readable_note(seat, entry.facts["note"])
    if note is None:
        return None
    html = note_html(seat, note.text, f"note/{note.pk}/picture/")
    pictures, length = html.count("<img"), len(strip_tags(html))
    return {
        "seq": entry.seq,
        "title": notes.words_for(seat, note.title),
        "html": html,
        "is_picture": pictures == 1 and length <= LONGEST_CAPTION,
        "is_brief": not pictures and length <= LONGEST_BRIEF_TEXT,
    }
