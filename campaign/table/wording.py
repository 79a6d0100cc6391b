"""Sentences, names and figures as the reader's language writes them."""

import html
import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.formats import number_format
from django.utils.html import conditional_escape, escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _


def phrase(template: str, **values: Any) -> SafeString:
    """Fill in a translated sentence, escaping every value that is not already markup."""
    escaped = {name: conditional_escape(value) for name, value in values.items()}
    return mark_safe(escape(template) % escaped)


def bold(value: object) -> SafeString:
    return format_html("<b>{}</b>", value)


def plain(text: str) -> str:
    if not isinstance(text, SafeString):
        return text
    return html.unescape(re.sub("</?s>", "~", re.sub("</?b>", "", text)))


def person(name: str | None) -> SafeString:
    """A name as stored in facts, where the GM has none."""
    return bold(name or _("The GM"))


def name_list(names: Iterable[str]) -> str:
    """As in "Goblin 1 to 6 and Grishka": three or more numbers in a row are one run."""
    runs: list[list[str]] = []
    following = None
    for name in names:
        if name != following:
            runs.append([])
        runs[-1].append(name)
        numbered = re.fullmatch(r"(.+) (\d{1,9})", name)
        following = numbered and f"{numbered[1]} {int(numbered[2]) + 1}"
    words: list[str] = []
    for run in runs:
        ends = {"first": run[0], "last": run[-1].rpartition(" ")[2]}
        words += [_("%(first)s to %(last)s") % ends] if len(run) > 2 else run
    if len(words) < 2:
        return "".join(words)
    return _("%(others)s and %(last)s") % {"others": ", ".join(words[:-1]), "last": words[-1]}


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"+{value}" if value >= 0 else number(value)


def percent(chance: Fraction | int) -> str:
    """To a tenth of a point, and never 0 or 100 unless it is so."""
    shown = round(float(chance) * 100, 1)
    if 0 < chance < 1 and shown in (0, 100):
        figure = f"< {number_format(0.1)}" if shown == 0 else f"> {number_format(99.9)}"
    else:
        figure = number_format(f"{shown:g}")
    return _("%(figure)s%%") % {"figure": figure}


def decimal(value: float | Fraction, places: int) -> str:
    return number_format(f"{float(value):.{places}f}".rstrip("0").rstrip("."))


def distance_words(metres: float | Fraction) -> str:
    value, unit = (metres / 1000, "km") if metres >= 1000 else (metres, "m")
    return f"{decimal(value, places=2 if unit == 'm' else 1)}\u00a0{unit}"


def in_language(text: str | Mapping[str, str], language: str = "") -> str:
    if isinstance(text, str):
        return text
    return text.get(language or (translation.get_language() or "")[:2]) or next(iter(text.values()))


def in_each_language(sentence: object, **values: Any) -> dict[str, str]:
    """A lazily translated sentence, as a pack would have written it."""
    texts = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            words = {k: in_language(v) if isinstance(v, dict) else v for k, v in values.items()}
            texts[language] = str(sentence) % words if values else str(sentence)
    return texts
