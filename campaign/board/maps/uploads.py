"""A large file arrives in chunks, each of which may be sent again. An action then names it."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import wraps
from http import HTTPStatus
from typing import IO
from uuid import UUID

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.board.maps import limits
from campaign.board.maps.drafts import DECODING, Draft, draft_of
from campaign.board.maps.spools import Spooled, spool
from campaign.board.maps.storing import UNCLAIMED_FOR, erase_unclaimed
from campaign.table.frames import whole_number
from campaign.table.limits import storage
from campaign.table.models import Facts, Seat
from campaign.table.pages import seated
from campaign.table.refusals import RefusalError, stale

# Less than a picture is kept, so that a draft never outlives its picture.
KEPT_FOR = UNCLAIMED_FOR / 2
MOST_UNFINISHED = 5
UPLOAD_KEY = "[0-9a-f]{32}"
LONGEST_FILE_NAME = 255


class Upload:
    def __init__(self, campaign_id: UUID, key: str) -> None:
        self.campaign_id = campaign_id
        self._spool = spool()
        self._file, self._draft = (f"{campaign_id.hex}-{key}.{kind}" for kind in ("part", "json"))

    def receive(self, chunk: bytes, offset: int, size: int) -> int:
        """How much has arrived, which is where the sender goes on from."""
        if self._spool.files(self._draft):
            return size
        self._make_room(offset + len(chunk))
        return self._spool.append(self._file, offset, chunk)

    def open(self, size: int) -> IO[bytes]:
        """All that was sent, for the caller to close."""
        if [each.size for each in self._spool.files(self._file)] != [size]:
            raise _lost()
        return self._spool.open(self._file)

    def discard(self) -> None:
        self._spool.remove(self._file)

    def read(self, file_name: str, size: int) -> Draft:
        """Asked again, as after a lost answer, it gives the same draft without more work."""
        with DECODING:
            if not self._spool.files(self._draft):
                clear_away()
                data = self._spool.read(self._file)
                if len(data) != size:
                    raise _lost()
                try:
                    draft = draft_of(self.campaign_id, data, file_name)
                finally:
                    self._spool.remove(self._file)
                self._spool.append(self._draft, 0, json.dumps(asdict(draft)).encode())
        return self.draft()

    def draft(self) -> Draft:
        if not any(map(_is_stale, self._spool.files(self._draft))):
            with suppress(ValueError):
                return Draft(**json.loads(self._spool.read(self._draft)))
        raise _lost()

    def _make_room(self, size: int) -> None:
        """Delete the campaign's other uploads as needed, the oldest first."""
        unfinished = 1
        for other in self._spool.files(self.campaign_id.hex):
            if other.name != self._file:
                is_part = other.name.endswith(".part")
                size, unfinished = size + other.size, unfinished + is_part
                is_one_too_many = is_part and unfinished > MOST_UNFINISHED
                if is_one_too_many or size > storage.MAX_UNFINISHED_BYTES:
                    self._spool.remove(other.name)


def clear_away() -> None:
    """What abandoned uploads have left: their files, and pictures that no map took."""
    for file in filter(_is_stale, spool().files()):
        spool().remove(file.name)
    erase_unclaimed()


def _is_stale(file: Spooled) -> bool:
    return file.age > KEPT_FOR.total_seconds()


def _lost() -> RefusalError:
    return stale(_("This upload is incomplete, or too old. Send the file again."))


def upload_step(step: Callable[[HttpRequest, Upload], Facts]) -> Callable[..., HttpResponse]:
    @require_POST
    @seated
    @wraps(step)
    def respond(request: HttpRequest, seat: Seat, *, key: str) -> HttpResponse:
        try:
            if not seat.is_gm:
                raise RefusalError(_("You may not do this."), HTTPStatus.FORBIDDEN)
            return JsonResponse(step(request, Upload(seat.campaign_id, key)))
        except RefusalError as refusal:
            return refusal.as_response()
        except RequestDataTooBig:
            answer = {"error": _("The request is too large.")}
            return JsonResponse(answer, status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        except OSError as error:
            answer = {"error": _("The server cannot store this file: %s") % error.strerror}
            return JsonResponse(answer, status=HTTPStatus.INSUFFICIENT_STORAGE)

    return respond


@upload_step
def chunk(request: HttpRequest, upload: Upload) -> Facts:
    return take_chunk(request, upload, _require_the_size_of_a_map)


def _require_the_size_of_a_map(size: int) -> None:
    if size > limits.MAX_FILE_SIZE:
        raise RefusalError(limits.too_large(), HTTPStatus.REQUEST_ENTITY_TOO_LARGE)


def take_chunk(request: HttpRequest, upload: Upload, check_size: Callable[[int], None]) -> Facts:
    offset, size = _number(request, "offset"), _number(request, "size")
    if request.content_type != "application/octet-stream":
        raise RefusalError(_("Send each chunk as application/octet-stream."))
    check_size(max(size, offset + len(request.body)))
    return {"received": upload.receive(request.body, offset, size)}


@upload_step
def read(request: HttpRequest, upload: Upload) -> Facts:
    file_name = request.GET.get("name", "")[-LONGEST_FILE_NAME:]
    return {"picture": "picture_id" in upload.read(file_name, _number(request, "size")).map}


def _number(request: HttpRequest, name: str) -> int:
    number = whole_number(request.GET.get(name, ""))
    if number is None:
        raise RefusalError(_("“%s” must be a whole number, 0 or more.") % name)
    return number
