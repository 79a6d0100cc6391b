"""Which notes a seat may read. Loading one through these is the permission check."""

from uuid import UUID

from django.db.models import Q, QuerySet

from campaign.creatures.sheets.access import own_characters
from campaign.story.notebook.models import Note, NotePicture, Showing
from campaign.table.models import Seat
from campaign.table.wording import in_language
from rules.hidden_text import split_hidden
from rules.packs import Text


def showings(seat: Seat) -> QuerySet[Showing]:
    """Those that stand, and that reach this seat through a character that it plays now."""
    standing = Showing.objects.filter(
        campaign_id=seat.campaign_id, archived=False, note__archived=False
    )
    return standing.filter(Q(creature=None) | Q(creature__in=own_characters(seat)))


def readable(seat: Seat) -> QuerySet[Note]:
    notes = Note.objects.filter(campaign_id=seat.campaign_id, archived=False)
    return notes if seat.is_gm else notes.filter(pk__in=showings(seat).values("note"))


def readable_note(seat: Seat, written_id: str) -> Note | None:
    try:
        return readable(seat).filter(pk=UUID(written_id)).first()
    except ValueError:
        return None


def words_for(seat: Seat, written: Text) -> str:
    """A note's title or text, as this seat reads it."""
    text = in_language(written)
    return text if seat.is_gm else split_hidden(text).shown


def pictures(seat: Seat) -> QuerySet[NotePicture]:
    """Every picture of the campaign, without its bytes. A player needs a note that shows it."""
    kept = NotePicture.objects.filter(campaign_id=seat.campaign_id, archived=False)
    return kept.defer("webp", "small_webp")
