"""Tables as books, notebooks and spreadsheets lay them out."""

import pytest

from campaign.content.files.errors import UnreadableError
from tests.library.importers.reading import even, grid, read, rows, tables

TRADES = even("Cooper", "Drover", "Fuller", "Tanner", "Glazier", "Chandler")
MOODS = [(3, "Furious"), (3, "Sullen"), (4, "Chatty"), (1, "Generous")]
OMENS = [(2, "A comet"), (4, "An owl"), (30, "Nothing")]
WEATHER = grid("d4|Weather", "1-2|Drizzle", "3|Fog", "4|Hail")
SKIES = [(2, "Drizzle"), (1, "Fog"), (1, "Hail")]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("sideways.md", ""),
        (grid("2-4|5-7|8-11|12", "Furious|Sullen|Chatty|Generous"), "a.md"),
        (grid("Roll|2–4|5–7|8–11|12", "Mood|Furious|Sullen|Chatty|Generous"), "a.md"),
        (grid("|2-4|5-7", "Mood|Furious|Sullen", "|8-11|12", "Mood|Chatty|Generous"), "a.md"),
        ("Moods;;;\n2-4;5-7;8-11;12\nFurious;Sullen;Chatty;Generous", "a.csv"),
        ("2-4\t5-7\t8-11\t12\nFurious\tSullen\tChatty\tGenerous", "a.txt"),
    ],
)
def test_ranges_along_a_line(text, name):
    assert rows(text, name) == MOODS


@pytest.mark.parametrize(
    "text",
    [
        grid("2d6|2-4|5-7|8-11|12", "Mood|A|B|C|D"),
        "Roll 2d6 at the quay.\n\n" + grid("2-4|5-7|8-11|12", "A|B|C|D"),
    ],
)
def test_a_die_named_beside_or_above_gives_its_odds(text):
    assert rows(text) == [(1 + 2 + 3, "A"), (4 + 5 + 6, "B"), (5 + 4 + 3 + 2, "C"), (1, "D")]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("two-halves.md", ""),
        (grid("d6|Trade||", "1|Cooper|2|Drover", "3|Fuller|4|Tanner", "5|Glazier|6|Chandler"), ""),
        (grid("d6|Job||||", "1|Cooper|3|Fuller|5|Glazier", "2|Drover|4|Tanner|6|Chandler"), ""),
        (grid("|", "1. Cooper|4. Tanner", "2. Drover|5. Glazier", "3. Fuller|6. Chandler"), ""),
        ("d6,Job,,,\n1,Cooper,,5,Glazier\n2,Drover,,6,Chandler\n3,Fuller\n4,Tanner", "a.csv"),
        ("1,Cooper,2,Drover\n3,Fuller,4,Tanner\n5,Glazier,6,Chandler", "a.csv"),
        ("1 Cooper 4 Tanner\n2 Drover 5 Glazier\n3 Fuller 6 Chandler", "a.txt"),
    ],
)
def test_a_table_folded_side_by_side(text, name):
    assert rows(text, name) == TRADES


def test_a_column_of_counts_is_no_second_half():
    text = grid("d2|Encounter|Number|Mood", "1|Rats|3|Shy", "2|Bats|4|Bold")
    assert rows(text) == even("Rats — Number: 3 — Mood: Shy", "Bats — Number: 4 — Mood: Bold")


@pytest.mark.parametrize(
    "text",
    [
        "two-digit-dice.md",
        grid("`dice: 1d6;1d6`|Omen", "1;1-2|A comet", "1;3+|An owl", "2-6;1-6|Nothing"),
        grid("d6, d6|Omen", "1, 1-2|A comet", "1, 3-6|An owl", "2-6, 1-6|Nothing"),
        grid("d6|d6|Omen", "1|1-2|A comet", "|3-6|An owl", "2-6|1-6|Nothing"),
    ],
)
def test_dice_that_are_read_apart_multiply(text):
    assert (rows(text), read(text)["remarks"]) == (OMENS, [])


def test_one_die_down_and_one_across():
    text = grid("d4/d6|1-2|3-6", "1|A|B", "2-4|C|D")
    assert rows(text) == [(2, "A"), (4, "B"), (6, "C"), (12, "D")]


def test_each_column_is_drawn_apart_where_the_text_says_so():
    assert tables("each-column.md") == {
        "Ruins": even("Was a: [[Ruins · Was a]] — Ruined by: [[Ruins · Ruined by]]"),
        "Ruins · Was a": even("Granary", "Chapel", "Tollhouse", "Forge"),
        "Ruins · Ruined by": even("Flood", "Fire", "Plague", "Siege"),
    }
    french = "Lancez un dé par colonne;;\nd2;Lieu;Fléau\n1;Moulin;Crue\n2;Tour;"
    assert list(tables(french, "a.csv").values())[1:] == [even("Moulin", "Tour"), even("Crue")]


@pytest.mark.parametrize(
    ("header", "text"),
    [
        ("Was a|Ruined by", "Was a: A — Ruined by: B"),
        ("A|B", "A: A — B: B"),
        ("Name|Description", "A — B"),
        ("Name|Quirk", "A — Quirk: B"),
        ("Gem|Value", "A — Value: B"),
    ],
)
def test_other_columns_keep_their_names(header, text):
    assert rows(grid(f"d1|{header}", "1|A|B")) == even(text)


@pytest.mark.parametrize(
    "text",
    [
        WEATHER.replace("|3|", "\n|3|"),
        WEATHER.replace("|-|-|\n", ""),
        WEATHER.replace("|-|-|", "|---|"),
        WEATHER.replace("|-|-|", "|--+--|"),
        WEATHER.replace("|\n", "\n"),
        WEATHER.replace("|3|", "<!-- |3|Snow| -->\n|3|"),
        f"{WEATHER}Then the sky clears.",
        f"{WEATHER}^weather",
        f"{WEATHER}---\n",
        f"<div>\n{WEATHER}</div>",
        f"Sky:\n```md\n{WEATHER}```\n```dataview\n|a|b|\n```",
        f"%%\n{grid('d2|Old', '1|A', '2|B')}%%\n{WEATHER}",
        "> [!secret]\n" + "".join(f"> {line}\n" for line in WEATHER.splitlines()),
        "- The sky\n" + "".join(f"    {line}\n" for line in WEATHER.splitlines()),
        "d4 | Weather\n--- | ---\n1-2 | Drizzle\n3 | Fog\n4 | Hail",
    ],
)
def test_markdown_that_is_a_little_off(text):
    assert rows(text) == SKIES


def test_a_cell_past_the_headings_is_kept():
    assert rows(grid("d2|Sky", "1|Rain|cold", "2|Fog")) == even("Rain — cold", "Fog")


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ('"Run!" she says', '"Run!" she says'),
        ('"Never closed', '"Never closed'),
        (' "Rain, ""hard""" ', 'Rain, "hard"'),
        ('"Two\nlines"', "Two\nlines"),
        ('A 10" nail', 'A 10" nail'),
    ],
)
def test_quotes_in_a_csv_spoil_no_other_row(line, text):
    assert rows(f'd3,Text\n1,{line}\n2,Fog\n3,"A, B"', "a.csv") == even(text, "Fog", "A, B")


def test_sound_utf8_among_pipes_is_read_as_utf8():
    text = "|A|B|\r\n|---------|---------|\r\n| 8 (−1)  | 14 (+2) |\r\n" * 3
    assert read(text)["encoding"] == "UTF-8"


def test_a_table_that_cannot_be_read_is_named_and_the_others_are_taken():
    assert tables("one-bad-table.md") == {"Weather": SKIES}
    [remark] = read("one-bad-table.md")["remarks"]
    assert remark.startswith("“Prices” is left out. Line 5, column 2: The numbers 5, 10, 30")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("6-5|Snow", "goes backwards"),
        ("05-juin|Snow", "turned into a date"),
        (f"5|{'long ' * 2001}", "more than 10000 characters"),
        ("5|Again: [[Sky]]", "draws from itself"),
    ],
    ids=lambda value: value[:20],
)
def test_a_row_that_cannot_be_read_is_named_and_the_others_are_taken(line, cause):
    text = f"# Sky\n{WEATHER}|{line}|"
    assert rows(text) == SKIES
    assert read(text)["remarks"][0].startswith("A part of “Sky” is left out. Line 7")
    assert cause in read(text)["remarks"][0]


STAT_BLOCKS = [
    "# Hound\n```statblock\nname: Hound\nactions:\n  - name: Bite\n```\n",
    "# Hound\n**Armor Class** 13\n**Hit Points** 19\n### Actions\n- **Bite.** +4\n- **Howl.**\n",
    "# Hound\n" + grid("STR|DEX|CON|INT|WIS|CHA", "14|13|14|3|12|6"),
    "# Hound\n" + grid("|", "**Classe d’armure**|13", "**Points de vie**|19"),
    "# Hound\n6 HP, 14 STR, 8 DEX, 3 WIL, bite (d6)\n\n- Lives in bogs.\n- Hates fire.\n",
    "# Hound\nAC 6 [13], HD 2 (9hp), Att 1 × bite\n",
]


@pytest.mark.parametrize("text", ["statblock.md", *STAT_BLOCKS, "Hound\nAC 13\nHP 19"])
def test_a_stat_block_is_never_a_table(text):
    try:
        found = read(text, "a.txt")
    except UnreadableError as error:
        found = {"remarks": error.mistakes}
    assert "tables" not in found
    assert "pack" in found or "Its stat block does not give: HP" in found["remarks"][0]


@pytest.mark.parametrize("block", STAT_BLOCKS)
def test_a_table_beside_a_stat_block_is_read(block):
    assert rows(f"{block}\n{WEATHER}") == SKIES
    assert rows(f"{block}\n## Names\n- Rex\n- Fang") == even("Rex", "Fang")
    found = read(f"{block}\n{WEATHER}")
    assert "pack" in found or "“Hound” is left out" in found["remarks"][0]


@pytest.mark.parametrize(
    "lines", [("Rat: 2 HP, 4 STR, 9 DEX", "Orc: AC 13, HP 15"), ("HP +5", "AC +1", "STR +1")]
)
def test_a_list_of_monsters_or_of_gifts_is_no_stat_block(lines):
    assert rows("\n".join(f"- {line}" for line in lines)) == even(*lines)
