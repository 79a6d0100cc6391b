"""`veillee inspect --as adventure`."""

import io
import json
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

VALBRUME = Path(__file__).parents[2] / "story" / "adventures" / "valbrume.md"


def inspect(path):
    printed = io.StringIO()
    call_command("inspect", "--as", "adventure", str(path), stdout=printed)
    return json.loads(printed.getvalue())


def test_it_prints_each_scene_with_its_buttons():
    found = inspect(VALBRUME)
    scenes = {scene["title"]: scene for scene in found["scenes"]}
    assert (found["kind"], len(scenes)) == ("adventure", 9)
    assert scenes["La crypte"] == {
        "title": "La crypte",
        "headings": ["Pour une petite table"],
        "aloud": [],
        "rolls": [
            {"ability": "agi", "skill": None, "difficulty": 13, "save": True},
            {"ability": "str", "skill": None, "difficulty": 20, "save": False},
        ],
        "foes": [{"name": "gobelins", "count": 6}, {"name": "Grishka", "count": 1}],
    }
    assert [text[-17:] for text in scenes["L’auberge du Gué"]["aloud"]] == [
        "ière va et vient.",
        " l’homme en gris.",
    ]
    assert [(it["name"], [row["weight"] for row in it["rows"]]) for it in found["tables"]] == [
        ("Rumeur", [2, 1, 1])
    ]
    assert (found["creatures"], found["unknown"], found["people"]) == (
        [
            {"name": "Grishka", "hp": 24, "armour_class": 17, "speed": 9}
            | {"modifiers": {"str": 1, "agi": 2, "con": 0, "int": 0, "wil": -1, "cha": 1}}
            | {"attacks": [{"name": "Serpe", "to_hit": 4, "damage": "1d6+2"}]}
        ],
        ["gobelin"],
        ["Perrine", "Aldric"],
    )


def test_a_folder_is_read_with_its_own_creatures_and_its_remarks_are_placed(tmp_path):
    (tmp_path / "1.md").write_text("# Gate\nTwo **glimmers** and two spark eels.\n")
    (tmp_path / "2.txt").write_text("# Pit\nDeep.\n## Rope\n\n%%\n### Lie\n%% Frayed (DC 12).")
    (tmp_path / "beasts.csv").write_text("Name,HP,STR\nGlimmer,4,0\n")
    found = inspect(tmp_path)
    assert [(it["title"], it["headings"], len(it["foes"])) for it in found["scenes"]] == [
        ("Gate", [], 2),
        ("Pit", ["Rope", "Lie"], 0),
    ]
    assert found["remarks"] == [
        "2.txt: Line 7: “(DC 12)” does not say what to roll. Its button will ask."
    ]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (
            "Roll 1d3:\n\n- Fog %%a lie%%\n- Rain\n  - and hail\n- Sun",
            ["Fog", "Rain and hail", "Sun"],
        ),
        ("Roll 1d4\n1-3: Fog\n4: Rain", ["Fog", "Rain"]),
        ("> [!secret]\n> | d2 | Sky |\n> |-|-|\n> | 1 | Fog |\n> | 2 | Rain |", ["Fog", "Rain"]),
        ("| d2 | Sky |\n|-|-|\n| 1 | Fog %%a\n\nb%% |\n| 2 | [[Lie\\|Rain]] |", ["Fog", "Rain"]),
        ("Roll 1d2:\n\n- Fog\n  [//]: # (a lie)\n- Rain {{gm a\nb}}", ["Fog", "Rain"]),
    ],
)
def test_the_rows_of_a_table_are_read_without_their_secrets(tmp_path, text, rows):
    (tmp_path / "a.md").write_text(text)
    (table,) = inspect(tmp_path / "a.md")["tables"]
    assert [row["text"] for row in table["rows"]] == rows


def test_what_is_no_adventure_is_refused_with_its_cause(tmp_path):
    (tmp_path / "a.pdf").write_bytes(b"%PDF-1.4")
    with pytest.raises(CommandError, match="no text to import"):
        inspect(tmp_path / "a.pdf")
    with pytest.raises(CommandError, match="cannot be opened"):
        inspect(tmp_path / "absent.md")
