import json
import os
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from uuid import UUID

import pytest

from config.backups import reading
from tests.backups.installations import (
    LATEST,
    Caller,
    browser_at,
    contents,
    run_with,
    seats_of,
    shelved,
    sign_in,
    sql,
    succeeds,
)
from tests.daphne_server import Server
from tests.hosting.visitors import assert_refused


@pytest.fixture(params=["SQLite", "PostgreSQL"])
def anywhere(request, home, model):
    if request.param == "PostgreSQL":
        home.env["DATABASE_URL"] = request.getfixturevalue("postgresql").new_database()
        succeeds(home, "restore", model.backup)
    return home


def rows(backup, table):
    columns = backup.manifest.tables[table].columns
    return [dict(zip(columns, json.loads(line), strict=True)) for line in backup.lines(table)]


def test_every_value_survives_a_trip_through_postgresql(model, elsewhere, postgresql, tmp_path):
    shared = Server(tmp_path / "shared", {"DATABASE_URL": postgresql.new_database()})
    assert "kept" not in succeeds(shared, "restore", model.backup)
    succeeds(shared, "backup", tmp_path / "back")
    succeeds(elsewhere, "restore", tmp_path / "back")
    assert contents(elsewhere.data_folder) == contents(model.folder)


def test_a_backup_taken_in_play_is_of_one_instant(anywhere, ilan, tmp_path):
    """And restoring it undoes what came after, with nobody signed out."""
    anywhere.start()
    with browser_at(anywhere) as http:
        sign_in(http)
        cookies = http.cookies
    campaign = UUID(ilan.reads("table")["campaign"]["id"])
    before = ilan.does("say", text="Before the backup")["seq"]
    done = threading.Event()

    def keep_rolling(name):
        seat, count = Caller(anywhere, seats_of(LATEST)[name]), 0
        while not done.wait(0.02):
            status = seat.tries("roll", once=f"{name}-{count}", expression="1d6").status_code
            assert status in (200, 429)
            count += 1
        return count

    with ThreadPoolExecutor() as pool:
        counts = pool.map(keep_rolling, ["gm", "maelle", "ilan"])
        try:
            succeeds(anywhere, "backup", tmp_path / "file")
        finally:
            done.set()
        assert min(counts) > 0

    with reading.opened(tmp_path / "file") as backup:
        [saved] = [r for r in rows(backup, "campaign_campaign") if UUID(r["id"]) == campaign]
        entries = [r for r in rows(backup, "campaign_entry") if UUID(r["campaign_id"]) == campaign]
        receipts = [r for r in rows(backup, "campaign_receipt") if r["key"] != "before"]
    seqs = {entry["seq"] for entry in entries}
    assert (len(seqs), max(seqs)) == (saved["entry_count"], saved["last_seq"])
    assert len(receipts) == sum(seq > before for seq in seqs) > 0

    gm = Caller(anywhere, seats_of(LATEST)["gm"])
    assert_refused(anywhere.run("restore", str(tmp_path / "file")), "Veillée is running")
    gm.does("say", text="After the backup")
    anywhere.stop()
    said = succeeds(anywhere, "restore", tmp_path / "file")
    [kept] = shelved(anywhere, "before-restore")
    assert str(kept) in said
    with reading.opened(kept) as backup:
        assert "After the backup" in str(rows(backup, "campaign_entry"))

    anywhere.start()
    new = ilan.does("say", text="And on")["entries"]
    assert ilan.reads(f"journal?after={max(seqs)}")["entries"] == new
    with browser_at(anywhere, cookies=cookies) as http:
        assert "And on" in http.get(f"/gm/{campaign}/").text


def test_a_server_on_another_machine_holds_off_a_restore(elsewhere, model, postgresql, tmp_path):
    elsewhere.env["DATABASE_URL"] = url = postgresql.new_database()
    elsewhere.start()
    other = Server(tmp_path / "other", {"DATABASE_URL": url})
    assert_refused(other.run("restore", str(model.backup)), "Veillée is running")


def test_a_backup_goes_through_pipes(home, elsewhere):
    written = run_with(home, "backup", "-")
    assert (written.returncode, written.stderr) == (0, b"")
    assert run_with(elsewhere, "restore", "-", input=written.stdout).returncode == 0
    assert contents(elsewhere.data_folder) == contents(home.data_folder)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_a_damaged_database_is_put_aside_by_a_restore(home, model):
    database = home.data_folder / "veillee.sqlite3"
    database.write_bytes(b"no longer a database" * 100)
    assert_refused(home.run("demo"), "damaged", "veillee restore")
    assert_refused(home.run("backup"), "damaged")
    assert len(shelved(home)) == 1

    succeeds(home, "restore", model.backup)
    assert contents(home.data_folder) == contents(model.folder)
    [aside] = (home.data_folder / "backups").glob("*-before-restore/veillee.sqlite3")
    assert aside.read_bytes().startswith(b"no longer")
    for private in (database, home.data_folder / "secret-key", model.backup):
        assert stat.S_IMODE(private.stat().st_mode) == 0o600


def test_a_backup_replaces_only_its_own_kind(home, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("A year of notes")
    assert_refused(home.run("backup", str(notes)), "already exists", "--force")
    assert notes.read_text() == "A year of notes"
    succeeds(home, "backup", notes, "--force")
    succeeds(home, "backup", notes)

    (home.data_folder / "secret-key").write_text("that of another installation")
    assert_refused(home.run("backup", str(notes)), "already exists")
    database = home.data_folder / "veillee.sqlite3"
    assert_refused(home.run("backup", str(database), "--force"), "cannot take the place")
    assert sql(home.data_folder, "SELECT count(*) FROM campaign_campaign") == [(2,)]


def test_a_folder_gets_a_dated_name_and_a_missing_one_is_refused(home, tmp_path):
    stick = tmp_path / "stick"
    assert_refused(home.run("backup", str(stick / "file")), "Cannot write", str(stick))
    stick.mkdir()
    said = succeeds(home, "backup", stick)
    [file] = stick.iterdir()
    assert file.name.endswith("-manual.veillee-backup")
    assert str(file) in said


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="needs root")
def test_root_leaves_no_files_of_its_own_in_the_servers_folder(elsewhere, model):
    os.chown(elsewhere.data_folder, 10001, 10001)
    assert_refused(elsewhere.run("restore", str(model.backup)), "sudo -u '#10001'")
    assert [path.name for path in elsewhere.data_folder.iterdir()] == ["static"]


def test_a_wrong_data_folder_has_nothing_to_back_up(tmp_path):
    result = Server(tmp_path / "typo").run("backup", str(tmp_path / "file"))
    assert_refused(result, "nothing to back up", "VEILLEE_DATA")
    assert list(tmp_path.iterdir()) == []
