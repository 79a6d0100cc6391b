"""Stat blocks, from a file to a creature in play."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from campaign.creatures.gear.models import Item
from campaign.creatures.sheets.models import Creature
from campaign.library.importers.adventures.files import File
from campaign.library.importers.bestiaries import read_bestiary
from campaign.library.importers.creature_report import creatures_report
from tests.kits import kit_table
from tests.library.importers.reading import read
from tests.rules.stat_blocks import blocks

SAMPLES = Path(__file__).parents[4] / "shared" / "data" / "statblocks"
HOUND = {
    "name": "Bog Hound",
    "hp": 19,
    "armour_class": 13,
    "speed": 12,
    "modifiers": {"str": 2, "agi": 1, "con": 2, "int": -4, "wil": 1, "cha": -2},
    "attacks": [{"name": "Bite", "to_hit": 4, "damage": "1d8+2"}],
}


def report(text, name="a.md"):
    return creatures_report(read_bestiary([File.of(name, text.encode())]))


def preview(gm, **fields):
    return gm.client.post(f"{gm.home}packs/preview", fields).content.decode().replace("\xa0", " ")


@pytest.mark.parametrize("name", blocks.FILES)
def test_every_layout_gives_the_same_creature(name):
    assert report(blocks.FILES[name], name)["creatures"] == [HOUND]
    found = read(blocks.FILES[name], name)
    assert ("tables" in found, [it["hp"] for it in found["pack"]["creatures"]]) == (False, [19])


def test_the_command_reads_a_folder(tmp_path):
    (tmp_path / "a.md").write_text(blocks.MARKDOWN * 2 + blocks.MARKDOWN.replace("19 (", "20 ("))
    (tmp_path / "b.md").write_text("# About\nHounds.")
    call_command("inspect", "--as", "creatures", str(tmp_path), stdout=(output := io.StringIO()))
    assert json.loads(output.getvalue()) == {
        "kind": "creatures",
        "creatures": [HOUND, HOUND | {"name": "Bog Hound 2", "hp": 20}],
        "remarks": ["No stat block was found in these files, which are left out: b.md."],
    }


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "# Ogre\n6 HP, 1 Armor, STR 16, 8 DEX, 6 WIL, fists (d6+d6) or sling (d4)"),
        ("a.txt", "Ogre : 6 PV, Armure 1, 16 FOR, 8 DEX,\n6 VOL, fists (d6+d6), sling (d4)"),
        ("a.csv", 'Name,HP,Armor,STR,DEX,WIL,Attacks\nOgre,6,1,16,8,6,"fists (d6+d6), sling (d4)"'),
    ],
)
def test_cairns_figures_keep_their_meaning(name, text):
    [ogre] = report(text, name)["creatures"]
    assert (ogre["name"], ogre["hp"], ogre["armour_class"], ogre["speed"]) == (
        "Ogre",
        6,
        None,
        None,
    )
    assert list(ogre["modifiers"].values()) == [3, -1, None, None, -2, None]
    assert [(it["to_hit"], it["damage"]) for it in ogre["attacks"]] == [
        (None, "2d6kh1"),
        (None, "1d4"),
    ]
    assert read(text, name)["pack"]["creatures"][0]["defence"] == 1


@pytest.mark.skipif(not SAMPLES.exists(), reason="The public samples are not beside this clone.")
def test_one_goblin_from_three_public_sources():
    for name in ("5thsrd-goblin.md", "actor-goblin.json", "drs-gobelin.md"):
        [goblin] = report((SAMPLES / name).read_text(), name)["creatures"]
        assert (goblin["hp"], goblin["armour_class"], goblin["speed"]) == (7, 15, 9)
        assert [(it["to_hit"], it["damage"]) for it in goblin["attacks"]] == [(4, "1d6+2")] * 2


def test_a_missing_figure_is_named_and_can_be_typed(db):
    gm, text = kit_table("fantasy").gm, blocks.PDF.replace("Hit Points 19 (3d8 + 6)\n", "")
    assert report(text)["creatures"] == [HOUND | {"hp": None}]
    page = preview(gm, text=text)
    assert ("does not give: HP." in page, 'data-figure="hp"' in page, 'class="main"' in page) == (
        True,
        True,
        False,
    )
    assert "from 1 to 9999" in preview(gm, text=text, figures='{"Bog Hound": {"hp": "many"}}')
    figures = '{"Bog Hound": {"hp": "21"}}'
    assert "21 HP · AC 13" in preview(gm, text=text, figures=figures)
    gm.does("import_content", text=text, figures=figures)
    gm.does("place_creature", key="bog_hound")
    assert Creature.objects.get(name="Bog Hound").hp == 21


def test_on_another_core_the_preview_shows_what_the_figures_become(db):
    page = preview(kit_table("grim").gm, text=blocks.MARKDOWN)
    # A third of 13 − 10 − 1, and a value of 2 + the modifier, from 1 to 5.
    assert all(it in page for it in ("AC 13 → protection 1", "STR 14 → 4", "INT 3 → 1"))
    assert "+4 → STR, advantage" in page  # 2 points more than its ability.


def test_a_zip_is_imported_and_its_creature_has_its_printed_figures(db):
    text = blocks.MARKDOWN.replace("13 (natural armor)", "8").replace(
        "- **Challenge", "- **Damage Resistances** cold, sonic\n- **Challenge"
    )
    text += (
        "\n**Belch (Recharge 6).** *Dexterity Saving Throw:* DC 12. *Failure:* 7 (2d6) Acid damage."
    )
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("beasts/hound.md", text)
        archive.writestr("beasts/ogre.txt", "6 HP, 16 STR, 8 DEX, 6 WIL, club (d10)")
    gm = kit_table("fantasy").gm
    page = preview(gm, file=SimpleUploadedFile("b.zip", data.getvalue()))
    assert "no such damage type or status: sonic." in page
    gm.client.post(
        f"{gm.home}act/import_content", {"file": SimpleUploadedFile("b.zip", data.getvalue())}
    )
    gm.does("place_creature", key="bog_hound")
    hound = Creature.objects.get(name="Bog Hound")
    assert (hound.own_defence, hound.resistances) == (8 - 10 - 1, ["frost"])
    bite, belch = Item.objects.filter(creature=hound).order_by("serial")
    assert (bite.to_hit, bite.dice, bite.whole_damage) == (4, "1d8+2", True)
    assert (belch.saving, belch.difficulty, belch.harm, belch.cost) == ("agi", 12, "2d6", "Belch")
    assert "Ogre" in page


def test_a_table_whose_rows_have_figures_is_still_a_table():
    found = read("1-2 Rain\n3-4 Ogre: 6 HP, 16 STR, 8 DEX, 6 WIL, club (d10)", "a.txt")
    assert [row["weight"] for row in found["tables"][0]["rows"]] == [2, 2]


def test_an_empty_armour_class_in_a_spreadsheet_is_named():
    remarks = report("Name,HP,AC\nRat,2,11\nOwl,3,", "a.csv")["remarks"]
    assert remarks[-1].startswith("“Owl” does not give: Armour class.")
