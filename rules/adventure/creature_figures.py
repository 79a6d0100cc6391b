"""The figures of an adventure's stat blocks, under the names that its buttons use."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from rules.adventure.names import name_key
from rules.adventure.outline import Sized
from rules.adventure.plain import folded
from rules.adventure.reading import read
from rules.stat_blocks.printed import StatBlock
from rules.stat_blocks.signs import STAT_BLOCK_PART, may_hold_blocks


class Described(NamedTuple):
    section: int  # The index of the one where it starts.
    line: int  # In that section.
    block: StatBlock


def described_in(sections: Sequence[Sized]) -> dict[str, Described]:
    """By `name_key`. Of two under one name, the first."""
    found: dict[str, Described] = {}
    for start, end in _runs(sections):
        from rules.stat_blocks.reading import read_blocks  # Its patterns take room and time.

        sources = [_whole_lines(each.source) for each in sections[start:end]]
        above = [0, *accumulate(each.count("\n") for each in sources)]
        names = [
            (above[at] + first, above[at] + last, name)
            for at, source in enumerate(sources)
            for first, last, name in _names(sections[start + at].source)
        ]
        at = passed = 0
        for block in read_blocks("".join(sources)):
            while above[at + 1] < block.first_line:
                at += 1
            while passed < len(names) and names[passed][1] < block.first_line:
                passed += 1
            known = next(
                (it[2] for it in names[passed : passed + 1] if it[0] <= block.last_line), ""
            )
            if name := _name(block, known, is_taken=name_key(known) in found):
                place = start + at, block.first_line - above[at]
                found.setdefault(name_key(name), Described(*place, replace(block, name=name)))
    return found


def _whole_lines(source: str) -> str:
    return source.replace("\r\n", "\n").removesuffix("\n") + "\n"


def _runs(sections: Sequence[Sized]) -> Iterator[tuple[int, int]]:
    """A block's actions may have headings of their own, and so may its figures, under its name."""
    at = 0
    while at < len(sections):
        first, start, at = sections[at], at, at + 1
        if may_hold_blocks(first.source):
            while at < len(sections) and _belongs(sections[at], first):
                at += 1
            is_under_its_name = start and not may_hold_blocks(sections[start - 1].source)
            yield start - bool(is_under_its_name and sections[start - 1].level < first.level), at


def _belongs(section: Sized, first: Sized) -> bool:
    is_deeper = 0 < first.level < section.level
    return is_deeper or bool(STAT_BLOCK_PART.fullmatch(folded(section.title)) and section.level)


def _names(source: str) -> Iterator[tuple[int, int, str]]:
    """With the first and last lines of each block that the text's reader has recognised."""
    line, done = 1, 0
    for block in read(source) if may_hold_blocks(source) else ():
        for each in block.with_hidden_blocks():
            if each.name and each.start >= done:
                line, done = line + source.count("\n", done, each.start), each.start
                yield line, line + source.count("\n", each.start, each.end), each.name


def _name(block: StatBlock, known: str, *, is_taken: bool) -> str:
    """A few figures that the text's reader did not name may be a door's."""
    if known and not is_taken and name_key(known) != name_key(block.name):
        return known[:1].upper() + known[1:]
    return block.name if known or block.description or len(block.scores) > 2 else ""
