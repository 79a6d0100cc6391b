"""The light that everyone shares, unless the GM has given them their own."""

from typing import cast

from campaign.content.rulebook import rulebook
from campaign.creatures.gear.models import Item
from campaign.table.clock import Clock
from campaign.table.state.remembering import remembered
from rules.durations import is_daytime
from rules.light import Light


def unlit(clock: Clock) -> Light:
    return cast(Light, clock.light or ("bright" if is_daytime(clock.now) else "dim"))


@remembered
def scene_light() -> Light:
    """For whoever has no token. One flame in sight lights everybody."""
    light = unlit(Clock.current()) if rulebook().options.hazards else "bright"
    return "bright" if light == "bright" or any(map(_lights_all, Item.where(lit=True))) else light


def _lights_all(item: Item) -> bool:
    if bearer := item.creature:
        is_apart = bearer.light or bearer.archived or bearer.hidden or bearer.absent
        return item.is_burning and not is_apart
    return item.is_burning and item.pile in Item.SHARED_PILES
