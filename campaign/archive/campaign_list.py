"""The home page: a GM's list of campaigns, and adding to it."""

from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign.archive import deleting, demo, uploads
from campaign.content.files.errors import UnreadableError
from campaign.content.kits import built_in_kit, preparing, start_with
from campaign.content.options.models import TableOptions
from campaign.library.importers.importing import read_upload, refusal_of_unreadable
from campaign.library.kits.files import apply_kit_file, kit_in
from campaign.library.kits.panels import offers
from campaign.people.accounts import owning
from campaign.people.accounts.passwords import remember_browser
from campaign.people.accounts.repeats import form_page, once
from campaign.people.accounts.views import signed_in
from campaign.people.seats.managing import CampaignNameForm
from campaign.people.seats.views import CodeForm
from campaign.table import auth, broadcast
from campaign.table.forms import field_of
from campaign.table.models import Role
from campaign.table.refusals import RefusalError
from campaign.table.tables import open_table
from rules.cores import CORES
from rules.options import Options
from rules.packs.built_in import FIRST_KIT

FIRST_STEPS = ("import", "write")


class NewCampaignForm(CampaignNameForm):
    kit = field_of(TableOptions, "kit", required=False)
    core = field_of(TableOptions, "core", required=False)


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return campaign_list(request)
    cookies = request.COOKIES.items()
    tokens = [token for name, token in cookies if name.startswith(auth.COOKIE_PREFIX)]
    seats = [auth.seat_of_token(token) for token in tokens]
    tables = [seat.campaign for seat in seats if seat and seat.role == Role.PLAYER]
    return render(request, "people/accounts/front.html", {"form": CodeForm(), "tables": tables})


@login_required
@require_POST
@once
def new_campaign(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(request.POST)
    if not form.is_valid():
        return campaign_list(request, form=form)
    upload = request.FILES.get("kit_file")
    try:
        owning.require_room_for_a_campaign(signed_in(request))
        kit_file = kit_in(read_upload(upload)) if upload else None
    except RefusalError as refusal:
        return refusal.mark(campaign_list(request, form=form, error=str(refusal)))
    except UnreadableError as error:
        cause = str(refusal_of_unreadable(error))
        return campaign_list(request, HTTPStatus.BAD_REQUEST, form=form, kit_error=cause)
    chosen = form.cleaned_data
    with transaction.atomic():
        seat = open_table(name=chosen["name"], account=request.user)
        if kit_file:
            with preparing(seat) as play:
                apply_kit_file(play, kit_file)
        else:
            start_with(seat, built_in_kit(chosen["kit"] or FIRST_KIT, chosen["core"]))
    start = request.POST.get("start")  # What the Adventure tab opens first.
    query = {"start": start} if start in FIRST_STEPS else None
    return redirect(reverse("gm", args=[seat.campaign_id], query=query))


@login_required
@require_POST
@once
def new_demo(request: HttpRequest) -> HttpResponse:
    try:
        owning.require_room_for_a_campaign(signed_in(request))
    except RefusalError as refusal:
        return refusal.mark(campaign_list(request, error=str(refusal)))
    campaign = demo.create_demo(request.LANGUAGE_CODE, signed_in(request))
    return redirect(reverse("gm", args=[campaign.pk], fragment="adventure"))


@login_required
@form_page
def api_token(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Only its hash is stored, so a token is shown once, when it replaces the former one."""
    mine = auth.open_seats().filter(role=Role.GM, account=signed_in(request))
    seat = get_object_or_404(mine, campaign_id=campaign_id)
    token = ""
    if request.method == "POST":
        seat.keys.all().delete()
        token = seat.issue_token()
        broadcast.announce_change(campaign_id)  # Sockets of the former token close now.
    context = {"campaign": seat.campaign, "token": token}
    return render(request, "people/accounts/api_token.html", context)


def campaign_list(request: HttpRequest, status: int = HTTPStatus.OK, **shown: Any) -> HttpResponse:
    deleting.purge_expired()
    account = signed_in(request)
    mine = owning.owned_by(account)
    newest_first = mine.order_by("-serial", Coalesce("imported_at", "created_at").desc())
    context = {
        "campaigns": [each for each in newest_first if not each.deleted_at],
        "deleted": [(c, deleting.days_left(c.deleted_at)) for c in newest_first if c.deleted_at],
        "shared": owning.run_by(account).filter(deleted_at=None).exclude(pk__in=mine),
        "is_host": owning.is_host(account),
        "form": NewCampaignForm(),
        "kits": offers(),
        "cores": list(CORES),
        "chosen_kit": request.POST.get("kit", FIRST_KIT),
        "chosen_core": request.POST.get("core", Options.core),
        "upload_limit": settings.MAX_ARCHIVE_UPLOAD_SIZE,
        "upload_megabytes": settings.MAX_ARCHIVE_UPLOAD_SIZE // 2**20,
    }
    response = render(request, "people/accounts/campaigns.html", context | shown, status=status)
    if account.may_own:
        uploads.allow_large_upload(response)
    remember_browser(response, account)
    return response
