"""Which notes a seat may read. Loading one through these is the permission check."""

from uuid import UUID

from campaign.creatures.sheets.access import own_characters
from campaign.story.notebook.models import Note, Showing
from campaign.table.models import Seat
from campaign.table.state.rows import Rows
from campaign.table.wording import in_language
from rules.hidden_text import split_hidden
from rules.packs import Text


def showings(seat: Seat) -> Rows[Showing]:
    """Those that stand, and that reach this seat through a character that it plays now."""
    standing = (each for each in Showing.where() if not each.note.archived)
    return Rows(it for it in standing if it.creature is None or it.creature in own_characters(seat))


def readable(seat: Seat) -> Rows[Note]:
    return Note.where() if seat.is_gm else Note.among(each.note_id for each in showings(seat))


def readable_note(seat: Seat, written_id: str) -> Note | None:
    try:
        return readable(seat).where(pk=UUID(written_id)).first()
    except ValueError:
        return None


def words_for(seat: Seat, written: Text) -> str:
    """A note's title or text, as this seat reads it."""
    text = in_language(written)
    return text if seat.is_gm else split_hidden(text).shown
