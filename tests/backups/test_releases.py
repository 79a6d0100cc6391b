"""Each folder of releases/ holds what a release left behind. All must open, and play on."""

from uuid import UUID

import pytest

from campaign.table.auth import cookie_name
from config.backups import layout, reading
from tests.backups.installations import (
    EVERY_RELEASE,
    Caller,
    browser_at,
    contents,
    seats_of,
    shelved,
    sign_in,
    sql,
    succeeds,
    unpack,
)
from tests.daphne_server import Server

WITH_BACKUPS = [each for each in EVERY_RELEASE if (each / f"backup{layout.SUFFIX}").exists()]


def named(releases):
    return pytest.mark.parametrize("release", releases, ids=lambda path: path.name)


def play_on(server, release):
    seats = seats_of(release)
    gm, maelle, ilan = (Caller(server, seats[name]) for name in ("gm", "maelle", "ilan"))
    assert "I took the compass" in str(gm.reads("journal"))
    assert "I took the compass" not in str(ilan.reads("journal"))
    last = ilan.reads("table")["seq"]
    assert ilan.does("roll", once="before", expression="1d1+6 # the last roll")["seq"] == last

    campaign = UUID(gm.reads("table")["campaign"]["id"])
    with browser_at(server, cookies={cookie_name(campaign): seats["maelle"]}) as http:
        assert "Maëlle" in http.get(f"/play/{campaign}/").text
        assert http.get(seats["demo_invitation"]).status_code == 200
        assert sign_in(http).is_redirect
        for page in ("", "history", "recap"):
            assert http.get(f"/gm/{campaign}/{page}").status_code == 200
        if "screen" in seats:  # The release that brought the board.
            assert http.get(seats["screen"]).status_code == 200
            view = maelle.reads("table")
            tile = http.get(f"/play/{campaign}/board/tile/{view['map']['picture']['id']}/0/0/0")
            assert tile.headers["Content-Type"] == "image/webp"
            maelle.does("use_door", door=view["sight"]["doors"][0]["id"], is_open=True)
            assert len(maelle.reads("table")["tokens"]) == len(view["tokens"]) + 1

    maelle.does("answer_prompt", prompt=maelle.reads("table")["prompts"][0]["id"])
    gm.does("next_turn", moment=gm.reads("table")["fight"]["moment"])
    assert ilan.does("roll", expression="1d1+2")["entries"][0]["total"] == 3
    assert "Prowler 1" in [each["name"] for each in gm.reads("table")["enemies"] if each["hp"] == 7]


@named(EVERY_RELEASE)
def test_its_database_opens(release, elsewhere):
    unpack(release, elsewhere.data_folder)
    play_on(elsewhere.start(), release)


@named(WITH_BACKUPS)
def test_its_backup_opens(release, elsewhere):
    succeeds(elsewhere, "restore", release / f"backup{layout.SUFFIX}")
    play_on(elsewhere.start(), release)


@pytest.mark.parametrize("command", ["migrate", "demo"])
def test_an_upgrade_first_keeps_the_data_as_it_was(command, elsewhere):
    folder = unpack(EVERY_RELEASE[0], elsewhere.data_folder)
    before, migrations = contents(folder), sql(folder, "SELECT app, name FROM django_migrations")
    succeeds(elsewhere, command)
    assert "campaign_map" in contents(folder).keys() - before.keys()
    succeeds(elsewhere, command)
    [kept] = shelved(elsewhere, "before-upgrade")
    with reading.opened(kept) as backup:
        assert backup.manifest.migrations == sorted(migrations)
        counts = {name: table.rows for name, table in backup.manifest.tables.items()}
    assert counts == {name: len(rows) for name, rows in before.items() if name != "key"}


def test_that_backup_is_upgraded_as_it_is_restored(elsewhere, tmp_path, postgresql):
    old = Server(unpack(EVERY_RELEASE[0], tmp_path / "old"))
    succeeds(old, "migrate")
    elsewhere.env["DATABASE_URL"] = postgresql.new_database()
    succeeds(elsewhere, "restore", *shelved(old, "before-upgrade"))
    play_on(elsewhere.start(), EVERY_RELEASE[0])


def test_a_later_releases_data_is_left_alone_and_can_be_replaced(home, model):
    sql(
        home.data_folder,
        "INSERT INTO django_migrations (app, name, applied) "
        "VALUES ('campaign', '9999_later', '2100-01-01 00:00:00')",
    )
    result = home.run(*home.arguments)
    assert result.returncode == 1
    assert "later version" in result.stderr
    assert str(home.data_folder / "backups") in result.stderr

    succeeds(home, "restore", model.backup)
    assert contents(home.data_folder) == contents(model.folder)
    [aside] = (home.data_folder / "backups").glob("*-before-restore")
    assert ("9999_later",) in sql(aside, "SELECT name FROM django_migrations")
