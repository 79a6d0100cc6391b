"""What the first release stored of a campaign that used everything opens whole, and plays on.

`everything.py` tells what was played. The four forms are a data folder, a backup, an export and a
pack.
"""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.archive.archives import but_for_ids, comes_back, exported, imported, unzipped
from tests.backups.everything import as_read
from tests.backups.installations import Caller, browser_at, seats_of, sign_in, succeeds, unpack
from tests.backups.write_fixture import RELEASES
from tests.board.map_files import RED, is_about, pixels
from tests.cast import soup

RELEASE = RELEASES / "3-everything-in-play"
READ = json.loads((RELEASE / "read.json").read_text())
# They record the installation's own workings, and nothing that was played.
NOT_PLAYED = {"auth_permission", "django_content_type", "django_migrations", "sqlite_sequence"}
# The release's counters of what to draw again, which the campaign's version has replaced.
DROPPED_COLUMNS = {"changed_seq", "moved_seq", "written"}
# Their rows are now of these models, under the same ids. `expect_its_pictures` reads the handout.
MOVED = {"campaign.note": "campaign.part", "campaign.showing": "campaign.page"}
# The demo's scenes are now an adventure, with its foes in its library: see `test_demo_under_way`.
SCENE, DEMO_KEYS = "campaign.scene", "drowned_shores_"


def once_moved(tables):
    """Without the tables of those models, and with the journal naming the new ones."""
    kept = {name: rows for name, rows in tables.items() if not is_moved(name)}
    for row in (row for rows in kept.values() for row in rows if "changes" in row):
        is_text = isinstance(row["changes"], str)
        changes = json.loads(row["changes"]) if is_text else row["changes"]
        changes = [each | {"model": MOVED.get(each["model"], each["model"])} for each in changes]
        if row["kind"] == "demo_opening":  # It made the scenes, and a note in two languages.
            changes = [each for each in changes if each["model"] not in (SCENE, "campaign.part")]
        row["changes"] = json.dumps(changes) if is_text else changes
    return kept


def is_moved(table):
    return table.replace("_", ".").removeprefix("rows/").removesuffix(".json") in (*MOVED, SCENE)


def rows_of(folder):
    with closing(sqlite3.connect(folder / "veillee.sqlite3")) as database:
        database.row_factory = sqlite3.Row
        names = [row[0] for row in database.execute("SELECT tbl_name FROM sqlite_master")]
        return {
            name: [dict(row) for row in database.execute(f"SELECT * FROM {name} ORDER BY 1")]
            for name in sorted({*names} - NOT_PLAYED)
        }


def cut_to(old, new):
    """The new tables, less the columns that the old ones did not have."""
    columns = {
        name: [column for column in rows[0] if column not in DROPPED_COLUMNS]
        for name, rows in old.items()
        if rows
    }
    return {
        name: [
            {column: row[column] for column in columns[name]}
            for row in new[name]
            if not row.get("key", "").startswith(DEMO_KEYS)
        ]
        for name in columns
    }


def with_ids_ranked(tables):
    return json.loads(but_for_ids({"all": json.dumps(tables)})["all"])


def named(rows, name):
    return next(row for row in rows if row["name"] == name)


def play_on(gm, maelle, ilan):
    """Each has `does`, and `reads` for the API's routes."""
    assert "A hidden spore" in str(gm.reads("table")) + str(gm.reads("journal"))
    for secret in ("nosmic", "hidden spore", "unseen", "Tide cough", "Prowler 3", "the compass"):
        assert secret not in str(ilan.reads("table")) + str(ilan.reads("journal"))

    view = maelle.reads("table")
    assert [it["creature"] for it in view["tokens"]] == [named(view["party"], "Maëlle")["id"]]
    maelle.does("use_door", door=view["sight"]["doors"][0]["id"], is_open=True)
    assert len(maelle.reads("table")["tokens"]) == 2

    [save] = ilan.reads("table")["prompts"]
    ilan.does("answer_prompt", prompt=save["id"], faces=[9, 9, 9])
    assert ilan.reads("table")["prompts"] == []
    ilan.does("next_turn", moment=ilan.reads("table")["fight"]["moment"])
    assert gm.reads("table")["fight"]["active_name"] == "Prowler 1"

    undo = next(entry for entry in gm.reads("journal")["entries"] if "undoes" in entry)
    hp = named(gm.reads("table")["party"], "Noé")["hp"]
    gm.does("undo", entry=undo["seq"])
    assert named(gm.reads("table")["party"], "Noé")["hp"] == hp - 4

    assert maelle.does("roll", expression="1d1 + Grit")["entries"][0]["total"] == 1 + 4
    gm.does("draw_table", table="flotsam")
    drawn = ilan.reads("journal")["entries"][-1]["text"]
    assert ("A crate" in drawn, "trapped" in drawn) == (True, False)
    gm.does("place_creature", key="reef_eel")
    assert named(gm.reads("table")["enemies"], "Reef eel")["hp"] == 9


def expect_its_pictures(get, view):
    """`get` fetches an address under the GM's or Maëlle's page."""
    tile = pixels(get(f"board/tile/{view['map']['picture']['id']}/0/0/0"))
    assert is_about(tile.getpixel((tile.width // 4, tile.height // 2)), RED)
    [picture] = soup(get("part/notebook").content).select(".clue img")
    assert pixels(get(picture["src"])).size[0] > 1000


@pytest.mark.parametrize("form", ["data folder", "backup"])
def test_the_installation(form, elsewhere, tmp_path):
    stored = once_moved(rows_of(unpack(RELEASE, tmp_path / "as released")))
    if form == "backup":
        succeeds(elsewhere, "restore", RELEASE / "backup.veillee-backup")
    else:
        unpack(RELEASE, elsewhere.data_folder)
        succeeds(elsewhere, "migrate")
    assert cut_to(stored, once_moved(rows_of(elsewhere.data_folder))) == cut_to(stored, stored)

    server, seats = elsewhere.start(), seats_of(RELEASE)
    people = {name: Caller(server, seats[name]) for name in READ}
    assert as_read(people) == READ
    view = people["maelle"].reads("table")
    with browser_at(server) as http:
        sign_in(http)
        page = f"/gm/{view['campaign']['id']}/watch/{view['seat']['id']}/"
        expect_its_pictures(lambda path: http.get(page + path), view)
    play_on(**people)


def test_the_export(db):
    def rows(archive):
        files = unzipped(archive).items()
        return {path: json.loads(data) for path, data in files if path.startswith("rows/")}

    archive = (RELEASE / "campaign.veillee.zip").read_bytes()
    gm = imported(archive)
    old, new = once_moved(rows(archive)), once_moved(rows(exported(gm)))
    assert len(old) > 30
    assert with_ids_ranked(cut_to(old, new)) == with_ids_ranked(cut_to(old, old))

    maelle, ilan = comes_back(gm, "Maëlle"), comes_back(gm, "Ilan")
    read = as_read({"gm": gm, "maelle": maelle, "ilan": ilan})
    for name, was in READ.items():
        assert read[name]["journal"][: len(was["journal"])] == was["journal"]
        assert read[name]["party"] == was["party"]
    expect_its_pictures(lambda path: maelle.client.get(maelle.home + path), maelle.view)
    play_on(gm, maelle, ilan)


def test_the_pack(table):
    gm, pack = table.gm, (RELEASE / "content.pack.json").read_text("utf-8")
    gm.does("import_content", text=pack)
    assert json.loads(gm.get("packs/export")) == json.loads(pack) | {"version": 2}

    gm.does("place_creature", key="reef_eel")
    eel = table.creature("Reef eel")
    blow = {"attacker": str(eel.pk), "weapon": table.id("Gaff"), "target": table.id("Ilan")}
    gm.does("attack", faces=[9, 8, 1, 1], **blow)
    assert [(it.status, it.turns) for it in table.creature("Ilan").current_afflictions] == [
        ("salted", 2)
    ]
