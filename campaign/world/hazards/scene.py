"""The light that everyone shares, unless the GM has given them their own."""

from typing import cast
from uuid import UUID

from django.db.models import Q

from campaign.creatures.sheets.models import Item
from campaign.table.clock import Clock
from rules.durations import is_daytime
from rules.light import Light


def unlit(clock: Clock) -> Light:
    return cast(Light, clock.light or ("bright" if is_daytime(clock.now) else "dim"))


def scene_light(campaign_id: UUID) -> Light:
    """One flame in sight lights everybody."""
    light = unlit(Clock.of(campaign_id))
    if light == "bright":
        return light
    marks = dict.fromkeys(("creature__archived", "creature__hidden", "creature__absent"), False)
    here = Q(creature__light="", **marks) | Q(pile__in=Item.SHARED_PILES)
    flames = Item.objects.filter(here, campaign_id=campaign_id, archived=False, lit=True)
    return "bright" if any(item.is_burning for item in flames) else light
