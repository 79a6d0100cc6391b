"""HTML that is drawn once for all who would see the same thing.

A piece gets plain values and nothing else, and is kept under a hash of all of them. So it can
neither go stale nor show a reader anything that was not in their own values.
"""

import hashlib
import json
import threading
from collections import OrderedDict

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from campaign.table.models import Facts

MOST_CHARACTERS = 2_000_000
OVERHEAD = 200  # Of a key and its place, so that empty pieces count too.


def hash_of(values: object) -> str:
    return hashlib.blake2s(json.dumps(values).encode(), digest_size=16).hexdigest()


class Pieces:
    def __init__(self) -> None:
        self._kept: OrderedDict[tuple[str, ...], SafeString] = OrderedDict()
        self._size = 0
        self._lock = threading.Lock()

    def render(self, template: str, values: Facts, hashed: str = "") -> SafeString:
        """`hashed` is for a caller that already has a hash of all the values."""
        key = (template, get_language() or "", hashed or hash_of(values))
        with self._lock:
            if key in self._kept and not settings.DEBUG:
                self._kept.move_to_end(key)
                return self._kept[key]
        html = render_to_string(template, values)
        with self._lock:
            if key not in self._kept:
                self._kept[key] = html
                self._size += len(html) + OVERHEAD
            while self._size > MOST_CHARACTERS:
                self._size -= len(self._kept.popitem(last=False)[1]) + OVERHEAD
        return html


render = Pieces().render
