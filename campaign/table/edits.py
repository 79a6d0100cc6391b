"""An edit in place, as facts for the journal and as the lines that people read."""

from collections.abc import Mapping
from typing import Any, NotRequired, TypedDict

from django.apps import apps
from django.core.exceptions import FieldDoesNotExist
from django.utils.translation import gettext as _

from campaign.table.models import GameRow, Moved
from campaign.table.wording import decimal, in_language
from rules.packs import Text

LONGEST_VALUE_SHOWN = 30


class Edit(TypedDict):
    model: str
    fields: dict[str, list[Any] | None]
    names: NotRequired[Mapping[str, Text]]  # The table's own, for some fields and choices.


def edit_facts(row: GameRow, moved: Moved) -> Edit:
    """Long texts, ids and lists are named, and not quoted."""
    fields = {
        field: None if any(map(_is_unreadable, pair)) else pair for field, pair in moved.items()
    }
    return {"model": row._meta.label_lower, "fields": fields}


def edit_lines(facts: Edit) -> list[str]:
    names = {key: in_language(name) for key, name in facts.get("names", {}).items()}
    return [_line(facts["model"], field, pair, names) for field, pair in facts["fields"].items()]


def _is_unreadable(value: object) -> bool:
    return isinstance(value, dict | list) or len(str(value)) > LONGEST_VALUE_SHOWN


def _line(model: str, name: str, pair: list[Any] | None, names: dict[str, str]) -> str:
    if name == "archived":
        return _("removed") if pair and pair[1] else _("added")
    try:
        field: Any = apps.get_model(model)._meta.get_field(name)
    except (LookupError, FieldDoesNotExist):
        return name  # The entry outlived its column.
    if pair is None:
        return str(field.verbose_name)
    words: dict[Any, Any] = {"": "—", None: "—"}
    words |= {key: names.get(key, label) for key, label in field.choices or ()}
    before, after = (_worded(value, words) for value in pair)
    line = _("%(who)s: %(before)s → %(after)s")
    return line % {"who": names.get(name, field.verbose_name), "before": before, "after": after}


def _worded(value: Any, words: dict[Any, Any]) -> Any:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return decimal(value, places=2) if isinstance(value, float) else words.get(value, value)
