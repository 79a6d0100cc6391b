import json
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.archive.demo import create_demo, issue_demo_tokens
from config import installation, terminal
from config.server.banner import invitation_lines


class Command(BaseCommand):
    help = gettext_noop("Add a fresh demo campaign, and print its invitation and API tokens.")
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help=_("print JSON, for programs"))
        parser.add_argument(
            "--language",
            choices=[code for code, name in settings.LANGUAGES],
            help=_("language of the campaign (default: the terminal’s)"),
        )

    def handle(self, *args: str, **options: Any) -> str:
        with installation.prepared():
            campaign = create_demo(options["language"] or terminal.language())
            gm_token, player_tokens = issue_demo_tokens(campaign)
        if options["json"]:
            invitation = {"invite_path": campaign.invite_path, "join_code": campaign.join_code}
            return json.dumps({**invitation, "gm_token": gm_token, "player_tokens": player_tokens})
        lines = [*invitation_lines(campaign), _("GM’s token: %(token)s") % {"token": gm_token}]
        lines += [_("Player’s token: %(token)s") % {"token": token} for token in player_tokens]
        return "\n".join(lines)
