"""The pages on which GMs are invited, and on which they accept. No GET spends a link."""

from http import HTTPStatus
from uuid import UUID

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.people.accounts import invitations, owning
from campaign.people.accounts.forms import NewAccountForm, name_taken
from campaign.people.accounts.models import Account, GmInvitation
from campaign.people.accounts.repeats import form_page, once
from campaign.people.accounts.views import signed_in
from campaign.people.seats.addresses import origin_for
from campaign.table.models import Campaign, Facts, Role
from campaign.table.refusals import RefusalError


@login_required
@form_page
def other_gms(request: HttpRequest) -> HttpResponse:
    host = signed_in(request)
    if not owning.is_host(host):
        raise Http404
    others = Account.objects.exclude(pk=host.pk).order_by("pk")
    context = {"others": others, **_links(request, None)}
    return render(request, "people/accounts/other_gms.html", context)


@login_required
@form_page
def co_gms(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    account = signed_in(request)
    campaign = get_object_or_404(owning.run_by(account), pk=campaign_id, deleted_at=None)
    owner = campaign.seats.get(role=Role.GM, co_gm=None).account
    context = {"campaign": campaign, "owner": owner, "co_gms": owning.co_gms(campaign)}
    links = _links(request, campaign) if owner == account else {}
    return render(request, "people/accounts/co_gms.html", context | links)


@login_required
@require_POST
@once
def remove_co_gm(request: HttpRequest, campaign_id: UUID, seat_id: UUID) -> HttpResponse:
    """The owner removes any of them, and each may leave."""
    account = signed_in(request)
    campaign = get_object_or_404(owning.run_by(account), pk=campaign_id)
    is_owner = owning.owned_by(account).filter(pk=campaign_id).exists()
    seats = owning.co_gms(campaign).filter(pk=seat_id)
    if seat := (seats if is_owner else seats.filter(account=account)).first():
        owning.unseat_co_gm(seat)
        if not is_owner:
            messages.success(request, _("You have left “%s”.") % campaign.name)
            return redirect("home")
        notice = _(
            "%s is no longer a co-GM. The invitation and the shared screen have new links; "
            "your players stay seated."
        )
        messages.success(request, notice % seat.name)
    return redirect("co-gms", campaign_id)


def _links(request: HttpRequest, campaign: Campaign | None) -> Facts:
    shown: Facts = {"days": invitations.LIFETIME.days}
    if "cancel" in request.POST:
        invitations.waiting(campaign).delete()
    elif request.method == "POST":
        try:
            shown["link"] = origin_for(request) + invitations.issue(signed_in(request), campaign)
        except RefusalError as refusal:
            shown["error"] = str(refusal)
    return shown | {"waiting": invitations.waiting(campaign).count()}


@form_page
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    found = invitations.find(token)
    if found is None:
        spent = "people/accounts/spent_link.html"
        return render(request, spent, {"invited": True}, status=HTTPStatus.GONE)
    is_post, is_known = request.method == "POST", request.user.is_authenticated
    form = None if is_known else NewAccountForm(request.POST if is_post else None)
    # Such as its author, who opens it to see what it looks like.
    needless = is_known and _has_it_already(signed_in(request), found)
    context: Facts = {"invitation": found, "form": form, "needless": needless}
    if is_post and not needless and (form is None or form.is_valid()):
        try:
            return _accept(request, found, form)
        except RefusalError as refusal:
            context["error"] = str(refusal)
        except IntegrityError:  # Someone took the name in the same instant.
            context["error"] = name_taken()
    return render(request, "people/accounts/invitation.html", context)


def _has_it_already(account: Account, found: GmInvitation) -> bool:
    if found.campaign_id is None:
        return account.may_own
    return owning.run_by(account).filter(pk=found.campaign_id).exists()


def _accept(request: HttpRequest, found: GmInvitation, form: NewAccountForm | None) -> HttpResponse:
    if form is None:
        invitations.accept(found, signed_in(request))
    else:
        account = Account(username=form.cleaned_data["username"], may_own=False)
        account.set_password(form.cleaned_data["password"])  # Slow, so before any lock.
        invitations.accept(found, account)
        login(request, account)
    return redirect("gm", found.campaign_id) if found.campaign_id else redirect("home")
