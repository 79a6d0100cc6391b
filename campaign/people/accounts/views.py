"""The first link, signing in and out, a GM's password and language."""

from http import HTTPStatus
from typing import Any, cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView, LogoutView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from django.views.i18n import set_language

from campaign.people.accounts.forms import (
    NewAccountForm,
    PasswordChangeForm,
    ReturnForm,
    SignInForm,
)
from campaign.people.accounts.invitations import valid_link
from campaign.people.accounts.models import Account
from campaign.people.accounts.owning import first_account, host_arrived
from campaign.people.accounts.passwords import close_stale_sockets, remember_browser, store_password
from campaign.people.accounts.repeats import form_page, once
from campaign.table import auth
from campaign.table.models import Role


class SignIn(LoginView):
    template_name = "people/accounts/sign_in.html"
    form_class = SignInForm
    redirect_authenticated_user = True

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"visitor": self.request}

    def form_invalid(self, form: Any) -> HttpResponse:
        page = super().form_invalid(form)
        return form.too_soon.mark(page) if form.too_soon else page

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        return _greet(form.get_user(), super().form_valid(form))


class SignOut(LogoutView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        account = signed_in(request) if request.user.is_authenticated else None
        response = super().post(request, *args, **kwargs)
        if account:
            close_stale_sockets(account)
        return response


@once  # First, since the change ends the session from which a repeat comes.
@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def change_password(request: HttpRequest) -> HttpResponse:
    account, typed = signed_in(request), request.POST if request.method == "POST" else None
    form = PasswordChangeForm(typed, account=account, visitor=request)
    if not form.is_valid():
        page = render(request, "people/accounts/password.html", {"form": form})
        return form.too_soon.mark(page) if form.too_soon else page
    account.set_password(form.cleaned_data["password"])
    with transaction.atomic():
        store_password(account)
        update_session_auth_hash(request, account)
    messages.success(request, _("Your password is changed. Your other devices are signed out."))
    return redirect("home")


@form_page
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("home")
    if not valid_link(token).exists():
        return render(request, "people/accounts/spent_link.html", status=HTTPStatus.GONE)
    account = first_account()
    typed = request.POST if request.method == "POST" else None
    form = ReturnForm(typed) if account else NewAccountForm(typed)
    if not form.is_valid():
        return render(request, "people/accounts/welcome.html", {"form": form, "account": account})
    with transaction.atomic():
        spent, _by_model = valid_link(token).delete()
        if not spent:
            return redirect("sign-in")
        if account is None:
            account = Account.objects.create_user(**form.cleaned_data)
            host_arrived(request.LANGUAGE_CODE)
            auth.open_seats().filter(role=Role.GM, account=None).update(account=account)
        elif password := form.cleaned_data["password"]:
            account.set_password(password)
            store_password(account)
    login(request, account)
    return _greet(account, redirect("home"))


@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    if request.user.is_authenticated and language in dict(settings.LANGUAGES):
        Account.objects.filter(pk=request.user.pk).update(language=language)
    return set_language(request)


def signed_in(request: HttpRequest) -> Account:
    return cast(Account, request.user)


def _greet(account: Any, response: HttpResponse) -> HttpResponse:
    """The browser is remembered as theirs, and speaks their language."""
    remember_browser(response, account)
    if account.language:
        name, age = settings.LANGUAGE_COOKIE_NAME, settings.LANGUAGE_COOKIE_AGE
        response.set_cookie(name, account.language, max_age=age, samesite="Lax")
    return response
