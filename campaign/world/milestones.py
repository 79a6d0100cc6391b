"""What happens on the road and at night that the story keeps track of."""

from campaign.table.events import event
from campaign.table.play import Play
from rules.packs import Text


@event
def fact_learnt(play: Play, key: str, text: Text) -> None:
    """Something for the GM to remember."""


@event
def milestone_reached(play: Play, milestone: str) -> None:
    """A story's branch may depend on it."""


@event
def night_event_met(play: Play) -> None:
    """The camp has just added one to those that the party has met."""
