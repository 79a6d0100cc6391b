"""Imports and exports, through the GM's page."""

import io
import json
import re
import zipfile
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from campaign.content.models import OwnContent
from campaign.content.shelf import as_written
from campaign.library.checking import check_entry
from campaign.library.editor.reading import Draft
from campaign.library.importers import exporting, limits
from rules.packs import KINDS, CreatureSpec, Pack
from rules.packs.references import references
from tests.cast import soup

ROOT = Path(__file__).resolve().parents[3]
FIXTURE = (ROOT / "tests/library/importers/fixtures/version_1.pack.json").read_bytes()
CORPUS = ROOT.parent / "shared" / "data"
ROW_COUNTS = {
    "foundry/v9-export-common-loot.json": [105],  # Of 107 results, two pairs share a number.
    "foundry/v10-export-judge.json": [6],
    "foundry/v11-pack-city.json": [2],
    "foundry/v12-export-payout.json": [5],
    "foundry/v13-pack-area-type.json": [6],
    "foundry/fr-v11-pack-hors-jeu.json": [9],
    "foundry/fr-v13-pack-baguette.converted.json": [6],
    "foundry/fr-v13-pack-contretemps.converted.json": [6],
    "tables/cairn-npc-tables.md": [20] * 8,
    "tables/fr-objets.md": [9, 20, 20],
    "tables/goods-pipe.csv": [6],
    "tables/injury-head-comma.csv": [3],
}


def send(gm, data, name="a.json", to="act/import_content"):
    return gm.client.post(gm.home + to, {"file": SimpleUploadedFile(name, data)})


def exported(gm, **query):
    return json.loads(gm.get("packs/export", **query))


@pytest.mark.skipif(not CORPUS.is_dir(), reason="The public sample files are absent.")
def test_public_files_are_read_with_all_their_rows(table):
    for name, counts in ROW_COUNTS.items():
        call_command("inspect", CORPUS / name, stdout=(output := io.StringIO()))
        assert [len(each["rows"]) for each in json.loads(output.getvalue())["tables"]] == counts
        assert send(table.gm, (CORPUS / name).read_bytes(), Path(name).name).status_code == 200
    stored = sorted(len(each["rows"]) for each in exported(table.gm)["tables"])
    assert stored == sorted(count for counts in ROW_COUNTS.values() for count in counts)


def test_a_pack_of_version_1_goes_in_and_out_unchanged(table):
    written, other = json.loads(FIXTURE), table.stranger()
    assert send(table.gm, FIXTURE).status_code == 200
    assert exported(table.gm) == written | {"name": table.campaign.name, "version": 2}
    assert send(other, table.gm.get("packs/export", built_in="on").encode()).status_code == 200
    assert exported(other) == exported(table.gm)
    assert "already has all" in send(other, FIXTURE).json()["error"]


def test_a_library_too_large_for_one_import_comes_as_packs_that_import_in_order(table, monkeypatch):
    send(table.gm, FIXTURE)
    whole, other = exported(table.gm), table.stranger()
    most = len(FIXTURE) // 2
    with monkeypatch.context() as patched:
        patched.setattr(limits, "MAX_BYTES", most)
        download = table.gm.client.get(f"{table.gm.home}packs/export")
    assert download["Content-Disposition"].endswith('.packs.zip"')
    archive = zipfile.ZipFile(io.BytesIO(download.content))
    for name in sorted(archive.namelist()):
        assert len(archive.read(name)) <= most
        assert send(other, archive.read(name), name).status_code == 200
    assert exported(other) == whole


def test_a_pack_that_names_what_an_undo_removed_is_not_downloaded(table):
    def save(kind, /, **entry):
        return table.gm.does("save_content", kind=kind, data=json.dumps(entry))

    soaked = save("statuses", key="soaked", name="Soaked")
    save("items", key="bucket", name="Bucket", kind="melee", status="soaked")
    table.gm.does("undo", entry=soaked["seq"])
    answer = table.gm.client.get(f"{table.gm.home}packs/export")
    assert answer.status_code == 409
    assert re.search("Bucket.*soaked", answer.content.decode())


def test_entries_name_only_kinds_that_are_exported_before_theirs():
    pack, order = Pack.model_validate_json(FIXTURE), exporting.IMPORT_ORDER
    named = {(path[0], kind) for path, kind, _key in references(pack)}
    assert named
    assert [(by, kind) for by, kind in named if order.index(kind) >= order.index(by)] == []


def test_packs_are_split_by_rows_too_and_one_entry_too_large_is_named(table, monkeypatch):
    for name in ("Rain", "Wind"):
        table.gm.does("import_content", text="a\nb\nc", name=name)
    monkeypatch.setattr(limits, "MAX_ROWS_IN_ALL", 5)
    with table.reading():
        files = exporting.files_of(exporting.pack_of(""))
    assert [[each["name"] for each in json.loads(it)["tables"]] for it in files] == [
        ["Rain"],
        ["Wind"],
    ]
    monkeypatch.setattr(limits, "MAX_BYTES", 100)
    answer = table.gm.client.get(f"{table.gm.home}packs/export")
    assert answer.status_code == 409
    assert answer.content.decode().startswith("“Rain” is too large for a pack.")


def test_the_preview_says_what_is_replaced_and_changes_nothing(table):
    send(table.gm, FIXTURE)
    before, pack = exported(table.gm), json.loads(FIXTURE)
    pack["statuses"] += [{"key": "burning", "name": "Alight"}, {"key": "x", "name": "<i>Wet"}]
    pack["terrains"][0]["survival"] = 6
    page = soup(send(table.gm, json.dumps(pack).encode(), to="packs/preview").content)
    first = {g["data-fate"]: g.select_one(".entries p").text for g in page.select(".fate")}
    assert first["added"].startswith("<i>Wet")
    assert first["replaces_own"].startswith("Peat bog")
    assert "in place of “Burning”" in first["replaces_built_in"]
    assert exported(table.gm) == before


def test_the_preview_calls_a_spell_a_spell(table):
    page = soup(send(table.gm, b"Name,Kind\nSpark,Spell\n", "a.csv", "packs/preview").content)
    assert page.select_one(".entries p").text.strip() == "Spark · spell"


def test_what_cannot_be_read_is_named_in_the_preview_and_the_journal(table):
    data = b"Nom;PV;FOR;Vitesse\nOurs;9;1;7,5\nLoup;x;1;\n"
    page = soup(send(table.gm, data, "a.csv", "packs/preview").content)
    cause = "“Loup” is left out. Line 3, column PV: It must be a whole number."
    assert [each.text for each in page.select("#left-out li")] == [cause]
    figures = [each.text.replace("\u00a0", " ") for each in page.select(".entries small")[-2:]]
    assert figures == ["9 HP · RES 0 · speed 7.5 m", "STR +1"]
    assert send(table.gm, data, "a.csv").status_code == 200
    assert table.gm.heard == f"Imported into the library: Ours · {cause}"
    table.gm.does("place_creature", key="ours")
    assert table.creature("Ours").speed == 7.5


@pytest.mark.parametrize(
    ("codec", "name"), [("utf-8", "UTF-8"), ("utf-16", "UTF-16"), ("mac_roman", "Mac Roman")]
)
def test_the_preview_shows_the_encoding_and_what_is_hidden(table, codec, name):
    data = "Épée brisée %%maudite%%".encode(codec)
    page = soup(send(table.gm, data, "a.csv", "packs/preview").content)
    assert page.select_one("#import-encoding").text.startswith(f"Read as {name}.")
    cell = page.select("tbody td")[1]
    assert [*cell.stripped_strings] == ["Épée brisée", "For the GM alone", "maudite"]


def test_the_editor_takes_a_speed_with_decimals_and_keeps_a_whole_one_whole():
    for typed, kept in (("7,5", "7.5"), ("12", "12")):
        written = Draft({"name": "Wolf", "speed": typed}, "fr").group(CreatureSpec)
        entry, _mistakes = check_entry("creatures", {"key": "wolf", **written})
        assert json.dumps(as_written(entry)["speed"]) == kept


def test_a_pack_with_one_mistake_is_not_imported_in_part(table):
    pack = json.loads(FIXTURE)
    pack["tables"][0]["rows"][0]["weight"] = 0
    assert send(table.gm, json.dumps(pack).encode()).status_code == 400
    assert not OwnContent.objects.filter(campaign=table.campaign).exists()


def test_a_csv_with_nothing_readable_is_refused_with_every_mistake(table):
    answer = send(table.gm, b"Nom;PV;FOR\n\nLoup;x;+200\n", "a.csv").json()
    assert answer["mistakes"] == [
        "Line 3, column PV: It must be a whole number.",
        "Line 3, column FOR: It must be at most 99.",
    ]
    assert not OwnContent.objects.filter(campaign=table.campaign).exists()


def test_an_unknown_key_is_reported_beside_the_other_mistakes_of_its_entry(table):
    item = {"key": "Whip", "name": "Whip", "kind": "melee", "bonus": "x", "status": "wet"}
    pack = {"format": "veillee-pack", "version": 1, "items": [item]}
    mistakes = send(table.gm, json.dumps(pack).encode()).json()["mistakes"]
    assert [each.split(":")[0] for each in mistakes] == [
        f"items › 1 (Whip) › {field}" for field in ("key", "bonus", "status")
    ]


def test_a_namesake_is_replaced_and_a_circle_through_the_library_is_caught(table):
    table.gm.does("import_content", text="Rain\nSun", name="Météo")
    table.gm.does("import_content", text="[[Road]]\nFog", name="meteo")
    assert [each["name"] for each in exported(table.gm)["tables"]] == ["meteo"]
    assert "circle" in table.gm.is_refused("import_content", text="[[Météo]]", name="Road")


@pytest.mark.parametrize(
    ("language", "names"),
    [("en", ["Marsh wolf", "Harpoon"]), ("fr", ["Loup des marais", "Harpon"])],
)
def test_the_templates_import(table, language, names):
    gm, headers = table.gm, {"Accept-Language": language}
    for kind in ("creatures", "items"):
        data = gm.client.get(f"{gm.home}packs/template/{kind}", headers=headers).content
        assert send(gm, data, "a.csv").status_code == 200
    [wolf], [harpoon] = exported(gm)["creatures"], exported(gm)["items"]
    assert [wolf["name"], harpoon["name"]] == names
    assert (wolf["hp"], wolf["gear"][0]["dice"], harpoon["kind"]) == (9, "1d6", "ranged")


def test_a_player_gets_neither_the_pack_nor_a_preview(table):
    player = table.maelle
    assert player.client.get(f"{player.home}packs/export").status_code == 404
    assert send(player, FIXTURE, to="packs/preview").status_code == 404


def test_the_manual_names_every_list_field_and_effect():
    named = set(re.findall(r"`(\w+)`", (ROOT / "docs/packs.md").read_text(encoding="utf-8")))
    wanted = set(KINDS)
    for model in Pack.model_json_schema()["$defs"].values():
        effect = model["properties"].get("effect", {"const": "key"})
        wanted |= {*model["properties"], *effect.get("enum", [effect.get("const")])}
    assert wanted - named == set()
