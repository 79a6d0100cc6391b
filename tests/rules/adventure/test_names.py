"""Foes, loot, links, people and random tables."""

import pytest

from rules import adventure
from rules.adventure import Foes, Link, Loot, Table, name_key, singular
from tests.rules.adventure.reading import KNOWN, blocks, phrases

FOES = {
    "Six **wolves** wait here.": [("wolves", 6, "Wolf")],
    "Four Red Fang **bandits** and two thugs.": [("bandits", 4, None), ("thugs", 2, None)],
    "Il y a deux énormes loups gris.": [("loups", 2, "Loup")],
    "**Trois zombies** sortent.": [("zombies", 3, "Zombi")],
    "Un **loup borgne** dort.": [("loup", 1, "Loup")],
    "2 [Imp](https://example.org/imp) hide.": [("Imp", 2, "Imp")],
    "3 [[Wolf|beasts]] howl.": [("Wolf", 3, "Wolf")],
    "A [Glimmer](bestiary/glimmer.md) floats.": [("Glimmer", 1, None)],
    "Two wolves and an imp here.": [("wolves", 2, "Wolf"), ("imp", 1, "Imp")],
    "Five orcs died here. Years ago two wolves came. Ten bandits' heads.": [],
    "Wolf x6": [("Wolf", 6, "Wolf")],
    "- 3x Imp": [("Imp", 3, "Imp")],
    "Wolves (4)": [("Wolves", 4, "Wolf")],
    "1d4+1 wolves come.": [("wolves", 4, "Wolf")],
    "A pair of marsh hags.": [("marsh hags", 2, "Marsh hag")],
    "A wolf attacks at dawn.": [("wolf", 1, "Wolf")],
    "Three murlocs attack the boat.": [("murlocs", 3, None)],
    "Three giant rats nest here.": [("giant rats", 3, None)],
    "> ```encounter\n> creatures:\n>  - 3: Ghoul\n>  - Imp\n> ```": [
        ("Ghoul", 3, None),
        ("Imp", 1, "Imp"),
    ],
    "**Vex** waits.\n\n## Vex\nAC 12\nHP 9": [("Vex", 1, "Vex")],
    "Two dozen imps, then two stone golems attack.": [("imps", 24, "Imp"), ("golems", 2, None)],
    "Two wolves are carved here. Trois zombies gisent au sol. Keep a minimum of two imps.": [],
    "Four **pillars** hold the roof. Quatre **piliers** aussi.": [],
    "Three wolf pelts, two goblin arrows and the bones of two wolves.": [],
    "Two dead wolves. Remove two wolves for a small party. Retirez deux loups.": [],
    "At level 3 wolves are easy. One of the wolves is lame. She howls like a wolf.": [],
    "Two guards chat by the gate. The **wolves** are gone.": [],
}


def test_foes_are_counted_creatures():
    found = {text: [(i.name, i.count, i.known) for i in phrases(text, Foes)] for text in FOES}
    assert found == FOES


LOOT = {
    "The chest holds 1,200 gp, 30sp and 2 torches.": [(1200, "gp"), (30, "sp"), (2, "Torch")],
    "120 po, 1 000 pc et dix pièces d’argent": [(120, "gp"), (1000, "cp"), (10, "sp")],
    "On trouve deux potions de soins.": [(2, "Potion de soins")],
    "She gives them a *potion of healing*.": [(1, "Potion of healing")],
    "90 po et 2 fioles d’huile.": [(90, "gp"), (2, None)],
    "Il a la bague et 12 po. Elle a caché dans sa botte 3 pa.": [(12, "gp"), (3, "sp")],
    "It holds a jade comb and 4 gp.": [(1, None), (4, "gp")],
    "They get 9 gp and 50 XP. He has 2 gp, and a bell rings.": [(9, "gp"), (2, "gp")],
    "2d6 x 10 gold pieces": [(70, "gp")],
    "A room costs 5 gp. La chambre coûte 2 po. Ale is 4 cp per mug.": [],
    "| Item | Price |\n|-|-|\n| 2 torches | 1 gp |": [],
    "Two torches light the hall. She wears 3 gold rings. It is for 4 PCs.": [],
    "He asks 9 gp for it. They must pay 2 gp. Pour 5 po, il parle. Elle vend du vin (2 pa).": [],
    "They are fined 20 gp. Pearls (10 gp each). For 4 PC. Il gagne 100 PE.": [],
    "On trouve 30 PA.": [(30, "sp")],
    "## For sale\n- 2 torches: 1 cp\n\nThe till:\n- 7 sp": [(7, "sp")],
    "Un joueur torche le butin.": [],
}


def test_loot_is_what_can_be_taken():
    assert {t: [(i.count, i.coin or i.known) for i in phrases(t, Loot)] for t in LOOT} == LOOT


@pytest.mark.parametrize(
    ("plural", "one"),
    [
        *(("wolves", "wolf"), ("Harpies", "Harpy"), ("zombies", "zombie"), ("liches", "liche")),
        *(
            ("swarms of rats", "swarm of rats"),
            ("loups-garous", "loup-garou"),
            ("chevaux", "cheval"),
        ),
        *(("araignées géantes", "araignée géante"), ("lizardmen", "lizardman"), ("ours", "ours")),
    ],
)
def test_a_plural_names_the_same_creature(plural, one):
    assert (name_key(plural), singular(plural)) == (name_key(one), one)


def test_a_link_gives_its_target_and_reads_as_its_words():
    text = "[[Inn]] [[npcs/Odo#Past|a monk]] [the pit](The%20pit.md) ![[rain.ogg]] @Actor[Vex]{she}"
    assert [(it.target, it.words, it.embed) for it in phrases(text, Link)] == [
        ("Inn", "Inn", False),
        ("npcs/Odo#Past", "a monk", False),
        ("The pit.md", "the pit", False),
        ("rain.ogg", "rain.ogg", True),
        ("Vex", "she", False),
    ]


TABLES = {
    "| d4 | Omen |\n|-|-|\n| 1-3 | Crows |\n| 4 | Fog |": ["d4"],
    "| | |\n|-|-|\n| **2d6** | **Sky** |\n| 2-7 | Rain |\n| 8+ | Sun |": ["2d6"],
    "## Omens (d2)\n\n| # | Omen |\n|-|-|\n| 1 | Crows |\n| 2 | Fog |": ["d2"],
    "## Rumeurs (1d3)\n\n- Un\n- Deux\n  - vrai\n- Trois": ["1d3"],
    "Roll 1d6:\n\n1-3: Crows\n4-6: Fog": ["1d6"],
    "Roll 1d2\n1. Crows\n1. Fog": ["1d2"],
    "<table><tr><th>d2</th><th>Omen</th></tr>\n<tr><td>1</td><td><p>A</p></td></tr>"
    "<tr><td>2</td><td>B</td></tr></table>": ["d2"],
    "| Level | Damage |\n|-|-|\n| 1-4 | 1d10 |\n| 5-10 | 2d10 |": [],
    "| Range | Penalty |\n|-|-|\n| 1-3 | none |\n| 4-6 | some |": [],
    "They meet 1d3 wolves, which:\n\n- howl\n- circle\n- flee": [],
    "Roll 1d6:\n\n- Crows\n- Fog": [],
}


def test_a_table_is_random_when_a_die_heads_it():
    assert {text: [it.die for it in phrases(text, Table)] for text in TABLES} == TABLES


STAT_BLOCKS = (
    (
        "## Vex\n*Small fiend, evil*\n\n**Armor Class** 13\n\n**Hit Points** 10 (3d4 + 3)\n\n"
        "### Actions\n**Sting.** *Melee Weapon Attack:* +5 to hit. *Hit:* 5 (1d4 + 3) damage."
    ),
    (
        "___\n> ## Vex\n> *Small fiend*\n> - **Armor Class** 13\n> - **Hit Points** 10 (3d4)\n>\n"
        "> ***Charge.*** It deals 1d6 damage more."
    ),
    "{{monster,frame\n## Vex\n**Armor Class** :: 13\n**Hit Points** :: 10 (3d4)\n}}",
    "They are ambushed.\nVex\nHP 10\nAC 13\nBite +4 1d6",
    "#### Vex\n\n4 HP, 8 STR, 12 DEX, 8 WIL, dagger (d6)",
    "- **Vex**: AC 13, HP 10, bite 1d6",
    "## Vex\n| Stat | Value |\n|-|-|\n| AC | 13 |\n| HP | 10 (3d4) |",
    "```statblock\nname: Vex\nhp: 10\n```",
    "**Vex**\nClasse d’armure 13\nPoints de vie 10 (3d4)\nJets de sauvegarde Dex +5",
)


@pytest.mark.parametrize("text", STAT_BLOCKS)
def test_a_stat_block_names_a_creature_and_asks_for_nothing(text):
    found = adventure.survey(adventure.cut(text))
    assert found.creatures == ["Vex"]
    assert [(it.kind, it.phrases) for it in blocks(text) if it.phrases or it.kind == "aloud"] == []


def test_a_survey_lists_strangers_people_and_what_was_not_understood():
    text = (
        "# Inn\nTwo **ghouls**, one **ghoul** and two wolves.\n\n"
        "Uma - innkeeper, forty\n\n- **Hearth**: warm\n\n"
        "# NPCs\n## Odo, the monk\nHe lies.\n## Appearance\nTall (DC 12).\n"
        "# End\n![](https://example.org/a.png)\n\n%% never closed\n# Lost"
    )
    found = adventure.survey(adventure.cut(text), KNOWN)
    assert found.unknown == ["ghoul"]
    assert [(it.name, it.description) for it in found.people] == [
        ("Uma", "innkeeper, forty"),
        ("Odo", "He lies."),
    ]
    assert [(it.section, it.line, it.template[:9]) for it in found.remarks] == [
        (3, 2, "“%(words)"),
        (4, 2, "A picture"),
        (4, 4, "A secret "),
    ]


def test_a_phrase_keeps_its_key_when_the_words_around_it_change():
    (before,) = blocks("DC 12 Stealth, or two wolves. Then DC 12 Stealth.")
    (after,) = blocks("Roll 1d6. A **DC 12 Stealth**, or six wolves come; DC 12 Stealth.")
    keys = adventure.phrase_keys(before)
    assert (len(set(keys)), adventure.phrase_keys(after)[1:]) == (3, keys)


def test_selected_words_are_found_in_the_source():
    text = "The **old\nlock** holds. %%It is rusty.%%"
    (block,) = blocks(text)
    assert text[slice(*adventure.locate(block, "old lock holds"))] == "old\nlock** holds"
    assert text[slice(*adventure.locate(block, "rusty"))] == "rusty"
    assert adventure.locate(block, "key") is None
