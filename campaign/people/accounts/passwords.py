"""Replacing a password, which signs other browsers out, and knowing a GM's usual browsers."""

from collections.abc import Mapping

from django.conf import settings
from django.http import HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from campaign.people.accounts.models import Account
from campaign.table import broadcast
from campaign.table.models import random_code

# Set where a GM has signed in. It opens nothing, but wrong passwords from there are counted apart,
# so that strangers cannot make that GM wait.
COOKIE = "known-browser"


def store_password(account: Account) -> None:
    """After `set_password`, which is too slow to run under a lock."""
    account.save(update_fields=["password"])
    close_stale_sockets(account)


def close_stale_sockets(account: Account) -> None:
    """Each looks for its seat again, and closes if its session is over."""
    for campaign_id in account.seats.values_list("campaign", flat=True):
        broadcast.announce_change(campaign_id)


def random_password() -> str:
    """79 bits that can be read aloud."""
    return "-".join(random_code(4) for _ in range(4)).lower()


def remember_browser(response: HttpResponse, account: Account) -> None:
    age = settings.SESSION_COOKIE_AGE
    response.set_cookie(COOKIE, _proof(account), age, httponly=True, samesite="Lax")


def is_known_browser(cookies: Mapping[str, str], account: Account) -> bool:
    return constant_time_compare(cookies.get(COOKIE, ""), _proof(account))


def _proof(account: Account) -> str:
    """Of the password's hash, so that a new password forgets every browser."""
    return salted_hmac(COOKIE, account.password, algorithm="sha256").hexdigest()
