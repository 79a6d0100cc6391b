"""Previews and imports 500 stat blocks, then ten times as many, and reads hostile texts."""

import io
import os
import sys
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import django
from django.core.management import call_command

from benchmarks.long_adventure import seconds
from benchmarks.targets import is_short_run, report

BLOCK = """## Drake {n}
*Large dragon, chaotic evil*

- **Armor Class** 17 (natural armor)
- **Hit Points** {hp} (10d10 + 20)
- **Speed** 30 ft., fly 60 ft.

|STR|DEX|CON|INT|WIS|CHA|
|:-:|:-:|:-:|:-:|:-:|:-:|
|19 (+4)|10 (+0)|17 (+3)|12 (+1)|11 (+0)|15 (+2)|

- **Saving Throws** Dex +2, Con +5
- **Skills** Perception +4, Stealth +2
- **Damage Immunities** fire
- **Senses** blindsight 10 ft., darkvision 60 ft., passive Perception 14
- **Challenge** 4 (1,100 XP)

***Smoulder.*** Whoever touches the drake takes 3 (1d6) fire damage, and smells of soot for days.

### Actions
***Multiattack.*** The drake makes three attacks: one with its bite and two with its claws.

***Bite.*** *Melee Weapon Attack:* +6 to hit, reach 5 ft., one target. *Hit:* 9 (1d10 + 4) \
piercing damage plus 3 (1d6) fire damage.

***Claw.*** *Melee Weapon Attack:* +6 to hit, reach 5 ft., one target. *Hit:* 7 (1d6 + 4) slashing \
damage, and the target must succeed on a DC 13 Strength saving throw or be knocked prone.

***Fire Breath (Recharge 5-6).*** The drake exhales a 15-foot cone. Each creature there must make \
a DC 13 Dexterity saving throw, taking 24 (7d6) fire damage on a failed save, or half as much.

"""
OPENING = "Imp\nTiny fiend, evil\nAC 12\nHP 9\nActions\n"
HOSTILE: dict[str, Callable[[int], str]] = {
    "one long line": lambda size: OPENING + "Bite. Melee Attack Roll: +4 " * (size // 28),
    "stars": lambda size: OPENING + ("*" * 999 + "a\n") * (size // 1000),
    "brackets": lambda size: OPENING + ("[[a(<" * 200 + "\n") * (size // 1000),
    "labels": lambda size: ("AC 1 HP 1 STR 1 " * 60 + "\n") * (size // 1000),
    "numbers": lambda size: OPENING + ("Hit. +1 to hit " + "1d6 1 (" * 140 + "\n") * (size // 1000),
    "deep YAML": lambda size: "```statblock\nhp: " + "[" * size + "\n```",
    "aliases": lambda size: "```statblock\nhp: &a [1]\nac: [" + "*a, " * (size // 4) + "]\n```",
}


def _blocks(count: int) -> list[str]:
    return [BLOCK.format(n=number, hp=50 + number % 90) for number in range(count)]


def one_file(count: int) -> tuple[str, bytes]:
    return "bestiary.md", "".join(_blocks(count)).encode()


def a_zip(count: int) -> tuple[str, bytes]:
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for number, block in enumerate(_blocks(count)):
            archive.writestr(f"{number}.md", block)
    return "bestiary.zip", data.getvalue()


def imported(name: str, data: bytes, count: int) -> float:
    from django.core.files.uploadedfile import SimpleUploadedFile

    from campaign.content.models import OwnContent
    from tests.cast import game_master

    gm: Any = game_master(f"GM of {count} {name}")  # type: ignore[no-untyped-call]

    def import_it() -> None:
        for address in ("packs/preview", "act/import_content"):
            gm.client.post(gm.home + address, {"file": SimpleUploadedFile(name, data)})

    taken = seconds(import_it)
    assert OwnContent.objects.filter(campaign=gm.seat.campaign).count() == count
    return taken


def read(text: str) -> None:
    from campaign.content.files.errors import UnreadableError
    from campaign.library.importers.files import read_text

    with suppress(UnreadableError):
        read_text(text)


def targets_met(count: int) -> Iterator[bool]:
    read(BLOCK)
    for label, make in (("one file", one_file), ("a ZIP", a_zip)):
        once, tenfold = (imported(*make(each), each) for each in (count, 10 * count))
        yield report(f"Previewing and importing {count} blocks in {label}", once, count / 100, "s")
        yield report("Ten times as many", tenfold / once, 12, "times as long")
    for label, hostile in HOSTILE.items():
        size = 2000 * count
        taken = seconds(partial(read, hostile(size)))
        yield report(f"Reading {size:,} characters of {label}", taken, size / 200_000, "s")


def main() -> None:
    count = 50 if is_short_run(__doc__) else 500
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings_for_tests"
    django.setup()
    call_command("migrate", verbosity=0)
    from django.test.utils import override_settings

    from config.server import memory

    memory.tune()  # As a server does.
    with override_settings(PUBLIC_URL="http://testserver"):
        met = list(targets_met(count))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
