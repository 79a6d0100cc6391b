"""A file that arrives in chunks, each of which may be sent again."""

import json
from contextlib import suppress
from dataclasses import asdict
from http import HTTPStatus
from uuid import UUID

from django.utils.translation import gettext as _

from campaign.board.maps import limits
from campaign.board.maps.drafts import DECODING, Draft, draft_of
from campaign.board.maps.spools import Spooled, spool
from campaign.board.maps.storing import UNCLAIMED_FOR, erase_unclaimed
from campaign.table.limits import storage
from campaign.table.refusals import RefusalError, stale

# Less than a picture is kept, so that a draft never outlives its picture.
KEPT_FOR = UNCLAIMED_FOR / 2
MOST_UNFINISHED = 5
UPLOAD_KEY = "[0-9a-f]{32}"


class Upload:
    def __init__(self, campaign_id: UUID, key: str) -> None:
        self.campaign_id = campaign_id
        self._spool = spool()
        self._file, self._draft = (f"{campaign_id.hex}-{key}.{kind}" for kind in ("part", "json"))

    def receive(self, chunk: bytes, offset: int, size: int) -> int:
        """How much has arrived, which is where the sender goes on from."""
        if max(size, offset + len(chunk)) > limits.MAX_FILE_SIZE:
            raise RefusalError(limits.too_large(), HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        if self._spool.files(self._draft):
            return size
        self._make_room(offset + len(chunk))
        return self._spool.append(self._file, offset, chunk)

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
                if size > storage.MAX_UNFINISHED_BYTES or (
                    is_part and unfinished > MOST_UNFINISHED
                ):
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
