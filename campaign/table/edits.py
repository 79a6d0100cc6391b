"""An edit in place, as facts for the journal and as the lines that people read."""

from typing import Any

from django.apps import apps
from django.core.exceptions import FieldDoesNotExist
from django.utils.translation import gettext as _

from campaign.table.models import Facts, GameRow

LONGEST_VALUE_SHOWN = 30


def edit_facts(row: GameRow, moved: Facts) -> Facts:
    """Long texts, ids and lists are named, and not quoted."""
    fields = {
        field: None if any(map(_is_unreadable, pair)) else pair for field, pair in moved.items()
    }
    return {"model": row._meta.label_lower, "fields": fields}


def edit_lines(facts: Facts) -> list[str]:
    return [_line(facts["model"], field, pair) for field, pair in facts["fields"].items()]


def _is_unreadable(value: object) -> bool:
    return isinstance(value, dict | list) or len(str(value)) > LONGEST_VALUE_SHOWN


def _line(model: str, name: str, pair: list[Any] | None) -> str:
    if name == "archived":
        return _("removed") if pair and pair[1] else _("added")
    try:
        field: Any = apps.get_model(model)._meta.get_field(name)
    except (LookupError, FieldDoesNotExist):
        return name  # The entry outlived its column.
    if pair is None:
        return str(field.verbose_name)
    words: dict[Any, Any] = {"": "—", None: "—", **dict(field.choices or ())}
    before, after = (
        (_("yes") if value else _("no")) if isinstance(value, bool) else words.get(value, value)
        for value in pair
    )
    line = _("%(who)s: %(before)s → %(after)s")
    return line % {"who": field.verbose_name, "before": before, "after": after}
