"""The section of an adventure that a person, or a timed event, belongs to."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.story.adventures.fields import found
from campaign.story.adventures.models import Part
from campaign.table.searching import folded
from campaign.table.state.remembering import remembered


class PassageField(forms.CharField):
    """It takes a section's id or its title, and gives its id."""

    def __init__(self) -> None:
        super().__init__(label=_("Passage (its title)"), required=False)

    def clean(self, value: Any) -> str:
        text = super().clean(value)
        part = found(Part, text)
        part_id = str(part.pk) if part else part_titled(text.strip("[]#"))
        if text and not part_id:
            raise ValidationError(gettext("No heading of the adventure reads “%s”.") % text[:60])
        return part_id


def part_titled(title: str) -> str:
    """Its id, or nothing."""
    return _by_title().get(plain_name(title), "")


@remembered
def _by_title() -> dict[str, str]:
    return {plain_name(each.title): str(each.pk) for each in Part.where()[::-1] if each.title}


def plain_name(name: str) -> str:
    return " ".join(folded(name).split())
