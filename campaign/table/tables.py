"""Opening a new table."""

from typing import Any

from django.db import transaction

from campaign.table.models import Campaign, Role, Seat, new_join_code


@transaction.atomic
def open_table(*, name: str, account: Any, demo_language: str = "") -> Seat:
    """Make a campaign and return its GM's seat. With no account yet, the first one will get it."""
    campaign = Campaign.objects.create(
        name=name, join_code=new_join_code(), demo_language=demo_language
    )
    return Seat.objects.create(campaign=campaign, role=Role.GM, account=account)
