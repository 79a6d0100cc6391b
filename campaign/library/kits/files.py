"""A campaign's rules saved as a kit, and such a file applied to a table."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.content import shelf
from campaign.content.files.errors import UnreadableError, at
from campaign.content.rulebook import rulebook
from campaign.library.checking import outline_mistakes, place_of
from campaign.library.importers.exporting import files_of, pack_of, readable
from campaign.library.importers.findings import Reading
from campaign.library.importers.importing import ImportForm, refusal_of_unreadable
from campaign.library.importers.keying import Holdings
from campaign.library.importers.limits import MAX_BYTES
from campaign.library.importers.planning import plan_of
from campaign.library.importers.views import download
from campaign.library.kits.changing import take_kit, tell_kit
from campaign.table.actions import GM, action
from campaign.table.models import Facts, Seat
from campaign.table.pages import seated
from campaign.table.play import Play
from campaign.table.refusals import RefusalError, stale
from rules.packs import HEADER, KINDS, Entry, Kit, Pack, Text


@dataclass(frozen=True)
class KitFile:
    name: Text
    kit: Kit
    entries: dict[str, list[Entry]]  # Those that its base lacks, or has otherwise.


def kit_in(reading: Reading) -> KitFile:
    """It needs no table, so a campaign is only made once its kit has been read."""
    document = reading.document
    if not (reading.is_pack and document.get("kit") is not None):
        raise UnreadableError(gettext("This file is not a kit. The library may import it."))
    causes = [at(place_of(it.path, document), it.cause) for it in outline_mistakes(document)]
    if causes or reading.mistakes:
        raise UnreadableError(*reading.mistakes, *causes)
    outline = Pack.model_validate_json(
        json.dumps({k: document[k] for k in document.keys() - KINDS})
    )
    kit = outline.kit or Kit()
    return KitFile(outline.name, kit, _entries(reading, kit))


def _entries(reading: Reading, kit: Kit) -> dict[str, list[Entry]]:
    if not any(reading.document.get(kind) for kind in KINDS):
        return {}
    plan = plan_of(reading, Holdings(kit=kit.base))
    return {kind: plan.to_store(kind) for kind in KINDS}


def apply_kit_file(play: Play, file: KitFile) -> bool:
    """False if nothing changes."""
    changes = len(play.changes)
    take_kit(play, file.kit, file.name)
    for kind, entries in file.entries.items():
        shelf.store(play, kind, entries)
    return len(play.changes) > changes


class KitFileForm(ImportForm):
    def prepare(self) -> None:
        try:
            self._file = kit_in(self.reading())
        except UnreadableError as error:
            raise refusal_of_unreadable(error) from error

    def arguments(self) -> dict[str, Any]:
        return {"file": self._file}


@action(KitFileForm, by=GM)
def import_kit(play: Play, *, file: KitFile) -> None:
    if not apply_kit_file(play, file):
        raise stale(gettext("The table already plays by this kit."))
    tell_kit(play)


def saved_kit(name: str) -> Facts:
    """Every option is written, so that a later release's defaults change nothing."""
    book = rulebook()
    rules = {"base": shelf.current_kit(), "options": asdict(book.options), "levels": [*book.levels]}
    return {**HEADER, "name": name, "kit": rules} | pack_of(name)


@require_safe
@never_cache
@seated
def download_kit(request: HttpRequest, seat: Seat) -> HttpResponse:
    if not seat.is_gm:
        raise Http404
    kit = saved_kit(seat.campaign.name)
    data = f"{readable(kit)}\n".encode()
    try:
        if len(files_of(pack_of(seat.campaign.name))) > 1 or len(data) > MAX_BYTES:
            raise stale(gettext("The library is too large for one kit. Share it as packs."))
    except RefusalError as refusal:
        return refusal.mark(HttpResponse(str(refusal), content_type="text/plain; charset=utf-8"))
    return download(data, "application/json; charset=utf-8", seat.campaign.name, ".kit.json")
