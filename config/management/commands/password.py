from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.people.accounts.models import Account, account_named
from campaign.people.accounts.passwords import random_password, store_password
from config import installation


class Command(BaseCommand):
    help = gettext_noop("Give a GM a new password, and print it.")
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help=_("the name that they sign in with"))

    def handle(self, *args: str, **options: Any) -> str:
        password = random_password()
        with installation.prepared():
            account = _named(options["name"])
            account.set_password(password)
            store_password(account)
        done = _("%s is signed out everywhere. Here is their new password:")
        return f"{done % account.username}\n{password}"


def _named(typed: str) -> Account:
    accounts = list(Account.objects.order_by("pk").values_list("username", flat=True))
    if not accounts:
        raise CommandError(_("There is no account yet. “veillee serve” prints a link to make one."))
    if found := account_named(typed):
        return found
    cause = _("No account is named “%(name)s”. The accounts are: %(names)s")
    raise CommandError(cause % {"name": typed, "names": ", ".join(accounts)})
