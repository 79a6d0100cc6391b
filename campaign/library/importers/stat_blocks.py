"""Tells a creature's stat block, whose lines and grids are no random table."""

import re
from collections.abc import Iterable

from django.utils.translation import gettext as _

from campaign.content.files.errors import at, line_place
from campaign.library.importers.findings import FoundTable
from campaign.library.importers.headings import plain_heading
from campaign.table.searching import folded

LONGEST_LINE = 300
_HP = "hit points|hit dice|points de vie|hp|pv|hd|dv"
_AC = "armou?r class|classe d.armure|ac|ca|def|defen[cs]e"
_ABILITY = (
    "str(?:ength)?|for(?:ce)?|dex(?:terit[ey])?|agi|con(?:stitution)?|int(?:elligence)?"
    "|wis(?:dom)?|sag(?:esse)?|wil|vol|cha(?:rism[ae])?"
)
LABELLED = re.compile(rf"\b(?:(?P<hp>{_HP})|(?P<ac>{_AC})|(?P<ability>{_ABILITY}))[ :=\"]*+[0-9]")
ONE_LINE = re.compile(rf"[0-9]+ (?:{_HP})\b(?:.{{1,20}}?[0-9] (?:{_ABILITY})\b){{2}}")  # Cairn's.
ABILITY_ROW = re.compile(rf"(?:(?:{_ABILITY})\b[\s|]*+){{6}}")
PARTS = re.compile(
    "(?:(?:bonus|legendary|lair|mythic|special) )?"
    "(?:(?:re)?actions?|traits|abilities|attacks|attaques|capacites|spells|spellcasting|sorts)"
    "(?: (?:bonus|legendaires|speciales|de repaire))?|"
)


def stat_block_at(lines: Iterable[tuple[int, str]]) -> int:
    """The number of its first line of figures, or 0.

    Its figures begin their lines. In a table of monsters, a number or a name comes first.
    """
    first = 0
    kinds: set[str | None] = set()
    abilities: set[str] = set()
    for number, line in lines:
        text = re.sub(r"[*_]", "", folded(line[:LONGEST_LINE])).lstrip("-+•>| \t")
        if ONE_LINE.match(text) or ABILITY_ROW.fullmatch(text):
            return first or number
        for figure in LABELLED.finditer(text) if LABELLED.match(text) else ():
            first = first or number
            kinds.add(figure.lastgroup)
            abilities.update([figure["ability"]] if figure["ability"] else [])
    is_one = len(abilities) >= (2 if "hp" in kinds else 6) or kinds >= {"hp", "ac"}
    return first if is_one else 0


def is_part_of_one(title: str) -> bool:
    return bool(PARTS.fullmatch(plain_heading(title)))


def stat_block(name: str, line: int) -> FoundTable:
    """A table that cannot be read, which says why."""
    cause = _(
        "This is a creature’s stat block, and not a random table. "
        "Write the creature in the library, or import it from CSV."
    )
    return FoundTable(name, mistakes=[at(line_place(line), cause)])
