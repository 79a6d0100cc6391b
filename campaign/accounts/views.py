"""The pages outside any table: signing in, the list of campaigns, the language."""

from http import HTTPStatus
from typing import Any, cast
from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django.views.i18n import set_language

from campaign import demo
from campaign.accounts.links import first_account, valid_link
from campaign.accounts.models import Account
from campaign.archive import deleting, uploads
from campaign.seats.managing import CampaignNameForm
from campaign.seats.views import CodeForm
from campaign.table import doors, hints
from campaign.table.models import Campaign, Role, Seat
from campaign.table.tables import open_table


class FirstAccountForm(forms.Form):
    username = forms.CharField(
        label=gettext_lazy("Your name"),
        max_length=150,
        widget=forms.TextInput({"autocomplete": "username", "autofocus": True}),
    )
    password = forms.CharField(
        label=gettext_lazy("Password"),
        help_text=gettext_lazy("At least 8 characters."),
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )


class ReturnForm(forms.Form):
    password = forms.CharField(
        label=gettext_lazy("New password, if you have forgotten yours"),
        required=False,
        strip=False,
        validators=[validate_password],
        widget=FirstAccountForm.base_fields["password"].widget,
    )


class SignInForm(AuthenticationForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = FirstAccountForm.base_fields["username"].label


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm
    redirect_authenticated_user = True

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        return _in_language_of(form.get_user(), super().form_valid(form))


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
    form = (ReturnForm if account else FirstAccountForm)(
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
            account.save(update_fields=["password"])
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
    seat = open_table(name=form.cleaned_data["name"], account=request.user)
    return redirect("gm", seat.campaign_id)


@login_required
@require_POST
def new_demo(request: HttpRequest) -> HttpResponse:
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
        hints.announce_entries(campaign_id)  # Sockets of the former token close now.
    return render(request, "accounts/api_token.html", {"campaign": seat.campaign, "token": token})


def signed_in(request: HttpRequest) -> Account:
    return cast(Account, request.user)


def own_campaigns(request: HttpRequest) -> QuerySet[Campaign]:
    return Campaign.objects.filter(seats__role=Role.GM, seats__account=signed_in(request))


def campaign_list(request: HttpRequest, status: int = HTTPStatus.OK, **shown: Any) -> HttpResponse:
    deleting.purge_expired()
    mine = own_campaigns(request)
    newest_first = mine.order_by(Coalesce("deleted_at", "imported_at", "created_at").desc())
    context = {
        "campaigns": [each for each in newest_first if not each.deleted_at],
        "deleted": [(c, deleting.days_left(c.deleted_at)) for c in newest_first if c.deleted_at],
        "form": CampaignNameForm(),
        "upload_limit": settings.MAX_ARCHIVE_UPLOAD_SIZE,
        "upload_megabytes": settings.MAX_ARCHIVE_UPLOAD_SIZE // 2**20,
    }
    response = render(request, "accounts/campaigns.html", context | shown, status=status)
    uploads.allow_large_upload(response)
    return response


def _in_language_of(account: Any, response: HttpResponse) -> HttpResponse:
    if account.language:
        name, age = settings.LANGUAGE_COOKIE_NAME, settings.LANGUAGE_COOKIE_AGE
        response.set_cookie(name, account.language, max_age=age, samesite="Lax")
    return response
