"""A deleted campaign is shut at once, and erased thirty days later."""

from datetime import datetime, timedelta
from math import ceil

from django.db import transaction
from django.utils import timezone

from campaign.table import broadcast
from campaign.table.models import Campaign

GRACE = timedelta(days=30)


def delete_campaign(campaign: Campaign) -> None:
    Campaign.objects.filter(pk=campaign.pk, deleted_at=None).update(deleted_at=timezone.now())
    # Each socket looks for its seat again, finds none, and closes.
    broadcast.announce_change(campaign.pk)


def restore_campaign(campaign: Campaign) -> None:
    Campaign.objects.filter(pk=campaign.pk).update(deleted_at=None)


def days_left(deleted_at: datetime) -> int:
    return min(GRACE.days, ceil((deleted_at + GRACE - timezone.now()) / timedelta(days=1)))


def purge_expired() -> None:
    for campaign in Campaign.objects.filter(deleted_at__lte=timezone.now() - GRACE):
        with transaction.atomic():
            # First and apart, or Django would load the whole journal to see who wrote it.
            campaign.entries.all().delete()
            campaign.delete()
