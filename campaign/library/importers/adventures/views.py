"""The addresses that an import and a download use. Only the GM has them."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from io import BytesIO
from typing import Any
from uuid import UUID
from zipfile import ZipFile

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign.board.maps.uploads import Upload, clear_away, take_chunk, upload_step
from campaign.library.importers.adventures.importing import ImportAdventureForm
from campaign.library.importers.adventures.preview import preview_of
from campaign.library.importers.adventures.sharing import write_adventure, write_notes
from campaign.library.kits.proposing import as_proposed, proposal_for
from campaign.story.adventures import limits
from campaign.story.adventures.drafting import draft_html
from campaign.story.adventures.editing import MarkdownField, file_name
from campaign.story.adventures.fields import found
from campaign.story.adventures.models import Adventure, Part
from campaign.story.adventures.outline import notes_of
from campaign.story.adventures.updating import path_of
from campaign.table.models import Facts, Seat
from campaign.table.pages import seated
from campaign.table.refusals import RefusalError


def for_the_gm(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @seated
    @wraps(view)
    def checked(request: HttpRequest, seat: Seat, **named: Any) -> HttpResponse:
        if not seat.is_gm:
            return HttpResponse(status=HTTPStatus.FORBIDDEN)
        try:
            return view(request, seat, **named)
        except RefusalError as refusal:
            return refusal.as_response()

    return checked


@upload_step
def chunk(request: HttpRequest, upload: Upload) -> Facts:
    if request.GET.get("offset") == "0":
        clear_away()
    return take_chunk(request, upload, limits.require_bytes)


@require_POST
@for_the_gm
def preview(request: HttpRequest, seat: Seat) -> HttpResponse:
    """It takes the import's own fields. With no `adventure` among them, it finds the likely one."""
    form = ImportAdventureForm(request.POST, request.FILES, seat=seat)
    with form.opened() as (bundle, choices):
        text = "\n".join(note.text for note in bundle.notes)
        proposal = proposal_for(text, request.POST.get("kit"))
        with as_proposed(seat, proposal):
            context = preview_of(bundle, choices, may_guess="adventure" not in request.POST)
    context |= {"proposal": proposal}
    return JsonResponse({"html": render_to_string("story/adventures/preview.html", context)})


@require_POST
@for_the_gm
def draft(request: HttpRequest, seat: Seat) -> HttpResponse:
    """How the editor's text will read. By POST, as a text is too long for an address."""
    text = MarkdownField().to_python(request.POST.get("text", "")[: limits.MAX_SCENE_CHARACTERS])
    return JsonResponse({"html": draft_html(text, found(Part, request.POST.get("part")))})


@require_safe
@never_cache
@for_the_gm
def download(request: HttpRequest, seat: Seat, *, adventure_id: UUID, whole: bool) -> HttpResponse:
    """Its text is one file, or a ZIP of its notes."""
    if not (adventure := Adventure.find(adventure_id)):
        raise Http404
    notes, output = notes_of(adventure), BytesIO()
    name, kind = f"{file_name(adventure.title) or 'adventure'}.zip", "application/zip"
    if whole:
        try:
            write_adventure(adventure, output)
        except RefusalError as refusal:
            return HttpResponse(str(refusal), "text/plain; charset=utf-8", refusal.status)
    elif len(notes) == 1:
        name, kind = path_of(notes[0], adventure).rpartition("/")[2], "text/markdown; charset=utf-8"
        output.write(notes[0].text.encode(errors="replace"))
    else:
        with ZipFile(output, "w") as archive:
            write_notes(adventure, archive)
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(output.getvalue(), content_type=kind, headers=headers)
