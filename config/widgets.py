"""Forms' widgets, drawn once: seats and tables have the same ones, and they are slow to draw."""

import json
import threading
from typing import Any

from cachetools import LRUCache
from django.forms.renderers import DjangoTemplates
from django.http import HttpRequest

MOST_CHARACTERS = 2**19
LONGEST = 2**13  # A longer one holds somebody's text, and will not be asked for again.


class RememberingRenderer(DjangoTemplates):
    _drawn: LRUCache[tuple[str, str], str] = LRUCache(MOST_CHARACTERS, len)
    _lock = threading.Lock()

    def render(
        self, template_name: str, context: dict[str, Any], request: HttpRequest | None = None
    ) -> str:
        if context.keys() != {"widget"}:
            return super().render(template_name, context, request)
        # Lazy labels become text here, so the language is part of the key.
        key = template_name, json.dumps(context, default=str)
        with self._lock:
            html = self._drawn.get(key)
        if html is None:
            html = super().render(template_name, context, request)
            if len(html) <= LONGEST:
                with self._lock:
                    self._drawn[key] = html
        return html
