# ruff: noqa: N999 (Django names a command after its module.)
from pathlib import Path
from typing import IO, Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.archive.importing import import_campaign, read_archive
from campaign.archive.views import welcome_back
from campaign.people.accounts.owning import first_account
from campaign.table.refusals import RefusalError
from config import installation
from config.server import memory
from config.server.banner import invitation_lines


class Command(BaseCommand):
    help = gettext_noop("Add a campaign from an exported file.")
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help=_("the .veillee.zip file"))

    def handle(self, *args: str, **options: Any) -> str:
        memory.tune()  # A long journal makes millions of short-lived objects.
        try:
            with _opened(Path(options["file"]).expanduser()) as file:
                archive = read_archive(file)
                with installation.prepared():
                    campaign = import_campaign(archive, first_account())
        except RefusalError as refusal:
            raise CommandError(str(refusal)) from refusal
        done = _("“%s” was imported.") % campaign.name
        return "\n".join([done, welcome_back(), *invitation_lines(campaign)])


def _opened(path: Path) -> IO[bytes]:
    try:
        if path.is_dir():
            raise RefusalError(_("%s is a folder. Zip it, and import the zip.") % path)
        return path.open("rb")
    except OSError as error:
        cause = _("Cannot read %(file)s: %(cause)s")
        raise RefusalError(cause % {"file": path, "cause": error.strerror or error}) from error
