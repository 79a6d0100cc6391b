"""A deleted campaign is shut at once, and erased thirty days later."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from math import ceil

from django.db import transaction
from django.db.models import BinaryField, QuerySet
from django.utils import timezone

from campaign.archive.contents import columns_of, exported_models
from campaign.table import broadcast
from campaign.table.limits import write_lock
from campaign.table.models import Campaign, Entry

GRACE = timedelta(days=30)
LONGEST_IMPORT = timedelta(days=1)
# Two values of `deleted_at`: for a campaign that is being imported, and one that is being erased.
UNFINISHED, LONG_AGO = datetime(9000, 1, 1, tzinfo=UTC), datetime(2000, 1, 1, tzinfo=UTC)
ENTRIES_AT_ONCE, PICTURES_AT_ONCE = 200, 10

_free_until = 0.0


def delete_campaign(campaign: Campaign) -> None:
    Campaign.objects.filter(pk=campaign.pk, deleted_at=None).update(deleted_at=timezone.now())
    # Each socket looks for its seat again, finds none, and closes.
    broadcast.announce_change(campaign.pk)


def restore_campaign(campaign: Campaign) -> None:
    Campaign.objects.filter(pk=campaign.pk, deleted_at__gt=LONG_AGO).update(deleted_at=None)


def days_left(deleted_at: datetime) -> int:
    return min(GRACE.days, ceil((deleted_at + GRACE - timezone.now()) / timedelta(days=1)))


def purge_expired() -> None:
    now = timezone.now()
    erase(Campaign.objects.filter(deleted_at__lte=now - GRACE))
    erase(Campaign.objects.filter(deleted_at=UNFINISHED, imported_at__lte=now - LONGEST_IMPORT))


def purge_unfinished() -> None:
    """What is left of imports whose process was killed."""
    erase(Campaign.objects.filter(deleted_at=UNFINISHED))


def erase(campaigns: QuerySet[Campaign]) -> None:
    """A little at a time. If this is cut short, `purge_expired` finishes it."""
    for campaign in campaigns:
        if not campaigns.filter(pk=campaign.pk).update(deleted_at=LONG_AGO):
            continue  # It has just been restored, or its import has just ended.
        for model in exported_models().values():
            has_pictures = any(isinstance(it, BinaryField) for it in columns_of(model).values())
            if has_pictures or model is Entry:
                rows = model._base_manager.filter(campaign=campaign).order_by()
                most = PICTURES_AT_ONCE if has_pictures else ENTRIES_AT_ONCE
                while pks := list(rows.values_list("pk", flat=True)[:most]):
                    with short_transaction():
                        model._base_manager.filter(pk__in=pks).delete()
        with short_transaction():
            campaign.delete()


@contextmanager
def short_transaction() -> Iterator[None]:
    """One of many. The lock then stays free for as long as it was held, for any process to take."""
    global _free_until
    time.sleep(max(0, _free_until - time.monotonic()))
    with write_lock.in_turn(), transaction.atomic():
        began = time.monotonic()
        yield
    ended = time.monotonic()
    _free_until = ended + (ended - began)
