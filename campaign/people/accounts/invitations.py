"""One-time links.

The one that `serve` prints creates the first account, and afterwards signs that account in. An
invitation brings in another GM, or a co-GM for one campaign.
"""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.people.accounts.models import Account, GmInvitation, OneTimeLink
from campaign.people.accounts.owning import seat_co_gm
from campaign.table.models import Campaign, digest_of
from campaign.table.refusals import RefusalError, stale

GM_LINK_LIFETIME = timedelta(hours=24)
LIFETIME = timedelta(days=7)
MAX_WAITING = 20


@transaction.atomic
def issue_gm_link() -> str:
    """The path of a fresh link, which replaces any earlier one."""
    token, end = secrets.token_urlsafe(24), timezone.now() + GM_LINK_LIFETIME
    OneTimeLink.objects.all().delete()
    OneTimeLink.objects.create(digest=digest_of(token), expires_at=end)
    return reverse("welcome", args=[token])


def valid_link(token: str) -> QuerySet[OneTimeLink]:
    return OneTimeLink.objects.filter(digest=digest_of(token), expires_at__gt=timezone.now())


def waiting(campaign: Campaign | None) -> QuerySet[GmInvitation]:
    return GmInvitation.objects.filter(campaign=campaign, expires_at__gt=timezone.now())


def issue(inviter: Account, campaign: Campaign | None) -> str:
    """The link's path. Only its hash is kept."""
    GmInvitation.objects.filter(expires_at__lte=timezone.now()).delete()
    if waiting(campaign).count() >= MAX_WAITING:
        raise RefusalError(_("%d links are waiting already. Cancel them first.") % MAX_WAITING)
    token, end = secrets.token_urlsafe(24), timezone.now() + LIFETIME
    GmInvitation.objects.create(
        digest=digest_of(token), inviter=inviter, campaign=campaign, expires_at=end
    )
    return reverse("gm-invitation", args=[token])


def find(token: str) -> GmInvitation | None:
    valid = GmInvitation.objects.filter(expires_at__gt=timezone.now(), campaign__deleted_at=None)
    return valid.filter(digest=digest_of(token)).first()


@transaction.atomic
def accept(invitation: GmInvitation, account: Account) -> None:
    """An account that is not stored yet is stored only if the link is still good."""
    spent, _by_model = GmInvitation.objects.filter(pk=invitation.pk).delete()
    if not spent:
        raise stale(_("This link has been used, or has expired"))
    account.may_own |= invitation.campaign is None
    account.save(update_fields=["may_own"] if account.pk else None)
    if invitation.campaign:
        seat_co_gm(invitation.campaign, account)
