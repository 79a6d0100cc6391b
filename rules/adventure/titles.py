"""Headings that have no `#`: underlined, in bold, in capitals, or named as in "Scene 2"."""

import re
from collections.abc import Iterator

from rules.adventure.plain import any_of, folded
from rules.adventure.traced import BOX, CODE, PICTURE, SECRET, Edit, Traced
from rules.stat_blocks.signs import has_figures

LONGEST = 70
UNDERLINE = re.compile(r"[ ]{0,3}(?:={3,}+|-{3,}+)[ \t]*+")
TIGHT = re.compile(r"#{2,6}+(?=[^\W_])|#(?=[A-ZÀ-Þ][^\W\d]*+ \w)")  # As in "##Title".
OTHER_BLOCK = re.compile(rf"\s|[#>|{BOX}{CODE}{PICTURE}]|[-*+]\s|[-=_*]{{3}}\s*$|{SECRET}+$")
BOLD = re.compile(rf"(\*\*\*?|__)(?P<title>[^*_]++)\1[ {SECRET}]*+")
NUMBER = r"\s(?:n[o°] ?)?(?:[a-z]?\d{1,3}[a-z]?|[ivx]{1,5}|one|two|three|un|une|deux|trois|premier)"
THEN = r"(?:$|\s?[-:.)]\s?\S)"
CHAPTER = re.compile(
    any_of("chapter, chapitre, act, acte, part, partie, episode") + NUMBER + THEN
    + "|(?:prologue|epilogue|introduction|conclusion|synopsis)$"
)  # fmt: skip
SCENE = re.compile(
    any_of("scene, room, area, encounter, salle, piece, zone, lieu, rencontre") + NUMBER + THEN
)
KEYED = re.compile(r"[A-Z]?\d{1,3}[a-z]?[.)] [A-ZÀ-Þ]")
ITEM = re.compile(r"\s|[-*+]\s|\d{1,3}(?:\s?[-–]\s?\d{1,3})?[.):]\s")
NAMES_A_DIE = re.compile(r"(?<![a-z])d\d|\b(?:dc|dd) ?\d")


def with_headings(text: Traced) -> Traced:
    return text.edited(_headings(text.text.split("\n")))


def _headings(lines: list[str]) -> Iterator[Edit]:
    at, above, is_underline = 0, "", False  # `above` is the last line that is not empty.
    for number, line in enumerate(lines):
        title = line.rstrip()
        if is_underline or (title.startswith("===") and UNDERLINE.fullmatch(line)):
            is_underline, title = False, ""
            yield at, at + len(line), ""
        elif tight := TIGHT.match(title):
            yield at + tight.end(), at + tight.end(), " "
        elif title and len(title) <= 2 * LONGEST and not OTHER_BLOCK.match(title):
            is_first = not number or not lines[number - 1].strip(" \t-*_") or above.startswith("#")
            below = lines[number + 1 : number + 4]
            if level := _underlined(title, below, is_first or above[-1:] in ".!?"):
                is_underline = True
            elif is_first or above[-1:] in ".!?»”":
                level = _unmarked(title, above, below, is_first=is_first)
            if level:
                yield at, at, "#" * level + " "
                title = "#"
        above = title or above
        at += len(line) + 1


def _underlined(title: str, below: list[str], starts_block: bool) -> int:
    """A line of dashes under a sentence is a rule, whatever Markdown says."""
    if not below or not UNDERLINE.fullmatch(below[0]) or "|" in title:
        return 0
    if "=" in below[0]:
        return 1
    return (
        2 if starts_block and title.rstrip("*_")[-1:] not in ".,;" and not has_figures(title) else 0
    )


def _unmarked(title: str, above: str, below: list[str], *, is_first: bool) -> int:
    """Below the levels that are written, so that these are scenes only where there is no other."""
    bold = BOLD.fullmatch(title)
    words = bold["title"].strip() if bold else title
    if not words or len(words) > LONGEST or words[-1] in '.,;:!…"»”*' or words[0] in '"«“(—–':
        return 0
    text, following = folded(words), next(filter(str.strip, below), "")
    if "|" in words or following[:1].islower() or has_figures(words):
        return 0
    if CHAPTER.match(text):
        return 5
    if bold or SCENE.match(text):
        return 0 if re.search(r"\b(?:dc|dd) ?\d", text) else 6
    if KEYED.match(words):
        is_listed = ITEM.match(above) or ITEM.match(following) or above.endswith(":")
        return 6 if len(following) > len(words) and not is_listed else 0
    is_loud = words.isupper() and re.search(r"[^\W\d]{4}", words) and not NAMES_A_DIE.search(text)
    return 6 if is_loud and (is_first or len(words.split()) > 1) and words[0].isalnum() else 0
