"""Whose stat block it is, from the lines above its figures."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules.folding import folded
from rules.stat_blocks.lines import Line
from rules.stat_blocks.passages import part_of
from rules.stat_blocks.words import SIZE_AND_TYPE, pattern

MOST_WORDS = 8
NEAR = 4  # Lines.
GIVEN = pattern(r"(?:name|nom|title|titre|monster|monstre|creature|combat|fight) ?: ?[\"]?(?=\S)")
AROUND = pattern(
    r"^(?:[0-9]{1,3}(?:-[0-9]{1,3})?[.)]? (?:- )?|[0-9]{1,3} ?[x×] )(?=[^\W\d])"
    r"|\s\(?[x×] ?[0-9]+\)?$|\s\([0-9]+\)$"
    r"|[ ,(–—-]++(?:cr|fp|challenge)[ :]*+[0-9].*|\s(?:stats|stat ?block|statistics)$|\s?\{[#:.].*"
)
FOOTER = re.compile(r"[0-9]{2,3} [A-Z][^0-9]{8,60}|[^0-9]{8,60} [0-9]{2,3}")
UNFINISHED = pattern(r" (?:of|the|de|du|des|la)$")  # A name that goes on below.
NOT_A_NAME = pattern(r"[.!?,;]$|[:=]|^\[.*\]$|\b(?:is|are|has|est|sont)\b|^[0-9 ]*$|^\(")
FACT = pattern(
    r"(?:size|taille|(?:creature |sub|sous-)?type|aligne?ment|source|habitat|environn?e?ment|race"
    r"|stat(?:istic|istique)?s?|attribute?|property|propriété|field|champ|caractéristique) ?:?"
)
SMALL_WORDS = re.compile(
    r"(?<= )(?:Of|The|In|De|Du|Des|La|Le|Les|À|Au|Aux)(?= )|(?<=['’])S\b|(?<= )[DL](?=['’])"
)


@dataclass
class Title:
    start: int = 0  # The index of the block's first line.
    name: str = ""
    description: str = ""
    is_near: bool = False  # The name stands just above the figures, or on their line.


def title_above(lines: Sequence[Line], start: int, floor: int) -> Title:
    """It looks no higher than `floor`, where the previous block's figures end."""
    title = Title(start)
    near = range(start - 1, max(floor, start - NEAR) - 1, -1)
    size = next((at for at in near if lines[at].level or _is_size(lines[at])), None)
    if size is not None and _is_size(lines[size]):
        wrapped = (
            it.text for it in lines[size + 1 : start] if it.text[0].islower() or "," in it.text
        )
        title.start, title.description = size, " ".join([lines[size].text, *wrapped])
    above = range(title.start - 1, floor - 1, -1)
    heading = _heading(lines, above)
    nearest = next(
        (at for at in above if not (_is_skipped(lines[at]) or _is_a_fact(lines, at))), None
    )
    if nearest is not None and (name := name_in(lines[nearest], is_lead=lines[start].is_inner)):
        is_same = heading is not None and folded(name_in(lines[heading])) == folded(name)
        title.name = name_in(lines[heading]) if heading is not None and is_same else name
        title.start, title.is_near = nearest, True
        if nearest > floor and UNFINISHED.search(first := name_in(lines[nearest - 1])):
            title.start, title.name = nearest - 1, f"{first} {name}"
    elif heading is not None:
        title.start, title.name = heading, name_in(lines[heading])
    else:
        given = (at for at in above if GIVEN.match(lines[at].text))
        title.name = next((name_in(lines[at]) for at in given), "")
    if not title.name and above and lines[above[0]].is_italic:  # It is a name, and no caption.
        title.name = name_in(lines[above[0]])
        title.start, title.is_near = (above[0], True) if title.name else (title.start, False)
    return title


def _heading(lines: Sequence[Line], above: range) -> int | None:
    """Figures under "Statistics" go by the heading that holds it, and not by its "Description"."""
    deepest = 6
    for at in above:
        if lines[at].level and part_of(lines[at]) == "figures":
            deepest = max(1, lines[at].level - 1)
        elif 0 < lines[at].level <= deepest and name_in(lines[at]):
            return at
    return next((at for at in above if lines[at].level and name_in(lines[at])), None)


def _is_size(line: Line) -> bool:
    """Not the name of a "Huge Giant Crab"."""
    found = SIZE_AND_TYPE.search(line.text, 0, 100)
    if not found or len(line.text) > 160 or (found.start() and not line.text[0].isupper()):
        return False
    is_whole = "," in line.text or (line.is_italic and not line.level) or "taille" in line.text
    is_first = found.start() == 0 or ":" in line.text[: found.start()]
    return is_first and (
        is_whole or (not (line.level or line.lead) and found.end() == len(line.text))
    )


def _is_skipped(line: Line) -> bool:
    """A page's number, a caption, or the name in another language."""
    is_footer = not line.lead and FOOTER.fullmatch(line.text)
    is_aside = line.is_italic or is_footer or re.fullmatch(r"[0-9]+|\[.*\]|\(.*\)", line.text)
    return bool(not line.level and (is_aside or part_of(line) == "figures"))


def _is_a_fact(lines: Sequence[Line], at: int) -> bool:
    """A cell of a table of facts, as in "| Alignment | Unaligned |"."""
    first = at - 1 if lines[at].is_inner else at
    row = lines[first : first + 2]
    return len(row) == 2 and row[0].number == row[1].number and bool(FACT.fullmatch(row[0].text))


def name_in(line: Line, *, is_lead: bool = False) -> str:
    """Empty if it is no name. With `is_lead`, figures follow it on its line."""
    if len(line.text) > 150 or line.kind or part_of(line):
        return ""
    given = GIVEN.match(line.text)
    text = line.text[given.end() :].rstrip('"') if given else line.text
    text = text.rstrip(" :(–—-,." if is_lead else " :")
    name = AROUND.sub("", text).strip()
    is_plain = not (line.level or given or line.lead == line.text)
    if is_plain and (NOT_A_NAME.search(name) or len(name.split()) > MOST_WORDS):
        return ""
    if is_plain and not (name[:1].isupper() or (is_lead and name != text)):
        return ""
    return tidy_name(name)


def tidy_name(name: str) -> str:
    """Without the capitals of a title."""
    if name.isupper() and len(name) > 2:
        return SMALL_WORDS.sub(lambda word: word[0].lower(), name.title())
    return name[:1].upper() + name[1:]
