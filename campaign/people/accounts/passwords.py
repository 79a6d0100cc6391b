"""Replacing a password, which signs its account out of every other browser."""

from campaign.people.accounts.models import Account
from campaign.table import broadcast
from campaign.table.models import random_code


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
