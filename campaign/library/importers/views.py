"""The import's panel and preview, and the downloads. They change nothing, and are the GM's."""

import io
import zipfile
from typing import TypedDict

from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign.content.files.errors import UnreadableError
from campaign.library.importers.exporting import files_of, pack_of
from campaign.library.importers.importing import MOST_REPORTED, ImportForm
from campaign.library.importers.keying import Holdings
from campaign.library.importers.limits import MAX_BYTES, too_large
from campaign.library.importers.planning import plan_of
from campaign.library.importers.previews import preview_of
from campaign.library.importers.roster_columns import COLUMNS
from campaign.library.importers.rosters import template
from campaign.library.kinds import HEADINGS
from campaign.table.actions import GM
from campaign.table.models import Facts, Seat
from campaign.table.pages import seated
from campaign.table.panels import panel
from campaign.table.refusals import RefusalError
from campaign.table.view import View, section

LONGEST_FILE_NAME = 60


@require_POST
@seated
def preview(request: HttpRequest, seat: Seat) -> HttpResponse:
    _require_gm(seat)
    holdings = Holdings(of_the_table=True)
    context: Facts
    try:
        reading = ImportForm(request.POST, request.FILES).reading()
        context = preview_of(plan_of(reading, holdings), holdings)
        context |= {"can_be_named": reading.is_lone_table, "encoding": reading.encoding}
    except UnreadableError as error:
        mistakes = error.mistakes
        context = {"mistakes": mistakes[:MOST_REPORTED], "more": len(mistakes[MOST_REPORTED:])}
    except RefusalError as refusal:
        context = {"mistakes": [str(refusal)]}
    return HttpResponse(render_to_string("library/importers/preview.html", context))


@require_safe
@never_cache
@seated
def export(request: HttpRequest, seat: Seat) -> HttpResponse:
    _require_gm(seat)
    name = seat.campaign.name
    pack = pack_of(name, with_built_in=bool(request.GET.get("built_in")))
    try:
        files = files_of(pack)
    except RefusalError as refusal:
        return refusal.mark(HttpResponse(str(refusal), content_type="text/plain; charset=utf-8"))
    if len(files) == 1:
        return _download(files[0], "application/json; charset=utf-8", name, ".pack.json")
    with zipfile.ZipFile(zipped := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for number, data in enumerate(files, 1):
            archive.writestr(f"{number:03}.pack.json", data)
    return _download(zipped.getvalue(), "application/zip", name, ".packs.zip")


@require_safe
@never_cache
@seated
def csv_template(request: HttpRequest, seat: Seat, *, kind: str) -> HttpResponse:
    _require_gm(seat)
    if kind not in COLUMNS:
        raise Http404
    return _download(template(kind), "text/csv; charset=utf-8", str(HEADINGS[kind].many), ".csv")


def _require_gm(seat: Seat) -> None:
    if not seat.is_gm:
        raise Http404


def _download(content: str | bytes, content_type: str, title: str, suffix: str) -> HttpResponse:
    name = (slugify(title, allow_unicode=True)[:LONGEST_FILE_NAME] or "veillee") + suffix
    headers = {"Content-Disposition": str(content_disposition_header(True, name))}
    return HttpResponse(content, content_type=content_type, headers=headers)


class ImportLimit(TypedDict):
    most_bytes: int
    too_large: str


@section("imports")
def imports_section(view: View) -> ImportLimit | None:
    return {"most_bytes": MAX_BYTES, "too_large": too_large()} if view.seat.is_gm else None


panel("packs", "library/importers/panel.html", slot="packs", order=10, by=GM)
