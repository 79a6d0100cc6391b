"""Which notes a seat may read. Loading one through these is the permission check."""

from uuid import UUID

from campaign.creatures.sheets.access import controls
from campaign.creatures.sheets.models import Creature
from campaign.story.notebook.models import Note, Showing
from campaign.table.models import Seat
from campaign.table.searching import folded
from campaign.table.state.rows import Rows
from campaign.table.view import View, per_audience
from campaign.table.wording import in_language
from rules.hidden_text import split_hidden
from rules.packs import Text


def showings(seat: Seat) -> Rows[Showing]:
    """Those that stand, and that reach this seat through a character that it plays now."""
    standing = (each for each in Showing.where() if not each.note.archived)
    return Rows(it for it in standing if it.creature is None or _plays(seat, it.creature))


def _plays(seat: Seat, creature: Creature) -> bool:
    return controls(seat, creature) and not creature.is_enemy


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


def matching(view: View, folded_words: list[str]) -> list[tuple[str, str]]:
    """The id and title of each readable note that holds every word; matches by title first."""
    found = []
    for note in readable(view.seat):
        title = words_for(view.seat, note.title)
        heading = folded(title)
        missing = [word for word in folded_words if word not in heading]
        if all(word in _folded_text(view, note) for word in missing):
            found.append((bool(missing), heading, str(note.pk), title))
    return [(pk, title) for *_order, pk, title in sorted(found)]


@per_audience
def _folded_text(view: View, note: Note) -> str:
    """Folding is slow on long texts, and a search runs at each keystroke."""
    return folded(words_for(view.seat, note.text))
