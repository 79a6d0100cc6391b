import os
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.archive.exporting import export_campaign, file_name
from campaign.table.models import Campaign
from campaign.table.searching import folded
from config import data_folder, installation

SHORTEST_ID = 8


class Command(BaseCommand):
    help = gettext_noop("Write a whole campaign to one file.")
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "campaign",
            metavar="CAMPAIGN",
            nargs="?",
            help=_("its name, id or table code (not needed if there is only one)"),
        )
        parser.add_argument(
            "file",
            metavar="FILE",
            nargs="?",
            help=_("file or folder to write to (default: a dated file in this folder)"),
        )
        parser.add_argument("--force", action="store_true", help=_("replace the file if it exists"))

    def handle(self, *args: str, **options: Any) -> str:
        with installation.prepared():
            campaigns = list(Campaign.objects.filter(deleted_at=None))
        wanted, file = options["campaign"], options["file"]
        if wanted and not file and not _matching(campaigns, wanted) and _is_a_path(wanted):
            wanted, file = None, wanted
        campaign = _the_one(campaigns, wanted)
        path = Path(file or ".").expanduser()
        try:
            path = path / file_name(campaign) if data_folder.names_a_folder(file or ".") else path
            if path.exists() and not (options["force"] and path.is_file()):
                cause = _("%s already exists. Name another file, or add --force to replace it.")
                raise CommandError(cause % path)
            with data_folder.replacing(path) as output:
                export_campaign(campaign, output)
        except OSError as error:
            cause = _("Cannot write %(file)s: %(cause)s")
            raise CommandError(cause % {"file": path, "cause": error.strerror}) from error
        return _("“%(name)s” was exported to %(file)s") % {"name": campaign.name, "file": path}


def _is_a_path(text: str) -> bool:
    return bool(Path(text).suffix) or "/" in text or os.sep in text or Path(text).is_dir()


def _matching(campaigns: list[Campaign], wanted: str) -> list[Campaign]:
    """A part of a name is enough, unless it is the whole of another."""
    text = folded(wanted).strip()
    exact = [
        each
        for each in campaigns
        if text in (folded(each.name), each.join_code.lower())
        or wanted.endswith(each.invite_path)
        or (len(text) >= SHORTEST_ID and each.pk.hex.startswith(text.replace("-", "")))
    ]
    return exact or [e for e in campaigns if text in folded(e.name) and not _is_a_path(wanted)]


def _the_one(campaigns: list[Campaign], wanted: str | None) -> Campaign:
    if not campaigns:
        raise CommandError(_("This data folder has no campaign to export."))
    found = _matching(campaigns, wanted) if wanted else campaigns
    if len(found) == 1:
        return found[0]
    if found:
        cause = _("There are several campaigns. Give the name or the id of one:")
    else:
        cause = _("No campaign is called “%s”. There are:") % wanted
    lines = (
        f"  {each.pk}  {each.imported_at or each.created_at:%Y-%m-%d}  {each.name}"
        for each in found or campaigns
    )
    raise CommandError("\n".join([cause, *lines]))
