"""Form fields that name an adventure or one of its parts."""

from collections.abc import Iterable
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from campaign.story.adventures.models import Adventure, Part
from campaign.table.forms import ActionForm, RowField
from campaign.table.state.rows import Held

Row = TypeVar("Row", bound=Held)


def found(model: type[Row], written_id: object) -> Row | None:
    """By an id that a browser sent, which may be anything."""
    try:
        return model.find(str(written_id or ""))
    except ValueError:
        return None


class PartField(RowField):
    """For the GM. It finds its row directly, however many parts there are."""

    def __init__(self, **options: Any) -> None:
        gone = _("This passage is no longer in the adventure.")
        defaults = {"label": _("Scene"), "gone": gone}
        super().__init__(lambda seat: Part.where() if seat.is_gm else (), **defaults | options)

    def _named(self, ids: Iterable[Any]) -> list[Held]:
        ids = list(ids)
        parts: list[Held] = [part for each in ids if (part := found(Part, each))]
        if len(parts) != len(ids) or not (self.seat and self.seat.is_gm):
            raise ValidationError(self.gone)
        return parts


def adventure_field(**options: Any) -> RowField:
    return RowField(
        lambda seat: Adventure.where() if seat.is_gm else (), label=_("Adventure"), **options
    )


class AdventureForm(ActionForm):
    adventure = adventure_field()
