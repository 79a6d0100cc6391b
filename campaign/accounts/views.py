"""The pages outside any table: signing in, the list of campaigns, the language."""

from http import HTTPStatus
from typing import Any, cast
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView, LogoutView
from django.db import transaction
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django.views.i18n import set_language

from campaign import demo
from campaign.accounts import owning
from campaign.accounts.forms import NewAccountForm, PasswordChangeForm, ReturnForm, SignInForm
from campaign.accounts.links import first_account, valid_link
from campaign.accounts.models import Account
from campaign.accounts.passwords import close_stale_sockets, store_password
from campaign.archive import deleting, uploads
from campaign.seats.managing import CampaignNameForm
from campaign.seats.views import CodeForm
from campaign.table import doors, hints
from campaign.table.limits.attempts import address_of
from campaign.table.models import Role, Seat
from campaign.table.refusals import RefusalError
from campaign.table.tables import open_table


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm
    redirect_authenticated_user = True

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"address": address_of(self.request)}

    def form_invalid(self, form: Any) -> HttpResponse:
        page = super().form_invalid(form)
        return form.too_soon.mark(page) if form.too_soon else page

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        return _in_language_of(form.get_user(), super().form_valid(form))


class SignOut(LogoutView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        account = signed_in(request) if request.user.is_authenticated else None
        response = super().post(request, *args, **kwargs)
        if account:
            close_stale_sockets(account)
        return response


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def change_password(request: HttpRequest) -> HttpResponse:
    account, typed = signed_in(request), request.POST if request.method == "POST" else None
    form = PasswordChangeForm(typed, account=account, address=address_of(request))
    if not form.is_valid():
        page = render(request, "accounts/password.html", {"form": form})
        return form.too_soon.mark(page) if form.too_soon else page
    account.set_password(form.cleaned_data["password"])
    with transaction.atomic():
        store_password(account)
        update_session_auth_hash(request, account)
    messages.success(request, _("Your password is changed. Your other devices are signed out."))
    return redirect("home")


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return campaign_list(request)
    cookies = request.COOKIES.items()
    tokens = [token for name, token in cookies if name.startswith(doors.COOKIE_PREFIX)]
    seats = [doors.seat_of_token(token) for token in tokens]
    tables = [seat.campaign for seat in seats if seat and seat.role == Role.PLAYER]
    return render(request, "accounts/front.html", {"form": CodeForm(), "tables": tables})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("home")
    if not valid_link(token).exists():
        return render(request, "accounts/spent_link.html", status=HTTPStatus.GONE)
    account = first_account()
    form = (ReturnForm if account else NewAccountForm)(
        request.POST if request.method == "POST" else None
    )
    if not form.is_valid():
        return render(request, "accounts/welcome.html", {"form": form, "account": account})
    with transaction.atomic():
        spent, _by_model = valid_link(token).delete()
        if not spent:
            return redirect("sign-in")
        if account is None:
            account = Account.objects.create_user(**form.cleaned_data)
            demo.translate_unplayed_demo(request.LANGUAGE_CODE)
            Seat.objects.filter(role=Role.GM, account=None).update(account=account)
        elif password := form.cleaned_data["password"]:
            account.set_password(password)
            store_password(account)
    login(request, account)
    return _in_language_of(account, redirect("home"))


@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    if request.user.is_authenticated and language in dict(settings.LANGUAGES):
        Account.objects.filter(pk=request.user.pk).update(language=language)
    return set_language(request)


@login_required
@require_POST
def new_campaign(request: HttpRequest) -> HttpResponse:
    form = CampaignNameForm(request.POST)
    if not form.is_valid():
        return campaign_list(request, form=form)
    try:
        owning.require_room_for_a_campaign(signed_in(request))
    except RefusalError as refusal:
        return refusal.mark(campaign_list(request, form=form, error=str(refusal)))
    seat = open_table(name=form.cleaned_data["name"], account=request.user)
    return redirect("gm", seat.campaign_id)


@login_required
@require_POST
def new_demo(request: HttpRequest) -> HttpResponse:
    try:
        owning.require_room_for_a_campaign(signed_in(request))
    except RefusalError as refusal:
        return refusal.mark(campaign_list(request, error=str(refusal)))
    campaign = demo.create_demo(request.LANGUAGE_CODE, signed_in(request))
    return redirect(reverse("gm", args=[campaign.pk], fragment="story"))


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def api_token(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Only its hash is stored, so a token is shown once, when it replaces the former one."""
    mine = doors.open_seats().filter(role=Role.GM, account=signed_in(request))
    seat = get_object_or_404(mine, campaign_id=campaign_id)
    token = ""
    if request.method == "POST":
        seat.keys.all().delete()
        token = seat.issue_token()
        hints.announce_change(campaign_id)  # Sockets of the former token close now.
    return render(request, "accounts/api_token.html", {"campaign": seat.campaign, "token": token})


def signed_in(request: HttpRequest) -> Account:
    return cast(Account, request.user)


def campaign_list(request: HttpRequest, status: int = HTTPStatus.OK, **shown: Any) -> HttpResponse:
    deleting.purge_expired()
    account = signed_in(request)
    mine = owning.owned_by(account)
    newest_first = mine.order_by(Coalesce("deleted_at", "imported_at", "created_at").desc())
    context = {
        "campaigns": [each for each in newest_first if not each.deleted_at],
        "deleted": [(c, deleting.days_left(c.deleted_at)) for c in newest_first if c.deleted_at],
        "shared": owning.run_by(account).filter(deleted_at=None).exclude(pk__in=mine),
        "is_host": owning.is_host(account),
        "form": CampaignNameForm(),
        "upload_limit": settings.MAX_ARCHIVE_UPLOAD_SIZE,
        "upload_megabytes": settings.MAX_ARCHIVE_UPLOAD_SIZE // 2**20,
    }
    response = render(request, "accounts/campaigns.html", context | shown, status=status)
    if account.may_own:
        uploads.allow_large_upload(response)
    return response


def _in_language_of(account: Any, response: HttpResponse) -> HttpResponse:
    if account.language:
        name, age = settings.LANGUAGE_COOKIE_NAME, settings.LANGUAGE_COOKIE_AGE
        response.set_cookie(name, account.language, max_age=age, samesite="Lax")
    return response
