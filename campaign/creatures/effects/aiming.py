"""What an effect needs to know of the map. The board answers."""

from typing import NamedTuple, TypedDict

from django.utils.translation import gettext

from campaign.creatures.gear.models import Item
from campaign.creatures.sheets.models import Creature
from campaign.table.events import event
from campaign.table.models import Seat
from campaign.table.refusals import stale


class Aimed(NamedTuple):
    caught: list[Creature]  # Hidden ones too, so no player may read it.
    shown: list[Creature]  # Those that the seat expects to catch.
    obstacle: str  # Why the rules would not let it be laid there.


class Template(TypedDict):
    id: str
    words: str
    creatures: list[Creature]


@event
def aimed_at(seat: Seat, user: Creature, item: Item, point: str) -> Aimed:
    """The item's own area, laid at or towards this point of the shown map."""
    raise NotImplementedError


@event
def can_aim(seat: Seat, user: Creature) -> bool:
    """Whether the seat sees its token on the shown map."""
    raise NotImplementedError


@event
def laid_templates() -> list[Template]:
    """Those on the shown map, the latest first. For the GM."""
    raise NotImplementedError


@event
def out_of_range(seat: Seat, user: Creature, target: Creature, metres: float) -> str:
    """A warning, if the map puts it further than this or behind a wall."""
    raise NotImplementedError


def under_template(template: str) -> list[Creature]:
    if not template:
        return []
    for each in laid_templates.ask():
        if each["id"] == template:
            return [creature for creature in each["creatures"] if is_exposed(creature)]
    raise stale(gettext("This template is no longer on the map."), field="template")


def is_exposed(creature: Creature) -> bool:
    return not (creature.is_out or creature.absent)
