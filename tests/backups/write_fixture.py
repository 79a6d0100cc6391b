"""`python -m tests.backups.write_fixture NAME` keeps this release's data in `releases/NAME/`.

Once a release is out, its folder is never written again: later releases must open it as it is.
"""

import json
import lzma
import os
import sys
import tempfile
from pathlib import Path

import django
from django.core.management import call_command

RELEASES = Path(__file__).with_name("releases")
KEY = "a-key-for-these-tests-alone-which-signs-nothing-of-worth-0123456789"
PASSWORD = "a long night by the fire"


def main(name):
    with tempfile.TemporaryDirectory() as data:
        for variable in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(variable, None)
        os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
        os.environ |= {"VEILLEE_DATA": data, "VEILLEE_PUBLIC_URL": "http://testserver"}
        Path(data, "secret-key").write_text(KEY)
        django.setup()
        from django.db import connection

        call_command("migrate", verbosity=0)
        folder = RELEASES / name
        folder.mkdir(parents=True, exist_ok=True)
        table, seats = play()
        (folder / "seats.json").write_text(json.dumps(seats, indent=1) + "\n")
        keep_files(table, folder)
        call_command("backup", str(folder / "backup.veillee-backup"), force=True)
        connection.cursor().execute("VACUUM")
        connection.close()
        database = Path(data, "veillee.sqlite3").read_bytes()
        (folder / "veillee.sqlite3.xz").write_bytes(lzma.compress(database))


def keep_files(table, folder):
    from tests.archive.archives import exported
    from tests.backups.everything import as_read

    (folder / "campaign.veillee.zip").write_bytes(exported(table.gm))
    (folder / "content.pack.json").write_bytes(table.gm.get("packs/export").encode())
    people = {name: getattr(table, name) for name in ("gm", "maelle", "ilan")}
    (folder / "read.json").write_text(json.dumps(as_read(people)) + "\n")


def play():
    """The demo, and a second table in mid-fight: Maëlle before a door, a prowler behind it."""
    from campaign.archive.demo import create_demo
    from campaign.models import Map
    from tests.archive.evening import play_an_evening
    from tests.backups.everything import leave_marks, play_a_day
    from tests.board.map_files import halves, in_base64, saved, upload_map, uvtt
    from tests.board.maps import add_token, centre
    from tests.cast import Table

    table = Table()
    account = table.gm.seat.account
    account.set_password(PASSWORD)
    account.save()
    table.gm.client.force_login(account)
    demo = create_demo("fr", account)
    play_a_day(table)
    play_an_evening(table)
    upload_map(table.gm, uvtt(image=in_base64(saved(halves((200, 100))))))
    rooms = Map.objects.get(campaign=table.campaign)
    add_token(table, rooms, "Maëlle", centre(4, 2))
    add_token(table, rooms, "Prowler 1", centre(7, 2))
    table.gm.does("show_map", map=str(rooms.pk))
    leave_marks(table, rooms)
    table.ilan.does("roll", once="before", expression="1d1+6 # the last roll")
    return table, {
        "gm": table.gm.token,
        "maelle": table.maelle.token,
        "ilan": table.ilan.token,
        "screen": table.screen.home,
        "demo_invitation": demo.invite_path,
    }


if __name__ == "__main__":
    main(*sys.argv[1:])
