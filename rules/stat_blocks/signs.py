"""Quick tests that tell a stat block from other text, without reading it."""

import re
from collections.abc import Iterable

from rules.folding import folded

LONGEST_FIGURES = 300  # Of one line.
_HP = "hit points|hit dice|points de vie|hp|pv|hd|dv"
_AC = "armou?r class|classe d.armure|ac|ca|def|defen[cs]e"
_ABILITY = (
    "str(?:ength)?|for(?:ce)?|dex(?:terit[ey])?|agi|con(?:stitution)?|int(?:elligence)?"
    "|wis(?:dom)?|sag(?:esse)?|wil|vol|cha(?:rism[ae])?"
)
LABELLED = re.compile(rf"\b(?:(?P<hp>{_HP})|(?P<ac>{_AC})|(?P<ability>{_ABILITY}))[ :=\"]*+[0-9]")
ONE_LINE = re.compile(rf"[0-9]+ (?:{_HP})\b(?:.{{1,20}}?[0-9] (?:{_ABILITY})\b){{2}}")  # Cairn's.
ABILITY_ROW = re.compile(rf"(?:(?:{_ABILITY})\b[\s|]*+){{6}}")
STAT_BLOCK_PART = re.compile(
    "(?:(?:bonus|legendary|lair|mythic|special) )?"
    "(?:(?:re)?actions?|traits|abilities|attacks|attaques|capacites|spells|spellcasting|sorts)"
    "(?: (?:bonus|legendaires|speciales|de repaire))?|"
)
ANY_FIGURE = re.compile(
    r"(?=[ACHPSDacdhps])(?:(?<![^\W\d_])(?:hp|pv|pd[vp]|pp|ac|ca|dex)(?![^\W\d_])"
    r"|hit.{0,2}(?:points|dice)|points.de.vie|statblock|dext.rit"
    r"|armou?r.class|classe.d.armure)",
    re.IGNORECASE,
)


def may_hold_blocks(text: str) -> bool:
    return bool(ANY_FIGURE.search(text))


def stat_block_at(lines: Iterable[tuple[int, str]]) -> int:
    """The number of its first line of figures, or 0.

    Its figures begin their lines. In a table of monsters, a number or a name comes first.
    """
    first = 0
    kinds: set[str | None] = set()
    abilities: set[str] = set()
    for number, line in lines:
        text = _bare(line)
        if ONE_LINE.match(text) or ABILITY_ROW.fullmatch(text):
            return first or number
        for figure in LABELLED.finditer(text) if LABELLED.match(text) else ():
            first = first or number
            kinds.add(figure.lastgroup)
            abilities.update([figure["ability"]] if figure["ability"] else [])
    is_one = len(abilities) >= (2 if "hp" in kinds else 6) or kinds >= {"hp", "ac"}
    return first if is_one else 0


def has_figures(line: str) -> bool:
    """It starts as a line of a stat block does."""
    text = _bare(line)
    return bool(LABELLED.match(text) or ONE_LINE.match(text) or ABILITY_ROW.match(text))


def _bare(line: str) -> str:
    return re.sub(r"[*_]", "", folded(line[:LONGEST_FIGURES])).lstrip("-+•>| \t")
