"""The import's panel and preview, and the downloads. They change nothing, and are the GM's."""

import io
import zipfile
from typing import TypedDict

from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign.content.files.errors import UnreadableError
from campaign.content.stat_blocks import unplayed_words
from campaign.library.importers.creature_preview import creature_lines, gap_fields, item_figures
from campaign.library.importers.exporting import files_of, pack_of
from campaign.library.importers.findings import Reading
from campaign.library.importers.importing import MOST_REPORTED, ImportForm
from campaign.library.importers.keying import Holdings
from campaign.library.importers.limits import MAX_BYTES, too_large
from campaign.library.importers.planning import Plan, PlannedEntry, plan_of
from campaign.library.importers.roster_columns import COLUMNS
from campaign.library.importers.rosters import template
from campaign.library.kinds import HEADINGS, heading_of
from campaign.table.actions import GM
from campaign.table.models import Facts, Seat
from campaign.table.pages import seated
from campaign.table.panels import panel
from campaign.table.refusals import RefusalError
from campaign.table.view import View, section
from campaign.table.wording import in_language
from rules.packs import CreatureSpec, ItemSpec, RandomTable, TableRow

LONGEST_FILE_NAME = 60
MOST_LISTED = 200
FIRST_ROWS = 20
LONGEST_ROW = 200
FATES = {
    "replaces_own": _("Replaces yours"),
    "replaces_built_in": _("Replaces built-in content"),
    "added": _("Adds"),
    "unchanged": _("Leaves unchanged"),
}


@require_POST
@seated
def preview(request: HttpRequest, seat: Seat) -> HttpResponse:
    _require_gm(seat)
    holdings = Holdings(of_the_table=True)
    context: Facts
    gaps = []
    try:
        reading = ImportForm(request.POST, request.FILES).reading()
        gaps = [gap_fields(each) for each in reading.gaps[:MOST_LISTED]]
        context = _preview_of(plan_of(reading, holdings), holdings, reading)
        context |= {"can_be_named": reading.is_lone_table, "encoding": reading.encoding}
    except UnreadableError as error:
        mistakes = error.mistakes
        context = {"mistakes": mistakes[:MOST_REPORTED], "more": len(mistakes[MOST_REPORTED:])}
    except RefusalError as refusal:
        context = {"mistakes": [str(refusal)]}
    return HttpResponse(
        render_to_string("library/importers/preview.html", context | {"gaps": gaps})
    )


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
        return download(files[0], "application/json; charset=utf-8", name, ".pack.json")
    with zipfile.ZipFile(zipped := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for number, data in enumerate(files, 1):
            archive.writestr(f"{number:03}.pack.json", data)
    return download(zipped.getvalue(), "application/zip", name, ".packs.zip")


@require_safe
@never_cache
@seated
def csv_template(request: HttpRequest, seat: Seat, *, kind: str) -> HttpResponse:
    _require_gm(seat)
    if kind not in COLUMNS:
        raise Http404
    return download(template(kind), "text/csv; charset=utf-8", str(HEADINGS[kind].many), ".csv")


def _require_gm(seat: Seat) -> None:
    if not seat.is_gm:
        raise Http404


def download(content: str | bytes, content_type: str, title: str, suffix: str) -> HttpResponse:
    name = (slugify(title, allow_unicode=True)[:LONGEST_FILE_NAME] or "veillee") + suffix
    headers = {"Content-Disposition": str(content_disposition_header(True, name))}
    return HttpResponse(content, content_type=content_type, headers=headers)


class ImportLimit(TypedDict):
    most_bytes: int
    too_large: str


@section("imports")
def imports_section(view: View) -> ImportLimit | None:
    return {"most_bytes": MAX_BYTES, "too_large": too_large()} if view.seat.is_gm else None


def _preview_of(plan: Plan, holdings: Holdings, reading: Reading) -> Facts:
    blocks = {each.get("name", ""): each["block"] for each in reading.creatures}
    groups = []
    for fate, title in FATES.items():
        if steps := [step for step in plan.steps if step.fate == fate]:
            entries = [_shown(step, plan, holdings, blocks) for step in steps[:MOST_LISTED]]
            counts = {"count": len(steps), "more": len(steps[MOST_LISTED:])}
            groups.append({"fate": fate, "title": title, "entries": entries, **counts})
    return {
        "groups": groups,
        "changes": sum(step.fate != "unchanged" for step in plan.steps),
        "is_alone": len(plan.steps) == 1,
        "remarks": plan.remarks[:MOST_LISTED],
        "left_out": plan.left_out[:MOST_LISTED],
        "more_left_out": len(plan.left_out[MOST_LISTED:]),
    }


def _shown(step: PlannedEntry, plan: Plan, holdings: Holdings, blocks: Facts) -> Facts:
    name = in_language(step.entry.name)
    former = in_language(holdings.names(step.kind).get(step.entry.key, name))
    heading = heading_of(step.kind, {"kind": getattr(step.entry, "kind", None)})
    shown: Facts = {"name": name, "one": HEADINGS[heading].one}
    if former != name:
        shown["former"] = former
    if isinstance(step.entry, RandomTable):
        rows = step.entry.rows
        shown["count"], shown["more"] = len(rows), len(rows[FIRST_ROWS:])
        shown["rows"] = [_row(row, plan) for row in rows[:FIRST_ROWS]]
    elif isinstance(step.entry, CreatureSpec):
        shown["figures"] = creature_lines(step.entry)
        if name in blocks and blocks[name].unplayed:
            shown["figures"].append(unplayed_words(blocks[name]))
    elif isinstance(step.entry, ItemSpec):
        shown["figures"] = [*filter(None, [item_figures(step.entry)])]
    return shown


def _row(row: TableRow, plan: Plan) -> Facts:
    text, hidden = plan.tables.split(in_language(row.text))
    cut = slice(LONGEST_ROW + 1)
    return {"text": text[cut], "hidden": " · ".join(hidden)[cut], "weight": row.weight}


panel("packs", "library/importers/panel.html", slot="packs", order=10, by=GM)
