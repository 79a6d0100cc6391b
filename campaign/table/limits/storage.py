"""The room that a campaign's files may take."""

from functools import cache
from uuid import UUID

from django.apps import apps
from django.db.models import BinaryField, Model, Sum
from django.db.models.functions import Length
from django.utils.translation import gettext as _

from campaign.table.refusals import RefusalError

MEGABYTE = 2**20
MAX_PICTURE_BYTES = 500 * MEGABYTE  # Portraits, and the story's pictures and sounds.
MAX_UNFINISHED_BYTES = 200 * MEGABYTE
# It makes room for itself, by giving up the pictures of removed maps.
COUNTED_APART = "campaign.tile"


def require_room(campaign_id: UUID, coming: int) -> None:
    held = 0
    for model, column in _picture_columns():
        rows = model._base_manager.filter(campaign_id=campaign_id)
        held += rows.aggregate(size=Sum(Length(column), default=0))["size"]
    if held + coming > MAX_PICTURE_BYTES:
        cause = _("This campaign has no room left: its pictures and sounds take %d MB at most.")
        raise RefusalError(cause % (MAX_PICTURE_BYTES // MEGABYTE))


@cache
def _picture_columns() -> list[tuple[type[Model], str]]:
    return [
        (model, field.name)
        for model in apps.get_app_config("campaign").get_models()
        for field in model._meta.concrete_fields
        if isinstance(field, BinaryField) and model._meta.label_lower != COUNTED_APART
    ]
