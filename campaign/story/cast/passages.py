"""The section of an adventure that a person, or a timed event, belongs to."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.story.adventures.fields import found
from campaign.story.adventures.models import Part
from campaign.story.adventures.names import named
from campaign.table.play import Play
from campaign.table.refusals import RefusalError


def passage_field() -> forms.Field:
    """It takes a section's id or its title."""
    return forms.CharField(label=_("Passage (its title)"), max_length=300, required=False)


def passage_id(play: Play, typed: str) -> str:
    """A replay finds the same one, whatever has become of the text."""
    part = found(Part, typed)
    part_id = play.pinned("passage", str(part.pk) if part else part_titled(typed.strip("[]")))
    if typed and not part_id:
        cause = gettext("No heading of the adventure reads “%s”.") % typed[:60]
        raise RefusalError(cause, field="passage")
    return part_id


def part_titled(title: str) -> str:
    """The id of the section that a link with these words would open, or nothing."""
    target = named(title) if title else None
    return str(target.part.pk) if target and target.part else ""


def title_of(part: Part | None) -> str:
    return (part.title or part.file) if part else ""
