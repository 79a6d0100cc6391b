"""Files as people keep them, files that are something else, and files that were tampered with."""

import codecs
import json
import struct
import zipfile

from campaign.archive import limits, row_reader
from campaign.models import Creature, Entry
from tests.archive.archives import (
    contents,
    edited,
    exported,
    imported,
    newcomer,
    refusal,
    unzipped,
    upload,
    zipped,
)
from tests.cast import PICTURE, game_state, picture

PORTRAIT = "pictures/portrait-1.webp"
ITEMS = "rows/campaign.item.json"


def resaved(files, save):
    return {p: save(c.decode()) if p.endswith(".json") else c for p, c in files.items()}


def test_a_file_unzipped_saved_and_zipped_again_reads_the_same(archive):
    files = unzipped(archive)
    twins = {f"__MACOSX/Été/._{path}": b"\0\5\26\7" for path in files}
    for variant in (
        {f"Été/{path}": content for path, content in reversed(files.items())} | twins,
        {"a\\b\\" + path.replace("/", "\\"): content for path, content in files.items()},
        resaved(files, lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode()),
        resaved(files, lambda text: json.dumps(json.loads(text), indent=4).encode("utf-16")),
    ):
        assert contents(exported(imported(zipped(variant)))) == contents(archive)


def test_other_files_are_named_for_what_they_are(archive):
    files = unzipped(archive)
    middle = archive.index(ITEMS.encode()) + 200
    locked = bytearray(archive)
    locked[archive.index(b"PK\1\2") + 8] |= 1
    for content, words in (
        (b"", "is empty"),
        (b'{"format": "veillee-pack", "version": 1}', "content pack"),
        ('{"format": "veillee-pack"}'.encode("utf-16"), "content pack"),
        (files["veillee.json"], "only one file of an archive"),
        (b"SQLite format 3\0", "a database"),
        (picture(), "not a zip"),
        (archive[:-300], "cut short"),
        (archive[:middle] + b"?" * 9 + archive[middle + 9 :], f"{ITEMS}. It cannot be unzipped"),
        (bytes(locked), "has a password"),
        (zipped(files, zipfile.ZIP_BZIP2), "unusual compression"),
        (zipped({"word/document.xml": "<w/>"}), "holds no campaign"),
        (zipped({"mine.veillee.zip": archive}), "inside this zip"),
        (zipped({f"{n}/{p}": c for n in "ab" for p, c in files.items()}), "several campaigns"),
        (zipped({p: c for p, c in files.items() if p != ITEMS}), f"{ITEMS}. This file is missing"),
        (zipped(files | {ITEMS: "[\n{},\n{]"}), "not valid JSON at line 3, column 2"),
        (zipped(files | {ITEMS: '["é"]'.encode("cp1252")}), "as UTF-8"),
        (zipped(files | {ITEMS: "[1]"}), "a list of rows"),
        (edited(archive, "veillee", lambda m: m.update(version=2)), "newer version"),
        (edited(archive, "veillee", lambda m: m["schema"].update(combat=999)), "newer version"),
        (edited(archive, "veillee", lambda m: m["schema"].update(board=1)), "newer version"),
        (edited(archive, "veillee", lambda m: m.update(schema=[])), "veillee.json › schema"),
    ):
        assert words in refusal(content)


def test_a_refusal_speaks_french(db):
    client = newcomer()
    client.cookies["django_language"] = "fr"
    assert "Ce fichier n’est pas un zip" in upload(client, b"hello").content.decode()


def announcing(content, path, size):
    """The zip's directory gives the file this size, whatever it holds."""
    changed = bytearray(content)
    struct.pack_into("<I", changed, content.rindex(path.encode()) - 22, size)
    return bytes(changed)


def test_limits(archive, monkeypatch):
    files = unzipped(archive)
    vast = bytearray(picture((8, 8), "WEBP"))
    struct.pack_into("<HH", vast, 26, 9000, 9000)
    for content, words in (
        (announcing(archive, PORTRAIT, 2**31 + 1), "at most 2,048 MB"),
        (announcing(archive, ITEMS, 2**29 + 1), "at most 512 MB of JSON"),
        (announcing(zipped(files | {ITEMS: " " * 10**7}), ITEMS, 9), "cannot be unzipped"),
        (zipped(files | dict.fromkeys(map(str, range(20_000)), ""), 0), "at most 20,000 files"),
        (edited(archive, "campaign", first(entry_count=2_000_001)), "at most 2,000,000 entries"),
        (zipped(files | {ITEMS: "[" * 203 + "]" * 203}), "nested 200 deep"),
        (zipped(files | {PORTRAIT: bytes(vast)}), "more than 64 megapixels"),
    ):
        assert words in refusal(content)
    monkeypatch.setattr(limits, "MAX_VALUES", 100_000)
    for path in (ITEMS, "rows/campaign.entry.json"):
        one_long_row = '[{"a": [' + "[]," * 50_000 + "[]]}]"
        assert "at most 100,000 values" in refusal(zipped(files | {path: one_long_row}))
    monkeypatch.setattr(row_reader, "PIECE", 10_000)
    many_short_rows = "[" + "{}," * 100_000 + "{}]"
    assert "at most 100,000 values" in refusal(zipped(files | {ITEMS: many_short_rows}))
    monkeypatch.setattr(limits, "MAX_TOTAL_MEGAPIXELS", 0.1)
    assert "megapixels in all" in refusal(archive)


def test_pictures_must_be_pictures(archive):
    files = unzipped(archive)
    for content in (b"<svg onload='alert(1)'/>", files[PORTRAIT][:-20], picture()):
        assert "not a whole WebP picture" in refusal(zipped(files | {PORTRAIT: content}))
    outside = edited(archive, "portrait", lambda rows: rows[0].update(webp="../secret-key"))
    assert "../secret-key. This file is missing" in refusal(outside)


def first(**values):
    return lambda rows: rows[0].update(values)


def last(**values):
    return lambda rows: rows[-1].update(values)


def changing(model, row_id, **fields):
    return last(changes=[{"model": f"campaign.{model}", "id": row_id, "fields": fields}])


def test_rows_are_held_to_their_model(archive):
    for name, edit, words in (
        ("creature", first(hp="many"), "creature.json › 1 › hp. It must be a whole number"),
        ("creature", first(hp=2**70), "hp. It must be a whole number"),
        ("creature", first(hp=99), "break a rule of the database"),
        ("creature", first(name=None), "name. It must be a text"),
        ("creature", first(sense="taste"), "It must be: sight, hearing, smell."),
        ("creature", first(created_at="2024-02-30"), "a date and time"),
        ("creature", first(immunities="all"), "It must be a list"),
        ("creature", first(id=[]), "id. It must be an id"),
        ("creature", lambda rows: rows[0].pop("name"), "name. This is needed"),
        ("creature", lambda rows: rows.append(rows[0]), "Another row has this id"),
        ("campaign", first(invite_token="chosen"), "invite_token. There is no such field"),
        ("campaign", first(last_seq=2), "up to number 2, each once"),
        ("campaign", first(entry_count=2), "must have 2 entries"),
        ("campaign", list.clear, "exactly one row"),
        ("seat", last(account_id=1), "account_id. There is no such field"),
        ("seat", last(role="gm"), "one GM"),
        ("entry", last(chain=9999), "no entry 9999"),
        ("entry", last(dice=[7]), "dice. It cannot be read"),
        ("owncontent", lambda rows: rows[0]["data"].update(effects=3), "data › effects. It must"),
        ("owncontent", first(kind="scripts"), "kind. It must be"),
    ):
        assert words in refusal(edited(archive, name, edit))
    accounts = unzipped(
        edited(archive, "veillee", lambda m: m["models"].append("campaign.account"))
    )
    assert "no part of a campaign" in refusal(
        zipped(accounts | {"rows/campaign.account.json": "[]"})
    )


def test_nothing_points_outside_the_campaign(table, archive):
    stranger = table.stranger()
    theirs = str(Creature.objects.filter(campaign=stranger.seat.campaign).first().pk)
    sling, soaked = (
        table.id("Sling"),
        json.loads(unzipped(archive)["rows/campaign.owncontent.json"]),
    )
    outside, no_game = "not in this campaign", "no part of the game"
    for name, edit, words in (
        ("item", first(creature_id=theirs), outside),
        ("item", first(campaign_id=str(stranger.seat.campaign_id)), "no such field"),
        ("creature", first(holder_id=stranger.id), outside),
        ("entry", last(author_id=stranger.id), outside),
        ("entry", last(readers=stranger.id), outside),
        ("entry", changing("creature", theirs, hp=[0, 5]), outside),
        ("entry", changing("item", sling, creature_id=[theirs, None]), outside),
        ("entry", changing("item", sling, creature=[theirs, None]), no_game),
        ("entry", changing("item", sling, campaign_id=[theirs, theirs]), no_game),
        ("entry", changing("Item", sling, quantity=[1, 2]), no_game),
        ("entry", changing("seat", table.ilan.id, role=["gm", "player"]), no_game),
        ("entry", changing("account", "1", password=["", "x"]), no_game),
        ("entry", changing("item", sling, quantity=["x", 1]), "a whole number"),
        ("entry", changing("owncontent", soaked[0]["id"], data=[{}, {}]), "This is needed"),
    ):
        assert words in refusal(edited(archive, name, edit))


def test_an_id_within_json_reaches_no_other_campaign(table, archive):
    stranger = table.stranger()
    theirs = Creature.objects.filter(campaign=stranger.seat.campaign).first()
    stranger.does("set_portrait", creature=str(theirs.pk), picture=PICTURE)
    theirs.refresh_from_db()
    gm = imported(edited(archive, "creature", first(portrait=theirs.portrait)))
    assert gm.client.get(f"{gm.home}portrait/{theirs.portrait}").status_code == 404


def test_what_would_crash_a_page_is_refused_and_leaves_nothing(table, archive):
    before = game_state(table), Entry.objects.count(), Creature.objects.count()
    for name, edit, place in (
        ("entry", first(kind="unheard_of"), "entry.json › 1"),
        ("entry", last(facts={}), "entry.json"),
        ("fight", first(places=[{"what": 1}]), "the GM’s screen"),
        ("prompt", last(step={}), "the GM’s screen"),
        ("creature", first(dose="a lot"), "the GM’s screen"),
    ):
        cause = refusal(edited(archive, name, edit))
        assert place in cause
        assert "could not show it" in cause
    assert (game_state(table), Entry.objects.count(), Creature.objects.count()) == before


def test_a_change_that_outlived_its_field_is_kept_but_not_undone(table, archive):
    gm = imported(edited(archive, "entry", changing("item", table.id("Sling"), weight=[1, 2])))
    assert "earlier version" in gm.is_refused("undo", entry=gm.view["seq"])
