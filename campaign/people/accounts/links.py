"""The GM's one-time link: it creates the first account, and afterwards signs that account in."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from campaign.people.accounts.models import Account, OneTimeLink
from campaign.table.events import event
from campaign.table.models import digest_of

LIFETIME = timedelta(hours=24)


@transaction.atomic
def issue_gm_link() -> str:
    """The path of a fresh link, which replaces any earlier one."""
    token = secrets.token_urlsafe(24)
    OneTimeLink.objects.all().delete()
    OneTimeLink.objects.create(digest=digest_of(token), expires_at=timezone.now() + LIFETIME)
    return reverse("welcome", args=[token])


def valid_link(token: str) -> QuerySet[OneTimeLink]:
    return OneTimeLink.objects.filter(digest=digest_of(token), expires_at__gt=timezone.now())


def first_account() -> Account | None:
    return Account.objects.order_by("pk").first()


@event
def host_arrived(language: str) -> None:
    """The first account has just been made, in this language."""
