"""Stat blocks in an import. Each becomes an entry, with the missing figures that the GM types."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from campaign.content.files.errors import UnreadableError, at, line_place, quoted
from campaign.content.stat_blocks import FIGURES, lacking_words, remarks_on
from campaign.library.importers.findings import Gap, LeftOut, Reading
from campaign.library.importers.limits import MAX_LINES_OF_BLOCKS, refuse_too_many
from campaign.table.models import Facts
from campaign.table.searching import folded
from rules.stat_blocks.figures import distance_in
from rules.stat_blocks.printed import ABILITIES, ESSENTIAL, StatBlock
from rules.stat_blocks.signs import may_hold_blocks

LONGEST_NAME = 55  # A number may follow it.
RANGES = {"hp": (1, 9999), "armour_class": (0, 99), "speed": (0, 999)} | dict.fromkeys(
    ABILITIES, (1, 30)
)
# A random table may stand among a block's lines.
ROLLED = re.compile(r"^[>\s|*]*+(?:[0-9]*[dD][0-9]+[\s*]*+\||1[.)] )", re.MULTILINE)

Typed = Mapping[str, Mapping[str, str]]  # By a gap's id, then by figure.


def blocks_of_text(text: str) -> list[StatBlock]:
    if not may_hold_blocks(text):
        return []
    from rules.stat_blocks.reading import read_blocks  # Its patterns take room and time.

    if text.count("\n") > MAX_LINES_OF_BLOCKS:
        raise UnreadableError(
            _("A text has at most %d lines. Split this one.") % MAX_LINES_OF_BLOCKS
        )
    return read_blocks(text)


def blocks_of_json(documents: Sequence[Any]) -> dict[int, StatBlock]:
    """By their places in the list."""
    from rules.stat_blocks.documents import block_in

    refuse_too_many("creatures", len(documents))
    return {place: block for place, each in enumerate(documents) if (block := block_in(each))}


def without_blocks(text: str, blocks: Iterable[StatBlock]) -> str:
    """With empty lines in their place, so that the others keep their numbers."""
    lines = text.split("\n")
    for block in blocks:
        own = slice(block.first_line - 1, block.last_line)
        if not (block.is_in_a_line or ROLLED.search("\n".join(lines[own]))):
            lines[own] = [""] * len(lines[own])
    return "\n".join(lines)


def add_blocks(reading: Reading, blocks: Sequence[StatBlock], file_name: str = "") -> None:
    """A block that is given twice comes once, and a namesake gets a number."""
    refuse_too_many("creatures", len(reading.creatures) + len(blocks))
    for block in blocks:
        place = at(file_name, line_place(block.first_line)) if block.first_line else file_name
        if block.mistake:
            reading.left_out.append(LeftOut(block.name, at(place, _(block.mistake))))
            continue
        unplaced = replace(block, first_line=0, last_line=0)
        namesakes = reading.namesakes.setdefault(folded(block.name), [])
        if block.name and unplaced in namesakes[:20]:
            continue
        namesakes.append(unplaced)
        if block.name and len(namesakes) > 1:
            block = replace(block, name=f"{block.name[:LONGEST_NAME]} {len(namesakes)}")
        reading.creatures.append({"block": block, "place": place})


def completed(reading: Reading, typed: Typed) -> Reading:
    """With the GM's figures, and in its document those of its blocks that can then be played."""
    armoured = any("armour_class" in each or "defence" in each for each in reading.creatures)
    for number, entry in enumerate(reading.creatures, 1):
        block, place = entry["block"], entry.pop("place", None)
        is_a_row = place is None  # Of a spreadsheet: it is in the document already.
        name = entry.get("name", block.name)
        missing = _empty_cells(entry, armoured=armoured) if is_a_row else block.missing
        if missing:
            gap = _gap(name or f"#{number}", name or place or "", missing, typed, entry)
            reading.gaps.append(gap)
            missing = [key for key in missing if key not in gap.filled]
        if is_a_row:  # Missing hit points have a remark of their own.
            reading.remarks += remarks_on(StatBlock(name=name), [*{"armour_class"} & {*missing}])
            continue
        entry.setdefault("name", name[: LONGEST_NAME + 5])
        if essential := [key for key in missing if key in ESSENTIAL]:
            reading.left_out.append(LeftOut(name, at(place, lacking_words(essential))))
            continue
        entries = reading.document.setdefault("creatures", [])
        reading.places["creatures", len(entries)] = place or quoted(name)
        entries.append(entry)
        reading.remarks += remarks_on(replace(block, name=entry["name"]), missing)
    return reading


def _empty_cells(row: Facts, *, armoured: bool) -> list[str]:
    """`armoured` says that other rows give an armour class or a defence."""
    lacks_armour = armoured and not ({"armour_class", "defence"} & {*row} or row["block"].is_cairn)
    return ["hp"] * ("hp" not in row) + ["armour_class"] * lacks_armour if "name" in row else []


def _gap(gap_id: str, title: str, missing: list[str], typed: Typed, entry: Facts) -> Gap:
    """What is typed goes into `entry`."""
    gap = Gap(gap_id, title, {key: typed.get(gap_id, {}).get(key, "").strip() for key in missing})
    for key, text in gap.typed.items():
        value = " ".join(text.split())[:LONGEST_NAME] if key == "name" else _number(key, text)
        if text and value is None:
            cause = _("Give a number from %(least)d to %(most)d.")
            limits = dict(zip(("least", "most"), RANGES[key], strict=True))
            gap.mistakes.append(at(str(FIGURES[key]), cause % limits))
        elif text:
            (entry.setdefault("scores", {}) if key in ABILITIES else entry)[key] = value
            gap.filled.append(key)
    return gap


def _number(key: str, text: str) -> float | None:
    number: float | None = int(text) if re.fullmatch("[0-9]{1,4}", text) else None
    if key == "speed" and (length := distance_in(text)):
        number = length.metres("m")
    least, most = RANGES[key]
    return number if number is not None and least <= number <= most else None
