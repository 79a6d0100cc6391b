"""Keeps from players what a writer hid in a text, and shows the GM which parts those are.

Texts are stored whole. They lose their hidden parts on the way out: in an entry's facts, in a
section of a view, in the values of a fragment, and in an action's refusal or warnings.
"""

import re
from typing import Any, TypeVar, cast

from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from pydantic import BaseModel

from campaign.table.models import GameRow, Seat
from campaign.table.refusals import RefusalError
from rules.hidden_text import hidden_spans, split_hidden

# A player writes these for themselves, and must get them back as they typed them.
OWN_FIELDS = frozenset({"notes", "typed"})

Value = TypeVar("Value")


def without_hidden(value: Value, former: Any = None, former_shown: Any = None) -> Value:
    """With each text in it as players get it. Markup, a `SafeString`, is left as it is.

    Given a former value and what this gave for it, it skips the parts that are still the same.
    """
    if value is former:
        return cast(Value, former_shown)
    shown = _shown(value, former, former_shown)
    return value if shown == value else shown


def as_read_by(seat: Seat, value: Value) -> Value:
    """Whole for the GM, and without its hidden parts for anyone else."""
    return value if seat.is_gm else without_hidden(value)


def _shown(value: Any, former: Any, former_shown: Any) -> Any:
    if type(value) is str:
        return split_hidden(value).shown
    if isinstance(value, dict):
        was, was_shown = (former, former_shown) if isinstance(former, dict) else ({}, {})
        return {
            key: each
            if key in OWN_FIELDS and type(each) is str
            else without_hidden(each, was.get(key), was_shown.get(key))
            for key, each in value.items()
        }
    if isinstance(value, list):
        if isinstance(former, list) and len(former) == len(value):
            return list(map(without_hidden, value, former, former_shown))
        return list(map(without_hidden, value))
    if type(value) is tuple:
        return tuple(map(without_hidden, value))
    if isinstance(value, BaseModel):
        return value.model_copy(update={name: without_hidden(each) for name, each in value})
    return value


def keeping_hidden(row: GameRow, field: str, value: Any) -> Any:
    """A player's new value for a field. A text keeps the parts of the former that they never saw.

    Those come first, where no mark that the player types can bring them to light.
    """
    former = getattr(row, field) if isinstance(value, str) and field not in OWN_FIELDS else None
    if not isinstance(former, str) or value == former:
        return value
    shown, hidden = split_hidden(former)
    if value == shown or not hidden:
        return former if value == shown else value
    kept = re.sub(r"%(?=%|\Z)", "% ", " · ".join(hidden))  # Or it would close the marks early.
    whole = f"%%{kept}%% {value}"
    longest = getattr(row._meta.get_field(field), "max_length", None)
    if longest and len(whole) > longest:
        # It gives no figure, from which the player could work out the hidden part's length.
        raise RefusalError(_("This text is too long. Shorten it, or ask the GM."), field=field)
    return whole


def marking_hidden(text: str) -> SafeString:
    """For the GM: the whole text, with each hidden part set off."""
    parts, at = [], 0
    for span in hidden_spans(text) if type(text) is str else ():
        parts += [conditional_escape(text[at : span.start]), hidden_part(span.content)]
        at = span.end
    return mark_safe("".join([*parts, conditional_escape(text[at:] if at else text)]))


def hidden_part(content: str, tag: str = "span") -> SafeString:
    markup = '<{0} class="hidden-part"><small>{1}</small> {2}</{0}>'
    return format_html(markup, tag, _("Hidden from players"), content) if content else SafeString()
