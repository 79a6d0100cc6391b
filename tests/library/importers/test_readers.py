"""Files and pasted text, as people make them."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.content.files.errors import UnreadableError
from campaign.library.importers.inspecting import inspection
from campaign.library.importers.limits import MAX_BYTES
from campaign.library.importers.lines import rows_of_text, text_of_rows

CLEAN = 'd6,Résultat\n1-3,"Loup, affamé"\n4-5,Ours\n6,Rien\n'
SEMICOLONS = CLEAN.replace(",", ";").replace('"Loup; affamé"', "Loup, affamé")


def tables(data, name="marsh.csv"):
    return inspection(data.encode() if isinstance(data, str) else data, name)["tables"]


def pairs(rows):
    return [(row["weight"], row["text"]) for row in rows]


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        *(CLEAN.encode(name) for name in ("cp1252", "utf-8-sig", "utf-16")),
        f"\ufeff{CLEAN}".encode("utf-16-be"),
        CLEAN.replace("\n", "\r"),
        f"sep=;\r\n{SEMICOLONS}",
        f"Le marais;;\n;;\n{SEMICOLONS};;\n",
        SEMICOLONS.replace(";", "\t"),
        "1 à 3 | Loup, affamé\n4–5 | Ours\n6 | Rien",
        "Texte;Poids\nLoup, affamé;3\nOurs;2\nRien;",
    ],
)
def test_a_file_as_saved_reads_like_a_clean_one(data):
    assert pairs(tables(data)[0]["rows"]) == [(3, "Loup, affamé"), (2, "Ours"), (1, "Rien")]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("3 goblins\n1d6 wolves", [(1, "3 goblins"), (1, "1d6 wolves")]),
        ("1,000 gold\n2,000 silver", [(1, "1,000 gold"), (1, "2,000 silver")]),
        ("1 - 3 goblins\n2 - 4 wolves", [(1, "3 goblins"), (1, "4 wolves")]),
        ("Rain, heavy\nA bear, text, note", [(1, "Rain, heavy"), (1, "A bear, text, note")]),
        ("01-05 A\n06-95 B\n96-00 C", [(5, "A"), (90, "B"), (5, "C")]),
        ("d20\n1..9 A\n10 to 18 B\n19+ C", [(9, "A"), (9, "B"), (2, "C")]),
        ("De 1 à 4 : pluie\nDe 5 à 6 : vent", [(4, "pluie"), (2, "vent")]),
        ("From 1 to 4: rain\nFrom 5 to 6: wind", [(4, "rain"), (2, "wind")]),
        ("De 1 à 4 loups\nDe 5 à 6 rats", [(1, "De 1 à 4 loups"), (1, "De 5 à 6 rats")]),
        ("1, 2 ou 3 : A\n4 : B\n5, 6 : C", [(3, "A"), (1, "B"), (2, "C")]),
        ("2d6\n2-6 A\n7-9 B\n10+ C", [(15, "A"), (15, "B"), (6, "C")]),
        ("d66\n11-16 A\n21-36 B\n41-66 C", [(6, "A"), (12, "B"), (18, "C")]),
        ("1. Rain that\nfreezes\n2. Fog", [(1, "Rain that freezes"), (1, "Fog")]),
        ("1\tA\t3\tC\n2\tB\t4\tD", [(1, "A"), (1, "B"), (1, "C"), (1, "D")]),
        ("d6 | Result\n--|--\n1-4 | **a** \\| b\n5-6 | 1d6*10", [(4, "a | b"), (2, "1d6*10")]),
    ],
)
def test_pasted_text(text, rows):
    assert pairs(rows_of_text(text)[0]) == rows


def test_numbers_that_may_count_things_get_a_remark_whose_advice_keeps_them():
    rows, [remark] = rows_of_text("1 goblin\n2 wolves\n3 bears")
    assert pairs(rows) == [(1, "goblin"), (1, "wolves"), (1, "bears")]
    assert "“1. 1 goblin”, “2. 2 wolves”" in remark
    rows, remarks = rows_of_text("1. 1 goblin\n2. 2 wolves")
    assert (pairs(rows), remarks) == ([(1, "1 goblin"), (1, "2 wolves")], [])


@pytest.mark.parametrize("text", ["d2\n1 Rain\n2 Fog", "1) Rain\n2) Fog", "1-3 Rain\n4 Fog"])
def test_numbers_that_are_plainly_faces_get_no_remark(text):
    assert rows_of_text(text)[1] == []


def test_a_comment_line_does_not_name_the_table():
    found = inspection(f"# Exported on 3 May\n{CLEAN}".encode(), "marsh.csv")
    assert [(each["name"], len(each["rows"])) for each in found["tables"]] == [("marsh", 3)]
    assert "# Exported on 3 May" in found["remarks"][0]


def test_a_total_is_no_creature():
    found = inspection(b"Nom;PV\nOurs;9\nLoup;4\nTotal;13\n", "a.csv")
    assert [each["name"] for each in found["pack"]["creatures"]] == ["Ours", "Loup"]
    assert found["remarks"] == ["Line 4 is left out, as a total."]


@pytest.mark.parametrize(
    ("last", "expected"),
    [("Total;4", []), ("Total;2", [(2, "Total")]), ("Fog;4", [(4, "Fog")])],
)
def test_the_sum_of_the_weights_is_no_row(last, expected):
    [table] = tables(f"Text;Weight\nRain;3\nSun;1\n{last}\n")
    assert pairs(table["rows"]) == [(3, "Rain"), (1, "Sun"), *expected]


def test_millions_of_empty_cells_are_left_out():
    empty = "," * 16_000 + "\n"
    [table] = tables(CLEAN + empty * 900)
    assert pairs(table["rows"]) == [(3, "Loup, affamé"), (2, "Ours"), (1, "Rien")]


PIECES = st.sampled_from([*'123 |,;\t\n\r"#-é', "x2 |", "1-3 ", "d6", "Name", "wolves", "**"])
TEXTS = st.lists(PIECES, max_size=6).map("".join) | st.text(max_size=8)
ROWS = st.fixed_dictionaries({"text": TEXTS, "weight": st.sampled_from([1, 1, 1, 1, 7])})


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(ROWS, min_size=1, max_size=4))
def test_any_rows_come_back_from_their_text(rows):
    assert rows_of_text(text_of_rows(rows)) == (rows, [])


def test_foundry_markup_rolls_and_links():
    text = "<p>[[/r 1d6]] <b>@UUID[Actor.x]{wolves}</b><script>x()</script></p>"
    results = [
        {"type": "text", "range": [1, 4], "weight": 1, "description": text},
        {"type": "document", "range": [5, 6], "name": "Old", "documentUuid": "RollTable.b"},
    ]
    other = {"_id": "b", "name": "Eels", "results": [{"text": "Eel", "range": [1, 1]}]}
    first, _ = tables(json.dumps([{"replacement": False, "results": results}, other]), "a.json")
    assert pairs(first["rows"]) == [(4, "[[1d6]] wolves"), (2, "[[Eels]]")]
    assert first["no_repeat"]


REFUSED = {
    "Line 2, column 1: “03-janv” looks like a range": "Jet;Texte\n03-janv;Loup\n4;Ours",
    "“45352” looks like a range": "45352,Loup\n4,Ours",
    "may be weights or a die’s faces": "3,Rain\n1,Sun\n1,Fog",
    "thousands or decimals": "Text;Weight\nRain;1,000",
    "Line 2, column 11: A comma": '{\n  "a": 1  "b": 2}',
    "newer Veillée": '{"format": "veillee-pack", "version": 3}',
    "version: This field is given twice": '{"format": "veillee-pack", "version": 1, "version": 1}',
    "40 levels": '{"a":' * 100_000,
    "This is a spreadsheet": b"PK\x03\x04xl/workbook.xml",
    "a whole campaign": b"PK\x03\x04veillee.json",
    "a PDF": b"%PDF-1.7",
    "cannot be read as text": CLEAN.encode("utf-16-be"),  # With no mark to say so.
    "at most 200000 cells": "|a|b|c|d|e|f|\n|-|-|-|-|-|-|\n" + "a\n" * 40_000,
    "a picture": b"\x89PNG\r\n",
    "There is nothing in it": b"," * 14_000_000,
    "Line 2: A line has at most 200 columns": f"d6,Text\n1,Rain{',' * 300}Fog",
    "15 MB": b"a" * (MAX_BYTES + 1),
    "50000 lines": "a\n" * 50_001,
    "at most 20000 rows": "a\n" * 20_001,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(UnreadableError, match=cause):
        tables(REFUSED[cause])


def test_ten_thousand_rows():
    [table] = tables("".join(f"{2 * n + 1}-{2 * n + 2};Row {n}\n" for n in range(10_000)))
    assert pairs(table["rows"]) == [(2, f"Row {n}") for n in range(10_000)]


@pytest.mark.parametrize("name", ["core", "nights", "wilds"])
def test_the_built_in_files_are_packs(name):
    data = (Path(__file__).parents[3] / "rules" / "data" / f"{name}.json").read_bytes()
    assert inspection(data, "a.json")["pack"].keys() == json.loads(data).keys()
