"""Accounts, found by name, and the links that make them."""

from django.contrib.auth.models import AbstractUser
from django.db import models

from campaign.table.models import Campaign, Seat


class Account(AbstractUser):
    """A GM. Players have a seat and no account."""

    language = models.CharField(max_length=10, blank=True)
    # False for someone who was invited to one table only: any owner may do that, not just the host.
    may_own = models.BooleanField(default=True)


class OneTimeLink(models.Model):
    """The hash of the link that `serve` prints."""

    digest = models.CharField(primary_key=True, max_length=64)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"link until {self.expires_at}"


class GmInvitation(models.Model):
    """The hash of a one-time link: to a campaign as its co-GM or, with none, to the server."""

    digest = models.CharField(primary_key=True, max_length=64)
    inviter = models.ForeignKey(Account, models.CASCADE, related_name="+")
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, blank=True, related_name="+")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"invitation until {self.expires_at}"


class CoGm(models.Model):
    """Marks a GM's seat as not the owner's."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="co_gm")

    def __str__(self) -> str:
        return str(self.seat)


def accounts_like(typed: str) -> list[Account]:
    """A name may be typed in any case. Compared here, since SQLite folds no accented letter."""
    name = Account.normalize_username(typed.strip()).casefold()
    return [each for each in Account.objects.order_by("pk") if each.username.casefold() == name]


def account_named(typed: str) -> Account | None:
    """Stored names that differ only by case must each be typed exactly."""
    found, name = accounts_like(typed), Account.normalize_username(typed.strip())
    if len(found) == 1:
        return found[0]
    return next((each for each in found if each.username == name), None)
