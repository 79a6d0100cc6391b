"""What the story asks of fights, which are built on it."""

from campaign.creatures.sheets.models import Creature
from campaign.table.events import event


@event
def fight_is_on() -> bool:
    raise NotImplementedError


@event
def is_fighting(creature: Creature) -> bool:
    raise NotImplementedError
