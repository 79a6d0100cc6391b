"""What the story asks of fights, which are built on it."""

from campaign.table.events import event


@event
def fight_is_on() -> bool:
    raise NotImplementedError
