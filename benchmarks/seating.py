"""Fills a server's database with demo tables of six seats: a GM and five players."""

import json
import os
import subprocess
import sys
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

import django

from tests.daphne_server import ROOT, Server

if TYPE_CHECKING:
    from campaign.people.accounts.models import Account
    from campaign.table.models import Campaign


@dataclass(frozen=True)
class Chair:
    home: str
    cookie: str
    token: str


def seat_tables(server: Server, count: int = 1, *, entries: int = 0) -> list[list[Chair]]:
    """The GM's chair comes first. A process of its own does it, with the server's settings."""
    command = [sys.executable, "-m", __name__, str(count), str(entries)]
    tables = json.loads(subprocess.check_output(command, env=server.env, cwd=ROOT))
    return [[Chair(**chair) for chair in table] for table in tables]


def use_database_of(server: Server) -> None:
    os.environ |= server.env
    django.setup()


def chairs_at(campaign: "Campaign", account: "Account") -> list[Chair]:
    from django.conf import settings
    from django.test import Client

    from campaign.archive.demo import issue_demo_tokens
    from campaign.table.auth import cookie_name

    browser = Client()
    browser.force_login(account)
    session = browser.cookies[settings.SESSION_COOKIE_NAME]
    gm_token, tokens = issue_demo_tokens(campaign)
    return [Chair(f"/gm/{campaign.pk}/", f"{session.key}={session.value}", gm_token)] + [
        Chair(f"/play/{campaign.pk}/", f"{cookie_name(campaign.pk)}={token}", token)
        for token in tokens
    ]


def _new_table(entries: int) -> list[Chair]:
    from benchmarks.long_journal import lengthen
    from campaign.archive.demo import create_demo
    from campaign.people.accounts.models import Account
    from campaign.table.actions import as_data, perform
    from campaign.table.models import Role

    account = Account.objects.create_user(f"gm{Account.objects.count()}")
    campaign = create_demo("en", account)
    perform(campaign.seats.get(role=Role.GM), "add_character", as_data({}))
    if entries:
        lengthen(campaign, entries)
    return chairs_at(campaign, account)


if __name__ == "__main__":
    django.setup()
    count, entries = map(int, sys.argv[1:])
    print(json.dumps([[asdict(chair) for chair in _new_table(entries)] for _ in range(count)]))
