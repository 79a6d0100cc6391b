"""Who hosts the server, who owns a campaign, and who is its co-GM."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaign.people.accounts.models import Account, CoGm, GmInvitation
from campaign.people.seats.holding import shut_out
from campaign.table.events import event
from campaign.table.models import Campaign, Role, Seat
from campaign.table.refusals import RefusalError
from campaign.table.state import storage

MAX_CAMPAIGNS = 50  # Of an invited GM. The disk is the host's, who has no limit.
MAX_CO_GMS = 10


def first_account() -> Account | None:
    return Account.objects.order_by("pk").first()


@event
def host_arrived(language: str) -> None:
    """The first account has just been made, in this language."""


def is_host(account: Account) -> bool:
    return account == first_account()


def run_by(account: Account) -> QuerySet[Campaign]:
    return Campaign.objects.filter(seats__role=Role.GM, seats__account=account)


def owned_by(account: Account) -> QuerySet[Campaign]:
    return Campaign.objects.filter(seats__role=Role.GM, seats__account=account, seats__co_gm=None)


def require_room_for_a_campaign(account: Account) -> None:
    if not account.may_own:
        raise RefusalError(_("To run campaigns of your own, ask this server’s host to invite you."))
    if owned_by(account).count() >= MAX_CAMPAIGNS and not is_host(account):
        cause = _("An account has at most %d campaigns. Deleted ones count until they are erased.")
        raise RefusalError(cause % MAX_CAMPAIGNS)


def co_gms(campaign: Campaign) -> QuerySet[Seat]:
    return campaign.seats.filter(role=Role.GM, co_gm__isnull=False)


@transaction.atomic
def seat_co_gm(campaign: Campaign, account: Account) -> None:
    Campaign.objects.select_for_update().get(pk=campaign.pk)  # Two may accept at once.
    if run_by(account).filter(pk=campaign.pk).exists():
        return
    if co_gms(campaign).count() >= MAX_CO_GMS:
        raise RefusalError(_("A campaign has at most %d co-GMs.") % MAX_CO_GMS)
    seat = campaign.seats.create(role=Role.GM, account=account, name=account.username[:40])
    CoGm.objects.create(seat=seat)


@transaction.atomic
def unseat_co_gm(seat: Seat) -> None:
    """Every link that they may have seen ends too."""
    with storage.editing(seat.campaign_id):
        shut_out(storage.held_seat(seat))
    GmInvitation.objects.filter(campaign=seat.campaign).delete()
