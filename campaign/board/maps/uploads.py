"""A file that arrives in chunks, each of which may be sent again."""

import json
import threading
import time
from contextlib import suppress
from dataclasses import asdict
from http import HTTPStatus
from pathlib import Path
from uuid import UUID

from django.conf import settings
from django.utils.translation import gettext as _

from campaign.board.maps import limits
from campaign.board.maps.drafts import DECODING, Draft, draft_of
from campaign.board.maps.storing import UNCLAIMED_FOR, erase_unclaimed
from campaign.table.limits import storage
from campaign.table.refusals import RefusalError, stale

# Shorter, so that a draft never outlives its picture.
KEPT_FOR = UNCLAIMED_FOR / 2
MOST_UNFINISHED = 5

WRITING = threading.Lock()


class Upload:
    def __init__(self, campaign_id: UUID, key: str) -> None:
        self.campaign_id = campaign_id
        self._file = _folder() / f"{campaign_id.hex}-{key}.part"
        self._draft = self._file.with_suffix(".json")

    def receive(self, chunk: bytes, offset: int, size: int) -> int:
        """How much has arrived, which is where the sender goes on from."""
        if max(size, offset + len(chunk)) > limits.MAX_FILE_SIZE:
            raise RefusalError(limits.too_large(), HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        if self._draft.exists():
            return size
        with WRITING:
            if not self._file.exists():
                self._begin()
            self._make_room(offset + len(chunk))
            with self._file.open("ab") as file:
                if file.tell() == offset:
                    file.write(chunk)
                return file.tell()

    def read(self, file_name: str, size: int) -> Draft:
        """Once: asked again, as after a lost answer, it gives the same draft."""
        with DECODING:
            if not self._draft.exists():
                clear_away()
                data = self._file.read_bytes() if self._file.exists() else b""
                if len(data) != size:
                    raise _lost()
                try:
                    draft = draft_of(self.campaign_id, data, file_name)
                finally:
                    self._file.unlink(missing_ok=True)
                self._draft.write_text(json.dumps(asdict(draft)), encoding="utf-8")
        return self.draft()

    def draft(self) -> Draft:
        try:
            if not _is_stale(self._draft):
                return Draft(**json.loads(self._draft.read_bytes()))
        except (OSError, ValueError):
            pass
        raise _lost()

    def _begin(self) -> None:
        _folder().mkdir(parents=True, exist_ok=True)
        unfinished = sorted(_folder().glob(f"{self.campaign_id.hex}-*.part"), key=_age)
        for abandoned in unfinished[MOST_UNFINISHED - 1 :]:
            abandoned.unlink(missing_ok=True)

    def _make_room(self, size: int) -> None:
        """The campaign's other uploads give way, the oldest first."""
        others = set(_folder().glob(f"{self.campaign_id.hex}-*")) - {self._file}
        for path in sorted(others, key=_age):
            with suppress(FileNotFoundError):
                size += path.stat().st_size
                if size > storage.MAX_UNFINISHED_BYTES:
                    path.unlink()


def clear_away() -> None:
    """What abandoned uploads have left, on disk and in the database."""
    for path in filter(_is_stale, _folder().glob("*")):
        with suppress(OSError):
            path.unlink()
    erase_unclaimed()


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "uploads"


def _age(path: Path) -> float:
    try:
        return time.time() - path.stat().st_mtime
    except FileNotFoundError:
        return float("inf")


def _is_stale(path: Path) -> bool:
    return _age(path) > KEPT_FOR.total_seconds()


def _lost() -> RefusalError:
    return stale(_("This upload is incomplete, or too old. Send the file again."))
