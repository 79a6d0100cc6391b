"""What an archive holds: each model with a `campaign`, its fields, and the values that fit them."""

import re
from collections.abc import Callable, Collection, Mapping
from datetime import datetime
from functools import cache
from typing import Any

from django.apps import apps
from django.db import models
from django.db.models import AutoField, Field, Model, QuerySet
from django.utils.translation import gettext as _

from campaign.table.models import Campaign, Entry, Facts

Rows = dict[str, list[Facts]]  # By the label of their model.

MODELS_LEFT_OUT = {
    "campaign.account",
    "campaign.cogm",
    "campaign.gminvitation",
    "campaign.onetimelink",
    "campaign.seatkey",
    # These wait on a device that holds a token.
    "campaign.claim",
    "campaign.owedthrow",
    "campaign.receipt",
    "auth.group",
    "auth.permission",
    "contenttypes.contenttype",
    "sessions.session",
}
FIELDS_LEFT_OUT = {
    "campaign.campaign": {
        *("invite_token", "join_code", "screen_code", "imported_at", "deleted_at"),
        "serial",  # Its place in this installation's list.
        "version",
    },
    "campaign.seat": {"account"},
}
ID = re.compile("[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}")
# SQLite holds no text to its length, and a campaign must not be lost over a long name.
LENGTH_TOLERANCE = 10
LARGEST_FLOAT = 1e15

Test = Callable[[Any], bool]
Ids = Mapping[str, Collection[str]]  # By the label of their model.


@cache
def exported_models() -> dict[str, type[Model]]:
    """By label, the campaign first."""
    owned = {
        model._meta.label_lower: model
        for model in apps.get_models()
        if any(_names_the_campaign(field) for field in model._meta.concrete_fields)
    }
    kept = {label: owned[label] for label in sorted(owned.keys() - MODELS_LEFT_OUT)}
    return {Campaign._meta.label_lower: Campaign, **kept}


@cache
def columns_of(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    """By attribute name. A row's campaign goes without saying, and a serial id means nothing."""
    left_out = FIELDS_LEFT_OUT.get(model._meta.label_lower, set())
    return {
        field.attname: field
        for field in model._meta.concrete_fields
        if not (
            field.name in left_out or isinstance(field, AutoField) or _names_the_campaign(field)
        )
    }


def rows_of(model: type[Model], campaign: Campaign) -> QuerySet[Any]:
    """In the order that an import must write them, for ties to fall the same way."""
    if model is Campaign:
        return Campaign.objects.filter(pk=campaign.pk)
    rows = model._base_manager.filter(campaign=campaign)
    order = ["seq"] if model is Entry else model._meta.ordering or ["pk"]
    return rows.order_by(*order)


def is_picture(binary_column: str) -> bool:
    """The others hold files as they came, such as an adventure's sounds."""
    return binary_column.endswith("webp")


def _names_the_campaign(field: "Field[Any, Any]") -> bool:
    return field.name == "campaign" and field.related_model is Campaign


def rule_for(field: "models.Field[Any, Any]", ids: Ids) -> tuple[Test, str]:
    """A test, and what to say of a value that fails it."""
    fits, cause = _rule_of_type(field, ids)
    if field.choices:
        allowed = ["", *(value for value, _label in field.flatchoices)]
        allowed = allowed if field.blank else allowed[1:]
        fits, cause = allowed.__contains__, _("It must be: %s.") % ", ".join(map(str, allowed))
    return (lambda value: value is None or fits(value)) if field.null else fits, cause


def is_id(value: object) -> bool:
    return isinstance(value, str) and ID.fullmatch(value) is not None


def is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < LARGEST_FLOAT


def _rule_of_type(field: "models.Field[Any, Any]", ids: Ids) -> tuple[Test, str]:
    match field:
        case models.ForeignKey():
            targets = ids.get(field.target_field.model._meta.label_lower, ())
            cause = _("It names a row that is not in this campaign.")
            return lambda value: isinstance(value, str) and value in targets, cause
        case models.UUIDField():
            return is_id, _("It must be an id.")
        case models.BooleanField():
            return lambda value: isinstance(value, bool), _("It must be true or false.")
        case models.IntegerField():
            numbers = range(0 if "Positive" in field.get_internal_type() else -(2**62), 2**62)
            cause = _("It must be a whole number, within the usual range.")
            return lambda value: type(value) is int and value in numbers, cause
        case models.FloatField():
            return is_number, _("It must be a number, within the usual range.")
        case models.DateTimeField():
            return _is_moment, _("It must be a date and time, with its time zone.")
        case models.CharField() | models.TextField() | models.BinaryField():
            longest = (field.max_length or 2**31) * LENGTH_TOLERANCE
            cause = _("It must be a text, of the usual length.")
            return lambda value: isinstance(value, str) and len(value) <= longest, cause
        case models.JSONField() if field.default is list:
            return lambda value: isinstance(value, list), _("It must be a list.")
        case models.JSONField() if field.default is dict:
            cause = _("It must be a set of fields, between braces.")
            return lambda value: isinstance(value, dict), cause
        case models.JSONField() if field.default is str:
            return _is_text, _("It must be a text.")
        case models.JSONField():
            return lambda value: value is not None, _("This is needed.")
    raise NotImplementedError(f"An archive cannot hold a {type(field).__name__} yet: {field}")


def _is_text(value: object) -> bool:
    """Plain, or one per language."""
    texts = value.values() if isinstance(value, dict) else [value]
    return {type(text) for text in texts} == {str}


def _is_moment(value: object) -> bool:
    try:
        moment = datetime.fromisoformat(value) if isinstance(value, str) else None
    except ValueError:
        return False
    return moment is not None and moment.tzinfo is not None and 1970 <= moment.year < 9999
