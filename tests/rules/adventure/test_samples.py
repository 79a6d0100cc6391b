"""Other people's adventures, read in place. The labels are model-labelled: lines and figures."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from rules import adventure
from rules.adventure import Foes, Roll, Table
from tests.cast import soup
from tests.rules.adventure.reading import html

SAMPLES = Path(__file__).resolve().parents[4] / "shared" / "data" / "adventures"
pytestmark = pytest.mark.skipif(not SAMPLES.exists(), reason=f"{SAMPLES} is absent")

# The line of each button. A roll has its difficulty after it, or 0, and foes have their count.
LABELS = {
    "en-cairn-dungeon-seeds-fractured-temple.md": {
        "rolls": "497:0 540:0",
        "foes": "471:1 550:1",
        "tables": "62 90 118 156 188 224 257 287 317 347",
    },
    "en-cairn-white-tower-woods.md": {
        "rolls": "23:0 29:0 30:0 70:0 132:0",
        "foes": "36:1 67:1 92:1",
    },
    "en-night-blade.md": {
        "aloud": "57 61 81 91 100 108 116 124 134",
        "rolls": "83:13 83:12",
        "foes": "13:6 13:2 13:10 13:2 59:6 85:1 93:2 102:4 110:10 118:4 118:2 "
        "126:2 126:1 136:1 136:4",
    },
    "en-ortuk.md": {"rolls": "36:10 100:14 103:10", "foes": "91:1 105:2 108:2"},
    "en-seabreeze.md": {
        "rolls": "22:16 26:18 39:15 42:17 93:12 97:15 98:15 99:16 116:14 154:10 163:12 166:15 "
        "167:10 182:8 241:6",
        "foes": "86:2 150:1",
    },
    "en-vault-tavern/QotW-Prompts/QotW-2023W28.md": {},
    "en-vault-tavern/QotW-Prompts/Quest-of-the-Week.md": {},
    "en-vault-tavern/QotW-Submissions/Craftidore-W28-Quest-Submission.md": {"aloud": "19"},
    "en-whitesparrow.md": {"aloud": "43 53 61 71 79 91"},
    "en-wizard-tower.md": {
        "rolls": "24:15 24:12 35:14 119:10 136:14 136:12 138:8",
        "foes": "95:1 131:1 144:2 155:6 194:1",
        "tables": "163",
    },
    "fr-drs-pieges.md": {
        "rolls": "11:0 11:0 11:0 13:0 62:15 64:20 64:15 69:10 69:10 71:10 71:15 71:15 73:10 73:10 "
        "82:10 82:15 88:15 95:10 95:15 97:10 97:10 104:15 104:15 106:15 115:10 119:15 119:15 "
        "127:20 127:15 129:0 134:15 134:10 136:15 138:10 147:20 149:18 156:15 156:15 158:15 "
        "162:20 169:15 171:13 173:13 178:10 180:15 180:15 182:15 184:15",
    },
    "fr-temple-de-tot.md": {},
    "homebrewery-migrate.md": {"tables": "68 75"},
    "homebrewery-v3-welcome.md": {},
}
# What is missed, and what is wrong. Everything else must be as labelled.
FAULTS = {
    "en-cairn-dungeon-seeds-fractured-temple.md": ({"rolls 497:0"}, set()),
    "en-cairn-white-tower-woods.md": (set(), {"foes 136:1"}),
    "en-ortuk.md": (set(), {"foes 88:1"}),
    "en-wizard-tower.md": ({"foes 95:1", "foes 131:1", "foes 194:1"}, set()),
}


@cache
def text_of(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def buttons(text):
    sections, above = adventure.cut(text), 1
    for section, blocks in zip(sections, adventure.survey(sections).blocks, strict=True):
        for each in (it for block in blocks for it in (block, *block.phrases)):
            line = above + section.source.count("\n", 0, each.start)
            if isinstance(each, Roll):
                yield f"rolls {line}:{each.difficulty or 0}"
            elif isinstance(each, Foes):
                yield f"foes {line}:{each.count}"
            elif isinstance(each, Table):
                yield f"tables {line}"
            elif getattr(each, "kind", "") == "aloud":
                yield f"aloud {line}"
        above += section.source.count("\n")


@pytest.mark.parametrize("name", LABELS)
def test_its_buttons_are_those_that_were_labelled(name):
    labelled = Counter(f"{kind} {it}" for kind, own in LABELS[name].items() for it in own.split())
    found = Counter(buttons(text_of(name)))
    missed, wrong = FAULTS.get(name, (set(), set()))
    assert (set(labelled - found) - missed, set(found - labelled) - wrong) == (set(), set())


@pytest.mark.parametrize("name", [name for name in LABELS if "homebrewery" not in name])
def test_no_word_is_lost(name):
    addresses_and_marks = (
        r"\]\([^)]*\)|!\[[^\]]*|\[![\w]+\]|\[\[[^\]|]*\||\{:.*?\}|(?s:```dataview.*?```)"
    )
    prose = re.sub(rf"{addresses_and_marks}|§§§.*|\^\w+|&\w+;|&\w+", " ", text_of(name))
    written, seen = (
        Counter(re.findall(r"[^\W\d_]{3,}", each))
        for each in (prose, soup(html(text_of(name))).get_text(" "))
    )
    assert written - seen == {}
