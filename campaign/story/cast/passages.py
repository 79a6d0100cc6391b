"""The section of an adventure that a person, or a timed event, belongs to."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.story.adventures.fields import found
from campaign.story.adventures.models import Part
from campaign.story.adventures.names import named


class PassageField(forms.CharField):
    """It takes a section's id or its title, and gives its id."""

    def __init__(self) -> None:
        super().__init__(label=_("Passage (its title)"), required=False)

    def clean(self, value: Any) -> str:
        text = super().clean(value)
        part = found(Part, text)
        part_id = str(part.pk) if part else part_titled(text.strip("[]"))
        if text and not part_id:
            raise ValidationError(gettext("No heading of the adventure reads “%s”.") % text[:60])
        return part_id


def part_titled(title: str) -> str:
    """The id of the section that a link with these words would open, or nothing."""
    target = named(title) if title else None
    return str(target.part.pk) if target and target.part else ""


def title_of(part: Part | None) -> str:
    return (part.title or part.file) if part else ""
