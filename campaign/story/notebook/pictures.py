"""A note's pictures are served only to those who may read the note."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.story.adventures.pictures import picture_response
from campaign.story.notebook import access
from campaign.story.notebook.markup import picture_keys
from campaign.table.models import Seat
from campaign.table.pages import seated


@require_safe
@seated
def picture(
    request: HttpRequest, seat: Seat, *, key: str, note_id: UUID | None = None
) -> HttpResponse:
    if not (seat.is_gm or _is_shown(seat, note_id, key)):
        raise Http404
    return picture_response(request, seat, key)


def _is_shown(seat: Seat, note_id: UUID | None, key: str) -> bool:
    note = access.readable_note(seat, str(note_id))
    return note is not None and key in picture_keys(access.words_for(seat, note.text))
