"""Makes a campaign as long as one played for years."""

from uuid import uuid4

from django.db import transaction

from campaign.creatures.sheets.models import Creature
from campaign.table.actions import as_data, perform
from campaign.table.models import Campaign, Receipt, Role


@transaction.atomic
def lengthen(campaign: Campaign, entries: int) -> None:
    """A few things are really played, then all the entries so far are repeated, with receipts."""
    gm = campaign.seats.get(role=Role.GM)
    hero = str(Creature.objects.filter(campaign=campaign, is_enemy=False)[0].pk)
    for audience in ("all", "all", "all", "blind"):
        perform(gm, "roll", as_data({"expression": "2d10 + 3 # the door", "audience": audience}))
        perform(gm, "say", as_data({"text": "The reeds move.", "audience": audience}))
    for way in ("lose", "gain"):
        perform(gm, "adjust_hp", as_data({"creature": hero, "amount": 1, "way": way}))
    repeat_journal(campaign, entries)
    receipts = (Receipt(seat=gm, key=uuid4().hex, answer={}) for _ in range(entries))
    Receipt.objects.bulk_create(receipts)


def repeat_journal(campaign: Campaign, entries: int) -> None:
    played = list(campaign.entries.order_by("seq").values())
    last, missing = played[-1]["seq"], max(0, entries - len(played))
    numbers = range(last + 1, last + missing + 1)
    campaign.entries.bulk_create(
        campaign.entries.model(
            **played[1 + seq % (len(played) - 1)]
            | {"id": None}
            | dict.fromkeys(("seq", "step", "chain", "revised"), seq)
        )
        for seq in numbers
    )
    Campaign.objects.filter(pk=campaign.pk).update(
        last_seq=last + missing, entry_count=len(played) + missing
    )
