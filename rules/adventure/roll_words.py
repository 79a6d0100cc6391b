"""A passage as a string of letters, one for each word, on which the patterns of rolls are written.

D a difficulty   A an ability   S a skill   C check   V save   R roll   P passive   n a number
o or   f of   g another linking word   X another word, with a capital   x any other word
Punctuation stands for itself, and the end of a sentence is a full stop.
"""

import re
from typing import NamedTuple

from rules.adventure.plain import Prose, any_of
from rules.adventure.skills import ABILITIES, IN_CAPITALS, SAVES, SKILLS

_NUMBER = r"(?P<number>[0-9]{1,2})(?![0-9%]|[.,][0-9]|d[0-9]|\s?%)"
_NAME = any_of(
    "dc, dd, nd, sd, cd, tn, d.c., diff, diff., dif, dif., difficulty, difficulte, seuil,"
    "difficulty class, degre de difficulte, niveau de difficulte, seuil de difficulte,"
    "target number"
)
_PURPOSE = r"(?:to|for|pour|permettant|du test|de ce test|of the check)\s[^.;:()0-9]{1,70}?\s"
_LINK = rf"\s*+(?:[:=(-]\s*+|(?:{_PURPOSE})?(?:is|est(?:\sde)?)\s++|(?:of|de|a)\s++)?"
LETTERS = {
    **dict.fromkeys(ABILITIES, "A"),
    **dict.fromkeys(SKILLS, "S"),
    **dict.fromkeys(["check", "test", "jet", "ability check", "skill check", "epreuve"], "C"),
    **dict.fromkeys(["test de competence", "jet de competence", "test de caracteristique"], "C"),
    **dict.fromkeys(["save", "saving throw", "saving roll", "sauvegarde", "js", "jds", "ts"], "V"),
    **dict.fromkeys(["jet de sauvegarde", "test de sauvegarde", "jet de protection", "svg"], "V"),
    **dict.fromkeys(["sauv.", "sauv", "jet de sauv.", "jet de sauv"], "V"),
    **dict.fromkeys(["checks", "tests", "jets", "rolls"], "c"),
    **dict.fromkeys(["saves", "saving throws", "jets de sauvegarde", "sauvegardes"], "v"),
    **dict.fromkeys(["passive", "passif", "passives", "passively"], "P"),
    **dict.fromkeys(["or", "ou", "/", "and/or", "ou bien"], "o"),
    **dict.fromkeys(["de", "d'", "du", "en", "sur", "sur la", "sous", "of", "in", "for"], "f"),
    **dict.fromkeys(
        ["a", "an", "un", "une", "with", "at", "avec", "vs", "vs.", "v.", "versus"], "g"
    ),
    **dict.fromkeys(["against", "contre", "reussi", "reussie", "successful", "basic"], "g"),
    **dict.fromkeys(["basique", "group", "de groupe", "simple", "flat"], "g"),
    **dict.fromkeys(["easy", "hard", "facile", "moyen", "difficile", "half", "negates"], "g"),
    **dict.fromkeys([">", "≥", ">=", "superieur a", "superieur ou egal a"], "g"),
    "roll": "R",
    "[": "(",
    "]": ")",
    "-": ":",
    "!": ".",
    "?": ".",
    ";": ".",
    **{sign: sign for sign in "(),:.|+"},
}
_LONG = ",".join(name for name in LETTERS if len(name) > 1 and not name.isalpha())
WORD = re.compile(
    rf"(?P<name>{_NAME})\)?{_LINK}{_NUMBER}(?P<range>(?:\s?[-/]\s?[0-9]{{2}}\b){{1,4}})?"
    rf"|(?P<before>[0-9]{{1,2}})\s?(?:dc|dd)\b(?!{_LINK}[0-9])"
    rf"|{any_of(_LONG)}(?:(?<=['.=])|(?!\w))|[0-9]++(?:\w++)?|\w++|\S"
)
HINT = re.compile(
    r"(?=[cdjnrst0-9>≥])(?:\b(?:dc|dd|nd|sd|cd|tn|d\.c|dif|seuil|target n|check|test|jet|sav|sauv"
    r"|j[ds]|ts\b|roll|svg)|\d(?:d[cd]|\+|\d(?:\)| ?:| to | pour ))|[>≥])"
)
GOES_ON = re.compile(r" ?\(?(?:sav|check|d[cd] ?\d|dif)")  # After the stop of an abbreviation.
IN_FRENCH = re.compile(r"\.? \(?(?:dd ?\d|diff?\b|difficulte)")


class Word(NamedTuple):
    start: int
    end: int
    text: str  # Folded. For a difficulty, its name.
    number: int = 0


def words_in(prose: Prose) -> tuple[str, list[Word]]:
    letters: list[str] = []
    words: list[Word] = []
    for match in WORD.finditer(prose.text):
        text, number = match[0], 0
        if match.lastgroup:
            text, number = match["name"] or "dc", int(match["number"] or match["before"])
            letter = "D" if 1 <= number <= 50 else "x"
            text = "range" if match["range"] else text
        elif text.isascii() and text.isdigit():
            letter, number = "n", int(text[:3])
        else:
            text = text if text.isalpha() else " ".join(text.split())
            letter = _letter(text, prose, match.start())
        is_abbreviated = text == "." and letters[-1:] == ["A"] and len(words[-1].text) == 3
        if is_abbreviated and GOES_ON.match(prose.text, match.end()):
            continue
        if letter == "S" and letters[-2:] == ["A", "o"] and words[-1].text == "/":
            letters[-1] = ":"  # "Wisdom/Perception" is one roll.
        letters.append(letter)
        words.append(Word(*match.span(), text, number))
    return "".join(letters), words


def _letter(text: str, prose: Prose, start: int) -> str:
    written = prose.written[start : start + len(text)]
    if text in IN_CAPITALS and (
        written.isupper() or (written.istitle() and IN_FRENCH.match(prose.text, start + 3))
    ):
        return "A"
    if text in SAVES and (written[0].isupper() or len(text) > 4 or _is_a_save(prose.text, start)):
        return "A"
    return LETTERS.get(text) or ("X" if written[0].isupper() else "x")


def _is_a_save(text: str, start: int) -> bool:
    """As in "a will save", and unlike "they will save the child"."""
    return bool(re.search(r"(?:\ba|[0-9])\s$", text[max(0, start - 3) : start])) and bool(
        re.match(r"\w++\ssav", text[start : start + 9])
    )
