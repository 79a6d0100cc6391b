"""A cookie for the browsers where a GM has signed in, whose wrong passwords are counted apart.

It opens nothing. It only keeps strangers, whatever their addresses, from making that GM wait.
"""

from collections.abc import Mapping

from django.conf import settings
from django.http import HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from campaign.people.accounts.models import Account

COOKIE = "known-browser"


def remember(response: HttpResponse, account: Account) -> None:
    age = settings.SESSION_COOKIE_AGE
    response.set_cookie(COOKIE, _proof(account), age, httponly=True, samesite="Lax")


def is_known(cookies: Mapping[str, str], account: Account) -> bool:
    return constant_time_compare(cookies.get(COOKIE, ""), _proof(account))


def _proof(account: Account) -> str:
    """Of the password's hash, so that a new password forgets every browser."""
    return salted_hmac(COOKIE, account.password, algorithm="sha256").hexdigest()
