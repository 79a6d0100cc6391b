"""What light needs to know of where creatures stand. The board answers."""

from dataclasses import dataclass

from campaign.creatures.gear.models import Item
from campaign.creatures.sheets.models import Creature
from campaign.table.events import event
from rules.light import Light


@dataclass(frozen=True)
class Bearing:
    """Plain data, so that an attack can keep it for a correction."""

    light: Light
    metres: float | None = None  # None if the seat does not see the target.
    adjacent: bool = False
    walled: bool = False  # With no `metres`, the target is on another map.

    @property
    def in_melee(self) -> bool:
        return self.adjacent and not self.walled


@event
def light_at_token(creature: Creature) -> Light | None:
    """None if it has no token in play."""
    raise NotImplementedError


@event
def lies_on_the_map(item: Item) -> bool:
    raise NotImplementedError


@event
def party_leader() -> Creature | None:
    """The character whose token stands for the party on the shown map."""
    raise NotImplementedError
