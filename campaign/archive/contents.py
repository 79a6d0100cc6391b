"""What an archive holds: each model with a `campaign`, and each field, unless left out here."""

from functools import cache
from typing import Any

from django.apps import apps
from django.db.models import AutoField, Field, Model, QuerySet

from campaign.table.models import Campaign, Entry, Facts

Rows = dict[str, list[Facts]]  # By the label of their model.

MODELS_LEFT_OUT = frozenset(
    {
        "campaign.account",
        "campaign.cogm",
        "campaign.gminvitation",
        "campaign.onetimelink",
        "campaign.seatkey",
        # These wait on a device that holds a token.
        "campaign.claim",
        "campaign.receipt",
        "auth.group",
        "auth.permission",
        "contenttypes.contenttype",
        "sessions.session",
    }
)
FIELDS_LEFT_OUT = {
    "campaign.campaign": {
        *("invite_token", "join_code", "screen_code", "imported_at", "deleted_at"),
        "serial",  # Its place in this installation's list.
        "version",
    },
    "campaign.seat": {"account"},
}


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
    return (
        rows.order_by("seq") if model is Entry else rows.order_by(*model._meta.ordering or ["pk"])
    )


def _names_the_campaign(field: "Field[Any, Any]") -> bool:
    return field.name == "campaign" and field.related_model is Campaign
