"""From Markdown, HTML, Homebrewery or text copied from a PDF, to plain lines."""

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from rules.stat_blocks.words import ABILITY, LABELS, pattern

LONGEST_LINE = 20_000
SRD_SPACE = re.compile("\t\n ?\u00a0")  # What a copy of the SRD 5.1 has between its words.
ODD_HYPHEN = re.compile("-?\u00ad?[\u2010\u2011]++|\u00ad(?=\n)")
UNSEEN = re.compile("[\u00ad\u200b-\u200d\u2060\ufeff\x00-\x08]")
MINUS = re.compile(r"[−‒]|[–—](?=[0-9])|(?<=[0-9] )[–—](?= [0-9])")
# A scan gives letters for the digits that look like them, as in "24 (3d1O + 8)".
SCANNED_DICE = re.compile(
    r"(?<=[0-9] \()[0-9lIS]{1,2}d[0-9lIO]{1,2}(?: ?[-+] ?[0-9lIO]{1,2})?(?=\))"
)
SCANNED_DIGITS = str.maketrans("lIOS", "1105")
# As in "14 (1d20+4) to hit", where the first number is a mean or the bonus again.
ROLLED_BONUS = re.compile(
    r"[-+]?\b[0-9]{1,2} \(1?d20 ?([-+] ?[0-9]{1,2})\)(?= (?:to hit|(?:au|pour) toucher))"
)
MARGIN = re.compile(r"(?P<quote>(?:\s*+>)*+)\s*+(?P<item>[-+*•●▪]\s++(?![0-9]\W*+$))?")
RULE = re.compile(r"[-=_*:|+ ]*+")
HEADING = re.compile(r"(#{1,6})(?!#) *+")
COMMENT = re.compile(r"%%[^%]{0,500}+%%|<!--[^>]{0,500}+>")
TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9-]*+)[^<>]{0,500}+>")
BREAKING = {"br", "p", "div", "li", "tr", "td", "th", "hr", "dt", "dd", "section", "table"}
LINK = re.compile(
    r"!\[\[[^\[\]]*+\]\]|!\[[^\[\]]*+\]\([^()]*+\)(?:\{[^{}]*+\})?|\[![^\[\]]*+\][+-]?|\[\]\[\w++\]"
    r"|\[\[/\w++ (?P<rolled>[^\[\]#]*+)[^\[\]]*+\]\](?:\{(?P<shown>[^{}]*+)\})?"
    r"|@\w++\[[^\[\]]*+\]\{(?P<label>[^{}]*+)\}|&[rR]eference\[(?:\w++=)?(?P<rule>\w++)[^\[\]]*+\]"
    r"|\[\[(?:[^\[\]|]*+\|)?(?P<note>[^\[\]]*+)\]\]"
    r"|\[(?P<words>[^\[\]]*+)\]\((?:[^()]|\([^()]*+\)){0,300}+\)"
)
# Obsidian's Dice Roller, with or without the words that it shows.
ROLLER = re.compile(
    r"`?dice: ?(?:[^|`\s]{1,30}+(?:\|\w{1,12}+(?!\())*+\|text\((?P<shown>[^()]*+)\)"
    r"|(?:1?d20(?= ?[-+]))?(?P<dice>[-+0-9d ]{0,30}[0-9])(?:\|\w{1,12}+)*+)`?"
)
LAYOUT = re.compile(r"\{\{[^\s{}]*+|\}\}|\\(?:page|column)\w*+|::++|%%|<!--|-->|\\$|^\^[\w-]++$")
BOLD_START = re.compile(r"[*_]{2,4}+ ?([^*_]{1,100}+)[*_]")
EMPHASIS = re.compile(r"\\(?=\W)|[*_`]++|~~")
FURNITURE = pattern(
    r"(?:[0-9]{1,3} )?(?:not for resale|(?:permission granted to print|interdit à la revente"
    r"|system reference document|document de référence du système)|page [0-9]+\b"
    r"|chapter [0-9]+ ?[|:]"
    r"|chapitre [0-9]+ ?[|:]|(?:document |this document )?for personal use only)"
)
NUMBERED = re.compile(r"([0-9]{1,3}) ([^0-9]{6,60})|([^0-9]{6,60}) ([0-9]{1,3})")
FIGURE_WORD = pattern(rf"\b(?:{LABELS.any}|{ABILITY.any}|dc|dd|hit|touché|perception)\b|[(,+]")


@dataclass(slots=True)
class Line:
    """Or a part of one, such as a table's cell."""

    number: int
    text: str
    level: int = 0  # Of a heading.
    lead: str = ""  # Its opening words, if they are bold.
    is_italic: bool = False
    is_item: bool = False
    is_quoted: bool = False
    is_inner: bool = False  # It does not start its line.
    follows_gap: bool = False
    follows_box: bool = False  # A Homebrewery box or a fence has just ended.
    kind: str = ""  # Of its figure: a key of `LABELS`, or "abilities".
    value: str = ""  # Without its label.


def tidy(text: str) -> str:
    text = ODD_HYPHEN.sub("-", SRD_SPACE.sub(" ", text))
    return MINUS.sub("-", UNSEEN.sub("", unicodedata.normalize("NFKC", text)))


def plain(text: str) -> str:
    """A field of YAML or JSON, with a line for each of its paragraphs."""
    return "\n".join(line.text for line in _lines(text))


def lines_of(text: str) -> list[Line]:
    return _without_furniture(list(_lines(text)))


def _lines(text: str) -> Iterator[Line]:
    gap, closed, depth, fenced, last = True, False, 0, False, None
    for number, raw in enumerate(tidy(text).split("\n"), 1):
        margin = MARGIN.match(raw)
        assert margin
        rest = raw[margin.end() : LONGEST_LINE].rstrip()
        if rest.startswith(("```", "~~~")):
            gap, closed, fenced = True, closed or fenced, not fenced
            continue
        if RULE.fullmatch(rest) and rest != "-":
            if last and not gap and re.fullmatch("={3,}|-{3,}", rest) and _may_be_title(last):
                last.level = 1 if "=" in rest else 2
            gap = gap or "|" not in rest
            continue
        for place, piece in enumerate(_pieces(rest)):
            last = _line(number, piece)
            last.is_item, last.is_quoted = bool(margin["item"]), bool(margin["quote"])
            last.is_inner, last.follows_gap, last.follows_box = place > 0, gap, closed
            if last.text:
                yield last
                gap = closed = False
        was_open, depth = depth, max(0, depth + rest.count("{{") - rest.count("}}"))
        closed = closed or bool(was_open and not depth)


def _may_be_title(line: Line) -> bool:
    return (
        not (line.is_item or line.is_inner)
        and len(line.text) < 60
        and not (re.search("[0-9.:,]", line.text))
    )


def _pieces(text: str) -> list[str]:
    if "%%" in text or "<!--" in text:
        text = COMMENT.sub(lambda it: it[0] if re.search(r"\b(?:HP|PV)\b", it[0]) else "", text)
    if "<" in text:
        text = TAG.sub(_as_markdown, text)
    if "&" in text:
        text = tidy(html.unescape(re.sub("&#[0-9]{9,}", "", text)))
    if "dice:" in text:
        text = ROLLER.sub(_words, text)
    if "[" in text:
        text = LINK.sub(_words, text)
    if "d20" in text:
        text = ROLLED_BONUS.sub(r"\1", text)
    text = SCANNED_DICE.sub(lambda it: it[0].translate(SCANNED_DIGITS), text)
    return [each for each in re.split(r"[|\n]", LAYOUT.sub(" ", text)) if each.strip()]


def _as_markdown(tag: re.Match[str]) -> str:
    name = tag[2].lower()
    if re.fullmatch("h[1-6]", name):
        return "\n" if tag[1] else "\n" + "#" * int(name[1])
    return (
        "\n" if name in BREAKING else {"b": "**", "strong": "**", "i": "*", "em": "*"}.get(name, "")
    )


def _words(found: re.Match[str]) -> str:
    return found[found.lastindex] if found.lastindex else ""


def _line(number: int, piece: str) -> Line:
    piece = piece.strip()
    if heading := HEADING.match(piece):
        piece = piece[heading.end() :].rstrip("#")
    bold = BOLD_START.match(piece)
    return Line(
        number,
        " ".join(EMPHASIS.sub("", piece).split()),
        level=len(heading[1]) if heading else 0,
        lead=" ".join(bold[1].split()) if bold else "",
        is_italic=not bold and piece.startswith(("*", "_")),
    )


def _without_furniture(lines: list[Line]) -> list[Line]:
    """A page's header or footer is known by its words, or comes again with a higher number."""
    pages: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for place, line in enumerate(lines):
        found = None if line.level or line.lead else NUMBERED.fullmatch(line.text)
        if found and not FIGURE_WORD.search(line.text):
            is_a_name = place + 1 < len(lines) and LABELS.within(lines[place + 1].text[:12])
            pages[found[2] or found[3]] += [] if is_a_name else [(place, int(found[1] or found[4]))]
    running = {
        place
        for found in pages.values()
        if len(found) > 1 and all(a[1] < b[1] for a, b in pairwise(found))
        for place, _page in found
    }
    return [
        line
        for place, line in enumerate(lines)
        if line.level or not (place in running or FURNITURE.match(line.text))
    ]
