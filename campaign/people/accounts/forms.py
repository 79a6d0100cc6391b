"""Names and passwords."""

from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_lazy

from campaign.people.accounts.models import Account, account_named, accounts_like
from campaign.people.accounts.passwords import is_known_browser
from campaign.table.limits import attempts
from campaign.table.refusals import TooSoonError

NAME = gettext_lazy("Your name")


def new_password_field(label: Any, **options: Any) -> forms.CharField:
    options.setdefault("help_text", gettext_lazy("At least 8 characters."))
    return forms.CharField(
        label=label,
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
        **options,
    )


class NewAccountForm(forms.Form):
    username = forms.CharField(
        label=NAME,
        max_length=150,
        widget=forms.TextInput({"autocomplete": "username", "autofocus": True}),
    )
    password = new_password_field(gettext_lazy("Password"))

    def clean_username(self) -> str:
        name: str = Account.normalize_username(self.cleaned_data["username"])
        self.fields["username"].run_validators(name)  # Normalising may lengthen it.
        if accounts_like(name):
            raise forms.ValidationError(name_taken())
        return name


def name_taken() -> str:
    return gettext("Someone has this name here. Choose another, or sign in if it is you.")


class ReturnForm(forms.Form):
    password = new_password_field(
        gettext_lazy("New password, if you have forgotten yours"), required=False, help_text=""
    )


class PasswordTry(forms.Form):
    """Checks a password, unless too many were wrong for this name from this address."""

    too_soon: TooSoonError | None = None

    def __init__(self, *args: Any, visitor: HttpRequest, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.visitor = visitor

    def begin_attempt(self, name: str, account: Account | None) -> attempts.Attempts:
        is_known = account and is_known_browser(self.visitor.COOKIES, account)
        address = attempts.KNOWN_BROWSERS if is_known else attempts.address_of(self.visitor)
        # With the stored hash, so that a reset ends the cool-off, even from another process.
        tries = attempts.at_password(address, f"{name.casefold()} {account and account.password}")
        try:
            tries.begin()
        except TooSoonError as refusal:
            self.too_soon = refusal
            raise forms.ValidationError(str(refusal)) from refusal
        return tries


class SignInForm(PasswordTry, AuthenticationForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = NAME

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            typed = self.cleaned_data["username"]
            account = account_named(typed)
            self.cleaned_data["username"] = account.username if account else typed
            tries = self.begin_attempt(typed, account)
            super().clean()
            tries.forget()
        return self.cleaned_data


class PasswordChangeForm(PasswordTry):
    current = forms.CharField(
        label=gettext_lazy("Current password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}, render_value=True),
    )
    password = new_password_field(gettext_lazy("New password"))

    def __init__(self, *args: Any, account: Account, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.account = account

    def clean_current(self) -> None:
        tries = self.begin_attempt(self.account.username, self.account)
        if not self.account.check_password(self.cleaned_data["current"]):
            raise forms.ValidationError(gettext("This is not your current password."))
        tries.forget()
