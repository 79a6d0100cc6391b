"""The demo of tests/archive/demo/test_under_way.py, migrated in a database."""

from tests.archive.demo.test_under_way import STORED
from tests.backups.installations import Caller, seats_of, succeeds


def test_its_backup_is_restored_and_plays_on(elsewhere):
    succeeds(elsewhere, "restore", STORED / "backup.veillee-backup")
    gm = Caller(elsewhere.start(), seats_of(STORED)["gm"])
    journal = gm.reads("journal")["entries"]
    gm.does("undo", entry=[each for each in journal if each["kind"] == "scene"][-1]["seq"])
    gm.does("play_step", step="/combat Anguille-lanterne")
    assert gm.reads("table")["enemies"][-1]["hp"] == 12
