"""What a change to the past does to levels, resources and the like, for whoever plays them."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from campaign.creatures.growth.models import Award
from campaign.creatures.resources.models import Resource
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.table.models import Seat
from campaign.table.past.differences import differences_in, moved

FIELDS = {
    "level": _("Level"),
    "levels_due": _("Levels to gain"),
    "experience": _("Experience"),
    "temp_hp": _("Temporary HP"),
    "death_passes": _("Death saves passed"),
    "death_failures": _("Death saves failed"),
}

# By creature and then by field or resource: whose it is, what it is called, and its value.
Figures = dict[tuple[Creature, object], tuple[str, object, int]]


def _figures(seat: Seat) -> Figures:
    figures: Figures = {}
    for each in access.controlled(seat):
        for field, label in FIELDS.items():
            figures[each, field] = each.name, label, getattr(each, field)
        for resource in each.resources:
            figures[each, resource] = each.name, resource.name, resource.left
    return figures


@differences_in(_figures, order=12, covers={Creature: FIELDS, Resource: {"left"}, Award: None})
def _lines(before: Figures, after: Figures) -> Iterator[str]:
    for key, (who, what, value) in after.items():
        if key in before and before[key][2] != value:
            yield moved(f"{who} · {what}", before[key][2], value)
