"""Each reader of ours as a function of bytes, which may refuse them and must never crash."""

import io
import json
import random
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from django.core.management import CommandError

from campaign.archive.importing import read_archive
from campaign.content.files.errors import UnreadableError
from campaign.library.importers.adventure_report import report_of_bundle
from campaign.library.importers.adventures.bundle import read_bundle
from campaign.library.importers.adventures.files import File
from campaign.library.importers.bestiaries import read_bestiary
from campaign.library.importers.creature_report import creatures_report
from campaign.library.importers.inspecting import inspection
from campaign.table.refusals import RefusalError
from config.backups import reading
from rules import adventure, dice
from tests.archive.archives import unzipped, zipped
from tests.board.map_files import uvtt
from tests.rules.stat_blocks.blocks import FILES as STAT_BLOCKS

TESTS = Path(__file__).parents[1]
NAMES = {"STR": 3, "Survie": -1}
FORMULAS = (
    *("2d10 + STR # the door", "4d6dl1", "3d6!>5", "/r 1D20+-5 perception", "6d10>=8f1", "4dF"),
    *("floor((2d6+@survie)/2)[fire]", "{1d20,2d8}kh1", "d%", "2d6r<3 * 2"),
)
TEXTS = {
    "a.csv": 'd6;Résultat\r\n1-3;"Loup; affamé"\r\n4-5;Ours\r\n6;Rien\r\n',
    "b.csv": "Name,HP,STR,Attack\nWolf,12,2,Bite\n",
    "c.md": "# Weather\n\n| 2d6 | Sky |\n|---|---|\n| 2-7 | **Rain** |\n| 8+ | Fog |\n\n1. A\n2. B",
    "d.txt": "Loot\nx2 | 1d4 coins\n1) Rope\n- [Weather]",
    "e.json": json.dumps(
        {"name": "T", "formula": "1d2", "results": [{"text": "[[1d4]] <b>a</b>", "range": [1, 2]}]}
    ),
}

ADVENTURES = (
    "a",
    "---\na: b\n---\n# Inn\n> *Fog.* %%DC 9 Dex save or 1d6 damage%%\n\nTwo **rats** [[A|b]] 5 gp",
    "| d2 | DC |\n|-|-|\n| 1 | [[/r 1d4]] |\n| 2 | ![a](b.png) |\n\nRoll 1d2:\n- a\n- b [[/if c]]",
    "{{descriptive\nA [b](c)\n}}\n<h2>D</h2><p><i>e</i><br></p>\n```ad-gm\nf\n```\nÀ lire : g",
    "Vex x2\nHP 9\nAC 12\n\n> [!quote] A\n> 1. Force (DD 12) ou Survie [[/time 1h|b]]",
)


@dataclass(frozen=True)
class Reader:
    read: Callable[[bytes], bool]  # Whether it took them.
    samples: list[bytes]


def roll(data):
    with suppress(dice.DiceError):
        formula = dice.parse(data.decode(errors="replace"), NAMES)
        rolled = dice.roll(formula, dice.RandomDice(random.Random(0)))
        again = dice.roll(dice.parse(formula.text, NAMES), dice.RandomDice(random.Random(0)))
        assert again.total == rolled.total, "Its text as understood is another formula."
        dice.odds(formula)
        return True
    return False


def read_adventure(data):
    """The reader takes any text. An import refuses what is none."""
    text = data.decode(errors="replace")
    sections = adventure.cut(text)
    assert "".join(section.source for section in sections) == text
    for section, blocks in zip(sections, adventure.survey(sections).blocks, strict=True):
        for block in blocks:
            places = [at for phrase in block.phrases for at in (phrase.start, phrase.end)]
            assert [0, *places, len(section.source)] == sorted([0, *places, len(section.source)])
            adventure.gm_html(block, phrase=repr, picture=repr, secret=lambda html, _tag: html)
            adventure.public_html(block.public)
    with suppress(RefusalError):
        json.dumps(report_of_bundle(read_bundle([File.of("a.md", data)])))
        return True
    return False


def one_of(files, read, refusal):
    """The first byte says which file the rest stands for."""
    names = sorted(files)

    def read_one(data):
        with suppress(refusal):
            read(names[sum(data[:1]) % len(names)], data[1:])
            return True
        return False

    return Reader(read_one, [bytes([number]) + files[name] for number, name in enumerate(names)])


def inspect(name, data):
    json.dumps(inspection(data, name), allow_nan=False)


def inspect_creatures(name, data):
    json.dumps(creatures_report(read_bestiary([File.of(name, data)])), allow_nan=False)


def in_zip(path, read, refusal):
    """A member is changed, since no changed byte of the zip itself would pass its checksum."""
    members = unzipped(path.read_bytes())
    small = {name: data for name, data in members.items() if len(data) < 20_000}
    return one_of(small, lambda name, data: read(zipped(members | {name: data}, 0)), refusal)


def check_backup(content):
    with tempfile.NamedTemporaryFile() as file:
        file.write(content)
        file.flush()
        with reading.opened(Path(file.name)) as backup:
            backup.check()


def readers():
    files = {name: text.encode() for name, text in TEXTS.items()}
    files["f.json"] = (TESTS / "library/importers/fixtures/version_1.pack.json").read_bytes()
    archive = TESTS / "archive/version-1.veillee.zip"
    backup = max(TESTS.glob("backups/releases/*/*.veillee-backup"))
    return {
        "dice": Reader(roll, [formula.encode() for formula in FORMULAS]),
        "imports": one_of(files, inspect, UnreadableError),
        "creatures": one_of(
            {name: text.encode() for name, text in STAT_BLOCKS.items()},
            inspect_creatures,
            UnreadableError,
        ),
        "maps": one_of({"a.dd2vtt": uvtt(image="")}, inspect, UnreadableError),
        "adventures": Reader(read_adventure, [text.encode() for text in ADVENTURES]),
        "exports": in_zip(
            archive, lambda data: list(read_archive(io.BytesIO(data)).journal), RefusalError
        ),
        "backups": in_zip(backup, check_backup, CommandError),
    }
