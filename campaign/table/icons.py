"""Lucide's icons, drawn inline so that they take the text's colour and cost no request."""

import re
from functools import cache

from django.conf import settings
from django.utils.safestring import SafeString

FOLDER = settings.BASE_DIR / "static" / "vendor" / "lucide"
SHAPE = re.compile(r"<(?:path|circle|ellipse|line|polygon|polyline|rect)\b[^>]*>")


@cache
def icon(name: str) -> SafeString:
    """It goes beside a word, so screen readers skip it. The name is never a user's text."""
    shapes = "".join(SHAPE.findall((FOLDER / f"{name}.svg").read_text(encoding="utf-8")))
    return SafeString(f'<svg class="i" viewBox="0 0 24 24" aria-hidden="true">{shapes}</svg>')
