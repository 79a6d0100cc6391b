"""Replacing a password, which signs its account out of every other browser."""

import secrets
from functools import partial

from django.db import transaction

from campaign.accounts.models import Account
from campaign.table import hints
from campaign.table.models import CODE_ALPHABET


def store_password(account: Account) -> None:
    """After `set_password`, which is too slow to run under a lock."""
    account.save(update_fields=["password"])
    close_stale_sockets(account)


def close_stale_sockets(account: Account) -> None:
    """Each looks for its seat again, and closes if its session is over."""
    for campaign_id in account.seats.values_list("campaign", flat=True):
        transaction.on_commit(partial(hints.announce_change, campaign_id), robust=True)


def random_password() -> str:
    """79 bits that can be read aloud."""
    groups = ("".join(secrets.choice(CODE_ALPHABET) for _ in range(4)) for _ in range(4))
    return "-".join(groups).lower()
