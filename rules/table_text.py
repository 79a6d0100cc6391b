"""The text of a table's row: its dice, its links to other tables, and what it hides."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rules.dice import DiceError, Formula, parse_stored
from rules.dice.scanner import fold
from rules.hidden_text import split_hidden
from rules.packs import Text

BULLET = "• "  # Starts each line of a row that gives several results at once.

# Obsidian's Dice Roller writes a draw as "dice: [[Note#^block]]".
_BRACKETS = re.compile(
    r"(?:dice: ?(?=\[\[[^\[\]^]{0,200}\^))?\[\[((?:[^\[\]]|\[[^\[\]]{0,120}\]){1,200})\]\]"
)
_APOSTROPHES = str.maketrans("‘ʼ`´", "''''")

# Without brackets, dice need their count: "d20" names a kind of die as often as a roll.
_DICE = r"[0-9]{1,9}d(?:[0-9]{1,9}|%)"
_THOUSANDS = r"[, \u00a0\u202f](?=000(?![0-9]))"
_TERM = rf"(?:{_DICE}|[0-9]{{1,9}}(?:{_THOUSANDS}000){{0,2}})"
_SIGN = r"(?:\s?[+*×x]\s?|[-−–])"  # With spaces round it, a dash may be punctuation.
_SUM = re.compile(rf"(?<![0-9]){_TERM}(?:{_SIGN}{_TERM})*", re.IGNORECASE)
_UNIT = r"(?:h|mi?n|[ck]?m|kg|ft|lbs?|[csegp]p|p[caeov]|hp|xp)\b"
# Signs that a sum is only a part of what was written, which is then left alone.
_TIED_BEFORE = re.compile(
    r"(?:[^\Wx]|\wx|[/\\@#=^]|\S[-−–*×.]|[0-9],|[0-9)]\s?[-−–/÷]\s|[0-9]\s\()\Z", re.IGNORECASE
)
_TIED_AFTER = re.compile(
    rf"(?!{_UNIT})\w|[°º!^]|[-−–+*]\w|[.,]\w|\s?[×÷<>=≤≥]|\s[x*]\s|\s?[-−–/]\s?[0-9]|/d[0-9]"
    r"|\s(?:k[hl]?|d[hl])[0-9]|\s(?:keep|drop|reroll|garde[rz]|relance[rz])\b",
    re.IGNORECASE,
)
_LOOK_BACK = 4
_ASIDE = re.compile(r"\([^()]*+\)")


@dataclass(frozen=True)
class Roll:
    formula: Formula
    written: str
    bracketed: bool


@dataclass(frozen=True)
class Link:
    name: str  # Or key, as written between the brackets.


def pieces(text: str) -> Iterator[str | Roll | Link]:
    plain = _without_asides(text)
    done = 0
    for match in _BRACKETS.finditer(text):
        yield from _plain_pieces(text[done : match.start()], plain[done : match.start()])
        yield _bracketed(match[1])
        done = match.end()
    yield from _plain_pieces(text[done:], plain[done:])


def links(text: Text) -> set[str]:
    """In any of its languages."""
    inside = (part for each in versions(text).values() for part in _BRACKETS.findall(each))
    return {piece.name for piece in map(_bracketed, inside) if isinstance(piece, Link)}


def split_row(text: Text) -> tuple[Text, Text]:
    """As players get it, and what its writer hid, a part on each line."""
    split = {language: split_hidden(each) for language, each in versions(text).items()}
    return (
        text_of({language: each.shown for language, each in split.items()}),
        text_of({language: "\n".join(each.hidden) for language, each in split.items()}),
    )


def with_hidden(shown: Text, hidden: Text) -> Text:
    """One text, which `split_row` takes apart again."""
    languages = [each for each in versions(shown) | versions(hidden) if each] or [""]
    pairs = {each: (_version(shown, each), _version(hidden, each)) for each in languages}
    return text_of({k: f"{a} {as_hidden(b)}" if b else a for k, (a, b) in pairs.items()})


def as_hidden(words: str) -> str:
    """Between the marks that keep them from players. Marks among them would end it early."""
    inside = re.sub("%{2,}", "%", words).replace("`", "'")
    return f"%%{inside}{' ' * inside.endswith('%')}%%" if inside.strip("% ") else ""


def text_of(by_language: Mapping[str, str]) -> Text:
    """A plain text where every language has the same."""
    different = set(by_language.values())
    return dict(by_language) if len(different) > 1 else different.pop()


def _version(text: Text, language: str) -> str:
    by_language = versions(text)
    return by_language.get(language, next(iter(by_language.values())))


def versions(text: Text) -> dict[str, str]:
    """By language. A text for all of them is under the empty one."""
    return text if isinstance(text, dict) else {"": text}


def name_folded(name: str) -> str:
    return fold(name.translate(_APOSTROPHES))


def _bracketed(inside: str) -> Roll | Link:
    formula = _formula(f"[[{inside}]]") if re.search("[dD][0-9%fF(]", inside) else None
    # Words after dice make a table's name, as in "1d20 magic items", unless pasted from a chat.
    if formula and (not formula.comment or inside.startswith("/")):
        return Roll(formula, f"[[{inside}]]", bracketed=True)
    return Link(inside.strip())


def _without_asides(text: str) -> str:
    """Dice in parentheses after a name, as in "Sword (1d8)", describe it. Places are kept."""
    name = re.search(r"[^\W\d]{2}", text)
    start = name.start() if name else len(text)
    return text[:start] + _ASIDE.sub(lambda aside: "_" * len(aside[0]), text[start:])


def _plain_pieces(text: str, without_asides: str) -> Iterator[str | Roll]:
    done = 0
    for match in _SUM.finditer(without_asides):
        start, end = match.span()
        if (
            "d" in match[0].lower()
            and not _TIED_BEFORE.search(text, max(0, start - _LOOK_BACK), start)
            and not _TIED_AFTER.match(text, end)
            and (formula := _formula(re.sub("[xX]", "*", re.sub(_THOUSANDS, "", match[0]))))
        ):
            yield text[done:start]
            yield Roll(formula, match[0], bracketed=False)
            done = end
    yield text[done:]


def _formula(text: str) -> Formula | None:
    try:
        return parse_stored(text)
    except DiceError:
        return None
