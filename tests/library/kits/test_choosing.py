"""A campaign picks a kit, changes it, saves it, and starts another from the file."""

import json
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.models import Campaign, Entry, OwnContent, TableOptions
from rules.adventure.kit_cues import suited_kit
from tests.archive.archives import exported, imported
from tests.cast import Person, game_state, soup
from tests.kits import kit_table
from tests.library.drafts import save

TESTS = Path(__file__).parents[2]
VALBRUME = (TESTS / "story/adventures/valbrume.md").read_text()
VERSION_2 = TESTS / "library/importers/fixtures/version_2.pack.json"
MODULES = {
    *("damage_types", "statuses", "night", "travel", "survival"),
    *("hunger", "thirst", "hazards", "disease", "radiation"),
}


def start(gm, **fields):
    response = gm.client.post("/campaigns/new", {"name": "Second", **fields})
    assert response.status_code == 302
    seat = Campaign.objects.get(name="Second").seats.get()
    return Person(seat, seat.issue_token(), gm.client, "gm")


def library(gm, shelf):
    return [it.text for it in soup(gm.get("part/shelves", shelf=shelf)).select(".listed b")]


def undo_last(table):
    table.gm.does("undo", entry=Entry.objects.filter(campaign=table.campaign).latest("seq").step)


@pytest.mark.parametrize(
    ("chosen", "core", "off", "rulings"),
    [
        ({}, "2d10", set(), ("down", "die", "die", False, True)),
        (
            {"kit": "fantasy", "core": "2d6"},
            "d20",
            {"survival", "radiation"},
            ("saves", "full", "free", True, False),
        ),
        ({"kit": "grim"}, "2d6", {"radiation"}, ("down", "die", "die", False, True)),
        (
            {"kit": "blank", "core": "2d6"},
            "2d6",
            MODULES - {"statuses"},
            ("down", "die", "die", False, True),
        ),
    ],
)
def test_a_new_campaign_has_the_rules_of_its_kit(table, chosen, core, off, rulings):
    gm = start(table.gm, **chosen)
    rules = gm.section("rules")
    assert (rules["core"], {name for name in MODULES if not rules[name]}) == (core, off)
    names = ("at_zero", "rest", "looting", "grouped_turns", "damage_lines")
    assert tuple(rules[name] for name in names) == rulings
    assert gm.journal() == []
    assert not OwnContent.objects.filter(campaign=gm.seat.campaign_id)


def test_a_new_party_is_not_told_that_its_supplies_have_run_out(db):
    table = kit_table("blank")
    table.plays_by(hunger=True)
    table.gm.does("add_character", name="Odon")
    page = soup(table.gm.get())
    assert (page.select("#stocks"), page.select("#supplies .bad")) == ([], [])
    table.gm.does("set_stock", need="hunger", quantity=1)
    table.gm.does("set_stock", need="hunger", quantity=0)
    assert soup(table.gm.get()).select_one("#stocks .bad b").text == "none left"


def test_the_gm_of_a_new_party_that_travels_has_its_stocks_to_fill_in(db):
    table = kit_table("castaways")
    table.gm.does("add_character", name="Odon")
    page = soup(table.gm.get())
    assert [each.text for each in page.select("#stocks [data-edits] b")] == ["0", "0"]
    assert page.select("#stocks .bad") == []


def test_a_change_of_kit_keeps_what_the_sheets_use_and_is_undone(db):
    table = kit_table("fantasy")
    table.seats("Odon", "cleric")
    table.afflict("Odon", "blessed")
    before, odon = game_state(table), table.creature("Odon")
    table.gm.does("change_kit", kit="castaways")
    assert table.gm.heard == "The table now plays by the kit Castaways, on 2d10"
    assert (table.creature("Odon").money, table.creature("Odon").level) == (odon.money, 1)
    kept = {(row.kind, row.key) for row in OwnContent.objects.filter(archived=False)}
    assert {("statuses", "blessed"), ("damage_types", "radiant"), ("coins", "gold")} <= kept
    assert "Goblin" not in library(table.gm, "creatures")
    undo_last(table)
    assert game_state(table) == before
    for kit in ("grim", "castaways", "fantasy"):
        table.gm.does("change_kit", kit=kit)
    assert table.creature("Odon").willpower == odon.willpower == 16
    assert not OwnContent.objects.filter(archived=False)
    assert table.gm.is_refused("change_kit", kit="fantasy").endswith("by this kit.")


def test_rules_saved_as_a_kit_start_another_campaign_or_are_applied(db):
    table = kit_table("fantasy")
    table.gm.does("set_options", rest="die", travel=False)
    table.gm.does("set_thresholds", levels="100; 1,000, 2 500")
    save(table, "creatures", key="bog_hag", name="Bog hag", carries=["healing_potion"])
    saved = table.gm.get("kit.json")
    assert json.loads(saved)["kit"]["levels"] == [100, 1000, 2500]
    other = start(table.gm, kit="grim", kit_file=SimpleUploadedFile("a.json", saved.encode()))
    assert json.loads(other.get("kit.json")) == json.loads(saved) | {"name": "Second"}
    assert {"Bog hag", "Goblin"} <= {*library(other, "creatures")}
    assert OwnContent.objects.filter(campaign=other.seat.campaign_id).count() == 1

    before = game_state(table)
    table.gm.does("import_kit", text=VERSION_2.read_text())
    assert table.gm.heard == "The table now plays by the kit The salt roads, on 2d6"
    assert library(table.gm, "heroes") == ["Carter"]
    undo_last(table)
    assert game_state(table) == before


def test_an_export_keeps_its_kit(db):
    table = kit_table("grim")
    table.gm.does("set_thresholds", levels="7; 20")
    copy = imported(exported(table.gm))
    stored = TableOptions.objects.get(campaign=copy.seat.campaign_id)
    assert (stored.kit, stored.core, stored.levels) == ("grim", "2d6", [7, 20])


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "This file is not a kit."),
        ({"kit": {"base": "space"}}, "kit › base: It must be"),
        ({"kit": {"options": {"core": "d7"}}}, "kit › options: The core must be one of"),
        ({"kit": {"options": {"flying": True}}}, "kit › options › flying: There is no such field"),
        ({"kit": {"levels": [9, 3]}}, "kit › levels: Each level needs more"),
        ({"kit": {}, "items": [{"key": "a"}]}, "items › 1 › name: This is needed"),
    ],
)
def test_a_faulty_kit_makes_no_campaign_and_keeps_what_was_typed(table, fields, cause):
    data = json.dumps({"format": "veillee-pack", "version": 2, **fields}).encode()
    sent = {"name": "Second", "kit": "grim", "kit_file": SimpleUploadedFile("a.json", data)}
    page = soup(table.gm.client.post("/campaigns/new", sent).content)
    assert page.select_one("[role=alert]").text.startswith(cause)
    assert [it["value"] for it in page.select("[name=name], [name=kit][checked]")] == [
        "Second",
        "grim",
    ]
    assert not Campaign.objects.filter(name="Second")


@pytest.mark.parametrize("levels", ["300; 200", "many", "0; 5"])
def test_faulty_thresholds_are_refused(table, levels):
    assert "Give " in table.gm.is_refused("set_thresholds", levels=levels)


def test_a_pack_brings_along_what_it_names_of_another_kit(db):
    table = kit_table("fantasy")
    raider = {"key": "raider", "name": "Raider", "carries": ["machete", "rope"]}
    pack = {"format": "veillee-pack", "version": 1, "creatures": [raider]}
    table.gm.does("import_content", text=json.dumps(pack))
    assert {row.key for row in OwnContent.objects.all()} == {"raider", "machete"}


@pytest.mark.parametrize(
    ("text", "suited"),
    [
        ("The reactor leaks. Roll 2d10 against RES 2.", ("castaways", "")),
        ("Wolf: 6 HP, 12 STR, 8 WIL. Make a WIL save or flee. 20 gp.", ("grim", "")),
        ("On a 10+, you do it. On a 7-9, pick one.", ("blank", "2d6")),
        ("A Spot Hidden roll finds the body: SAN 1/1d4.", ("blank", "d20")),
        ("Ils vont au marché, ça va de soi. Un dragon dort.", None),
    ],
)
def test_a_text_suits_a_kit_by_its_game_terms(text, suited):
    found = suited_kit(text)
    assert (found and (found.kit, found.core)) == suited


def test_a_dropped_adventure_proposes_its_kit_and_is_read_with_it(table):
    def preview(gm, **fields):
        answer = gm.client.post(f"{gm.home}adventure/preview", {"text": VALBRUME, **fields})
        page = soup(answer.json()["html"])
        lacking = [it["value"] for it in page.select("[name=foes]")]
        return page, page.select_one("[name=kit][checked]")["value"], "Gobelin" in lacking

    gm = start(table.gm)
    page, *proposed = preview(gm)
    assert proposed == ["fantasy", False]
    assert [it.text for it in page.select("q")][:2] == ["DD 12", "Classe d’armure 17"]
    assert preview(gm, kit="-")[1:] == ("-", True)
    assert preview(table.gm)[1] == "-"  # Its party has been playing by other rules.
    assert gm.section("rules")["core"] == "2d10"
    gm.does("import_adventure", text=VALBRUME, kit="fantasy")
    assert gm.section("rules")["core"] == "d20"
