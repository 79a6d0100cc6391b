"""Tables from Obsidian and Foundry: their links, their dice and what they hide."""

import json

import pytest

from tests.library.importers.reading import even, grid, read, rows, tables

BEASTS = "## Fauna\n" + grid("d2|Kind|Mood", "1|Boar|Shy", "2|Wolf|Bold") + "\n^b-1\n"


def foundry(*results, **more):
    listed = [{"text": text, "range": span} for span, text in results]
    return json.dumps({"name": "Chest", "results": listed, **more})


def split(text, name="Notes.md"):
    return [(row["text"], row.get("hidden")) for row in read(text, name)["tables"][0]["rows"]]


def test_dice_roller_draws_and_rolls():
    assert tables("obsidian-nested.md") == {
        "Road": [(2, "Nothing"), (1, "[[1d6]] pilgrims"), (1, "[[Beasts]]")],
        "Beasts": even("A boar", "A wolf"),
    }


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("`dice: [[Road^b-1]]`", "[[Fauna]]"),
        ("`dice-mod: [[#^b-1]]\\|nodice`", "[[Fauna]]"),
        ("dice: [[Notes/Road#^b-1]]", "[[Fauna]]"),
        ("`dice: 2[[Road#^b-1]]`", "[[Fauna]], [[Fauna]]"),
        ("`dice: [[Road#^b-1]]\\|mood` eyes", "[[Fauna · Mood]] eyes"),
        ("`dice: 2d6*10\\|form` coins", "[[2d6*10]] coins"),
    ],
)
def test_a_roller_names_a_block_or_one_of_its_columns(cell, text):
    note = f"## Road\n{grid('d1|Result', f'1|{cell}')}\n{BEASTS}"
    assert (tables(note)["Road"], read(note)["remarks"]) == (even(text), [])


def test_a_roller_may_name_a_list():
    note = "## Inn\n- `dice: [[Inn#^x]]` snores\n- Rats\n## Guests\n- Ada\n- Bo\n\n^x"
    assert tables(note) == {"Inn": even("[[Guests]] snores", "Rats"), "Guests": even("Ada", "Bo")}


def test_the_samples_hide_what_their_writers_hid():
    assert split("table-comment.md")[:3] == [
        ("The well is cursed", ["false"]),
        ("The miller pays in foreign coin", ["true: he is the spy"]),
        ("Wolves were seen on the ridge", None),
    ]
    assert split("foundry-secret.json")[0] == ("A silver ring.", ["It is cursed."])


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        (grid("d2|Text", "1|**Ring <!-- *bad* -->**", "2|Fog"), "bad"),
        (grid("d2|Text", "1|Ring %%a | b%%", "2|Fog"), "a | b"),
        (grid("d2|Text", "1|Ring %%never closed", "2|Fog"), "never closed"),
        (grid("d2|Text", '1|Ring <span class="secret">bad</span>', "2|Fog"), "bad"),
        (grid("d2|Text", "1|[[Bad one|Ring]]", "2|Fog"), "Bad one"),
        (grid("d2|Text", "1|[Ring](Bad.md)", "2|Fog"), "Bad.md"),
        (grid("d2|Rumour|GM notes", "1|Ring|bad", "2|Fog|"), "GM notes: bad"),
        (grid("d2|Text|Effect", "1|Ring|%%bad%%", "2|Fog|"), "bad"),
        ("- Ring %%two\n  - lines%%\n- Fog", "two - lines"),
        ("- Ring\n  %%below%%\n- Fog", "below"),
    ],
)
def test_hidden_parts_of_markdown_stay_hidden_in_their_row(text, hidden):
    assert split(text) == [("Ring", [hidden]), ("Fog", None)]


def test_a_comment_over_several_lines_of_plain_text():
    assert split("Ring %%one\ntwo%%\nFog", "a.txt") == [("Ring", ["one two"]), ("Fog", None)]


def test_a_comment_with_a_comma_and_no_quotes_stays_whole():
    [(text, hidden), _fog] = split("d2,Text,Notes\n1,Ring,%%one, two%%\n2,Fog,", "a.csv")
    assert ("two" in text, hidden) == (False, ["one — two"])


def test_a_column_for_the_gm_is_kept_when_the_others_are_drawn_apart():
    text = "Roll for each column.\n\n" + grid("d1|Job|Mood|Secret", "1|Cook|Shy|Spy")
    _whole, jobs, _moods = read(text)["tables"]
    assert jobs["rows"] == [{"text": "Cook", "weight": 1, "hidden": ["Secret: Spy"]}]


def test_what_a_title_hides_goes_into_the_notes():
    [table] = read("## Rumours %%all false%%\n- A\n- B")["tables"]
    assert (table["name"], table["notes"]) == ("Rumours", "%%all false%%")


def test_secret_sections_of_foundry_may_hold_markup_and_marks():
    text = '<p>Ring</p><section class="secret"><p>At 5%%, @UUID[Actor.x]{Odile}</p></section>Box'
    assert split(foundry(([1, 1], text)), "a.json") == [("Ring\nBox", ["At 5%, Odile"])]


def test_raw_tabs_and_line_breaks_in_foundry_texts():
    assert rows("raw-tab.json") == even("A cracked oar", "A sealed jar")
    assert rows(foundry(([1, 1], "A\nB")).replace("\\n", "\n"), "a.json") == even("A\nB")


def test_results_that_share_numbers_come_up_together():
    text = foundry(([1, 4], "Rope"), ([3, 6], "Torch"), ([4, 4], "Gem"), formula="1d6")
    assert rows(text, "a.json") == [
        (2, "Rope"),
        (1, "• Rope\n• Torch"),
        (1, "• Rope\n• Torch\n• Gem"),
        (2, "Torch"),
    ]


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("[[/r 1d6x6]]", "[[1d6!=6]]"),
        ("[[1d6x6]]", "[[1d6!=6]]"),
        ("[[/roll 2d6r1]]", "[[2d6ro=1]]"),
        ("[[/r 1d6 * 10]]", "[[1d6 * 10]]"),
    ],
)
def test_inline_rolls_mean_what_they_do_in_foundry(written, text):
    assert rows(foundry(([1, 1], written)), "a.json") == even(text)


def test_a_list_of_foundry_documents_gives_its_readable_tables():
    good = foundry(([1, 1], "Rope"), ([2, 2], "Gem"), ([4, 3], "Odd"))
    empty, actor = foundry(name="Bare"), '{"name": "Odile", "system": {}}'
    text = f"[{good}, {empty}, {actor}]"
    assert tables(text, "a.json") == {"Chest": even("Rope", "Gem")}
    assert [remark.split(" is left out")[0] for remark in read(text, "a.json")["remarks"]] == [
        "A part of “Chest”",
        "“Bare”",
        "“3 (Odile)”",
    ]
