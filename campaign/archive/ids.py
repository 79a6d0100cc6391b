"""New ids for an imported campaign, so that it can stand beside the one that it was copied from."""

import re
import uuid

from campaign.archive.contents import Rows
from campaign.archive.values import ID


class NewIds:
    def __init__(self, rows: Rows) -> None:
        former = sorted(row["id"] for listed in rows.values() for row in listed if "id" in row)
        # In the same order, since rows of one instant go by their ids.
        self._new = dict(zip(former, sorted(str(uuid.uuid4()) for _ in former), strict=True))

    def within(self, text: str) -> str:
        """Any text or JSON. What merely looks like an id, as in a pasted link, stays as it is."""
        return ID.sub(self._replaced, text) if "-" in text else text

    def _replaced(self, found: re.Match[str]) -> str:
        return self._new.get(found[0], found[0])
