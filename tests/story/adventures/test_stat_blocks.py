"""An adventure's stat blocks are its creatures."""

import json
from pathlib import Path

from campaign.content.shelf import entry_of, own_rows
from campaign.creatures.gear.models import Item
from campaign.creatures.sheets.models import Creature
from tests.kits import kit_table
from tests.rules.stat_blocks.blocks import MARKDOWN
from tests.story.adventures.authors import unzipped
from tests.story.playing.column import Column

VALBRUME = (Path(__file__).parent / "valbrume.md").read_text()
MARSH = f"# Marsh\n## Ford\nTwo **bog hounds** wait.\n\n{MARKDOWN}\n## Mill\nIt turns.\n"


def library(column):
    with column.gm.looking():
        return {key: entry_of("creatures", key) for key in own_rows("creatures")}


def test_grishka_fights_with_the_figures_of_the_text(db):
    column = Column(kit_table("fantasy"), VALBRUME, level=3).turns_to("La crypte")
    column.presses("Grishka")
    grishka = Creature.objects.get(name="Grishka")
    assert (grishka.hp, grishka.own_defence, grishka.attacks_per_turn) == (24, 17 - 10 - 2, 2)
    assert (grishka.resistances, grishka.darkvision) == (["poison"], 18)
    serpe = Item.objects.get(creature=grishka)
    assert (serpe.name, serpe.to_hit, serpe.dice) == ("Serpe", 4, "1d6+2")


def test_the_creature_follows_an_edit_and_a_second_import_and_keeps_the_gms_changes(db):
    column = Column(kit_table("fantasy"), MARSH, level=3)
    own = {"key": "bog_hound", "name": "Bog Hound", "emblem": "wolf"}
    own |= library(column)["bog_hound"].model_dump(mode="json", exclude={"emblem"})
    pack = {"format": "veillee-pack", "version": 2, "creatures": [own]}
    column.gm.does("import_content", text=json.dumps(pack))

    column.edits("Actions", "+4 to hit", "+6 to hit")
    hound = library(column)["bog_hound"]
    assert (hound.gear[0].to_hit, hound.hp, hound.emblem) == (6, 19, "wolf")
    column.pastes(MARSH.replace("19 (", "30 ("), adventure=column.adventure)
    assert {key: it.hp for key, it in library(column).items()} == {"bog_hound": 30}


def test_a_renamed_block_leaves_no_entry_behind_and_travels_as_text(db):
    column = Column(kit_table("fantasy"), MARSH, level=3)
    column.edits("Bog Hound", "## Bog Hound", "## Fen Dog")
    assert [*library(column)] == ["fen_dog"]
    assert not any(b"fen_dog" in each for each in unzipped(column.downloads("zip")).values())


def test_a_chip_takes_its_own_adventures_block_before_a_namesake(db):
    first = Column(table := kit_table("fantasy"), MARSH, level=2)
    Column(table, MARSH.replace("Marsh", "Fen").replace("19 (", "30 ("), level=2)
    assert len(library(first)) == 2
    first.turns_to("Ford").presses("bog hounds")
    assert [it.hp for it in Creature.objects.all()] == [19, 19]


def test_a_few_figures_adjust_the_librarys_creature_and_too_few_are_named(db):
    column = Column(kit_table("fantasy"))
    answer = column.pastes(
        "# Den\nWolf: AC 18, HP 40\n\n# Pit\n```statblock\nname: Vex\nhp: 9\n```"
    )
    [wolf] = library(column).values()
    assert (wolf.armour_class, wolf.hp, bool(wolf.gear)) == (18, 40, True)
    assert answer["warnings"] == ["Vex: Its stat block does not give: Armour class."]
