"""HTML that is drawn once for all who would see the same thing.

A piece gets plain values and nothing else, and is kept under a hash of all of them. So it can
neither go stale nor show a reader anything that was not in their own values.
"""

import hashlib
import json

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from campaign.table.models import Facts
from campaign.table.recent import Recent

MOST_CHARACTERS = 2_000_000
OVERHEAD = 200  # Of a key and its place, so that empty pieces count too.


def hash_of(values: object) -> str:
    return hash_of_text(json.dumps(values))


def hash_of_text(text: str) -> str:
    return hashlib.blake2s(text.encode(), digest_size=16).hexdigest()


_drawn: Recent[tuple[str, ...], SafeString] = Recent(
    MOST_CHARACTERS, weigh=lambda html: len(html) + OVERHEAD
)


def render(template: str, values: Facts, hashed: str = "") -> SafeString:
    """`hashed` is for a caller that already has a hash of all the values."""
    if settings.DEBUG:  # The template may have been edited.
        return render_to_string(template, values)
    key = (template, get_language() or "", hashed or hash_of(values))
    return _drawn.get(key, lambda: render_to_string(template, values))
