from argparse import ArgumentTypeError
from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser
from django.db import connection
from django.utils import translation
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.archive.deleting import purge_expired, purge_unfinished
from campaign.archive.demo import ensure_demo
from campaign.board.maps import uploads
from campaign.people.accounts.invitations import issue_gm_link
from campaign.table.page_files import joined_files
from config import checks, data_folder, installation, public_url, static_files, terminal
from config.backups import automatic
from config.server import daphne
from config.server.banner import banner


def port_number(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 2**16):
        raise ArgumentTypeError(_("a port is a number from 1 to 65535"))
    return int(text)


class Command(BaseCommand):
    help = gettext_noop("Start the server, and print the GM’s link and the players’ address.")
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host", default="0.0.0.0", help=_("address to listen on (default: all of them)")
        )
        parser.add_argument(
            "--port", type=port_number, default=8000, help=_("port to listen on (default: 8000)")
        )
        parser.add_argument(
            "--demo", action="store_true", help=_("add a demo campaign, unless there is one")
        )
        parser.add_argument(
            "--public-url",
            metavar="URL",
            default=settings.PUBLIC_URL,
            help=_("address of the tunnel or proxy (default: VEILLEE_PUBLIC_URL)"),
        )

    def handle(self, *args: str, **options: Any) -> None:
        host, port = options["host"].strip("[]") or "0.0.0.0", options["port"]
        settings.LISTEN_HOST = host
        settings.PUBLIC_URL = public_url.normalise(options["public_url"])
        checks.require_sound_settings()
        daphne.require_free_port(host, port)
        with ExitStack() as until_stopped:
            self.serve(host, port, until_stopped, add_demo=options["demo"])
        connection.close()

    def serve(self, host: str, port: int, until_stopped: ExitStack, *, add_demo: bool) -> None:
        with installation.prepared():
            until_stopped.enter_context(data_folder.served(settings.DATA_DIR))
            installation.note_live_database()
            source = static_files.source_folder()
            collected = static_files.collect(source, settings.STATIC_ROOT, joined_files())
            purge_expired()
            purge_unfinished()
            uploads.clear_away()
            demo = ensure_demo(terminal.language()) if add_demo else None
            gm_path = issue_gm_link()
        welcome = banner(host=host, port=port, gm_path=gm_path, demo=demo)
        for warning in checks.warnings():
            self.stderr.write(warning)
        until_stopped.enter_context(automatic.daily())

        # This thread's connection stays open, idle. Without one, SQLite would fold its log into
        # the database and delete it at the end of each request.
        connection.ensure_connection()

        application: static_files.Application = import_string(settings.ASGI_APPLICATION)
        if not settings.DEBUG:
            application = static_files.with_collected_files(application, collected)
        # Sockets would otherwise inherit the terminal's language.
        with translation.override(settings.LANGUAGE_CODE):
            daphne.run(application, host=host, port=port, on_ready=lambda: self.announce(welcome))

    def announce(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()
