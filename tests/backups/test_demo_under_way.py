"""The demo of tests/archive/demo/test_under_way.py, from its data folder and from its backup."""

import pytest

from tests.archive.demo.test_under_way import STORED
from tests.backups.installations import Caller, seats_of, succeeds, unpack


@pytest.mark.parametrize("form", ["data folder", "backup"])
def test_the_installation(form, elsewhere):
    if form == "backup":
        succeeds(elsewhere, "restore", STORED / "backup.veillee-backup")
    else:
        unpack(STORED, elsewhere.data_folder)
        succeeds(elsewhere, "migrate")
    gm = Caller(elsewhere.start(), seats_of(STORED)["gm"])
    journal = gm.reads("journal")["entries"]
    gm.does("undo", entry=[each for each in journal if each["kind"] == "scene"][-1]["seq"])
    gm.does("play_step", step="/combat Anguille-lanterne")
    assert gm.reads("table")["enemies"][-1]["hp"] == 12
