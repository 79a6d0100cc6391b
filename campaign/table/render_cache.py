"""HTML that is drawn once for all who would see the same thing.

A piece gets plain values and nothing else, and is kept under a hash of all of them. So it can
neither go stale nor show a reader anything that was not in their own values.
"""

import hashlib
import json
import threading

from cachetools import LRUCache, cached
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from campaign.table.models import Facts

MOST_CHARACTERS = 2_000_000
OVERHEAD = 200  # Of a key and its place, so that empty pieces count too.


def hash_of(values: object) -> str:
    return hash_of_text(json.dumps(values))


def hash_of_text(text: str) -> str:
    return hashlib.blake2s(text.encode(), digest_size=16).hexdigest()


def render(template: str, values: Facts, hashed: str = "") -> SafeString:
    """`hashed` is for a caller that already has a hash of all the values."""
    if settings.DEBUG:  # The template may have been edited.
        return render_to_string(template, values)
    return _drawn((template, get_language() or "", hashed or hash_of(values)), values)


@cached(
    LRUCache(MOST_CHARACTERS, getsizeof=lambda html: len(html) + OVERHEAD),
    key=lambda key, _values: key,
    lock=threading.Lock(),
)
def _drawn(key: tuple[str, str, str], values: Facts) -> SafeString:
    return render_to_string(key[0], values)
