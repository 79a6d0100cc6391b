"""Exporting, importing, deleting and restoring, from the list of campaigns."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from io import BytesIO
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign.archive import deleting
from campaign.archive.campaign_list import campaign_list
from campaign.archive.exporting import export_campaign, file_name
from campaign.archive.importing import import_campaign, read_archive
from campaign.people.accounts import owning
from campaign.people.accounts.repeats import once
from campaign.people.accounts.views import signed_in
from campaign.table.models import Campaign
from campaign.table.refusals import RefusalError

IMPORTING = threading.Lock()  # An import holds its rows and pictures in memory.


@login_required
@require_safe
@never_cache
def export(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    mine = owning.run_by(signed_in(request))
    campaign, output = get_object_or_404(mine, pk=campaign_id, deleted_at=None), BytesIO()
    export_campaign(campaign, output)
    disposition = content_disposition_header(True, file_name(campaign))
    headers = {"Content-Disposition": disposition}
    return HttpResponse(output.getvalue(), content_type="application/zip", headers=headers)


@login_required
@never_cache
@once
def import_archive(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":  # Such as a change of language on the page of a refusal.
        return redirect("home")
    try:
        owning.require_room_for_a_campaign(signed_in(request))
        upload: Any = request.FILES.get("archive")
        if upload is None:
            raise RefusalError(_("Choose the file of an exported campaign."))
        with importing_alone():
            archive = read_archive(upload, within_quota=True)
            campaign = import_campaign(archive, signed_in(request))
    except RefusalError as refusal:
        return campaign_list(request, import_error=str(refusal), status=HTTPStatus.BAD_REQUEST)
    messages.success(request, f"{_('“%s” was imported.') % campaign.name} {welcome_back()}")
    return redirect("home")


@contextmanager
def importing_alone() -> Iterator[None]:
    if not IMPORTING.acquire(blocking=False):
        raise RefusalError(_("Another import is running on this server. Try again in a minute."))
    try:
        yield
    finally:
        IMPORTING.release()


@login_required
@require_POST
def delete(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = _own(request, campaign_id)
    deleting.delete_campaign(campaign)
    notice = _("“%(name)s” was deleted. You can restore it below for %(days)d days.")
    messages.success(request, notice % {"name": campaign.name, "days": deleting.GRACE.days})
    return redirect("home")


@login_required
@require_POST
def restore(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    deleting.purge_expired()
    campaign = _own(request, campaign_id)
    deleting.restore_campaign(campaign)
    messages.success(request, _("“%s” is back, with its invitation and its seats.") % campaign.name)
    return redirect("home")


def welcome_back() -> str:
    return _(
        "Its invitation is new. Returning players open it and tap their character; "
        "you then answer “Same player, new device”."
    )


def _own(request: HttpRequest, campaign_id: UUID) -> Campaign:
    return get_object_or_404(owning.owned_by(signed_in(request)), pk=campaign_id)
