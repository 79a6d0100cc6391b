"""What follows a formula is its comment, unless it could have been meant as more formula."""

import re
import unicodedata
from collections.abc import Collection, Iterator

from rules.dice.dice_words import asks_for_secrecy, could_change_dice, mentions_edge
from rules.dice.edge import edge_in, has_edge, unclear_edge, with_edge
from rules.dice.errors import DiceError
from rules.dice.notation import write
from rules.dice.scanner import Scanner
from rules.dice.tree import Dice, Node, Number, Operation, walk
from rules.messages import gettext_noop

_DIE = r"(?:(?<![^\W\d])d(?:[0-9%]|f\b)|[0-9]d\b)"
_SIGN = "[<>=≤≥]"
_NOTATION_ANYWHERE = re.compile(
    rf"{_DIE}|\b[kd][hl][0-9]*\b|(?:[-+*]|\bx) ?(?:[0-9@]|\([0-9])|/ ?[0-9]+\b(?<![0-9]/[0-9])"
)
_NOTATION_FIRST = re.compile(
    rf"(?:k|d|r[or]?|xo?|e|c[sf]|d?f|min?|max?|plus|minus|moins|fois) ?(?:[0-9]|{_SIGN})"
    r"|(?:k|r[or]?|xo?|c[sf]|s[ad]?[0-9]+)(?![\w'’])"
    r"|(?:keep|drop|reroll|garder|relancer|mod) (?:[0-9]|high|low|best|worst|les? )"
    r"|\( ?[0-9]"
)


def take_edge(scanner: Scanner, root: Node) -> Node:
    """Apply a closing `adv` or `dis`, if there is one and the dice that it changes are plain."""
    words = scanner.rest.partition("#")[0]
    if words and (edge := edge_in(words)) and (changed := with_edge(root, edge)):
        scanner.position += len(words)
        return changed
    return root


def read_comment(scanner: Scanner, root: Node, skills: Collection[str]) -> str:
    if not scanner.rest:
        return ""
    if isinstance(root, Number) and scanner.peek(rf" ?# ?[0-9]*{_DIE}"):
        raise DiceError(
            gettext_noop("“%(text)s” would repeat a roll. Make the rolls one at a time."),
            text=scanner.typed[:30],
        )
    if scanner.take(r" ?(?:#|//|\\)"):
        return scanner.rest.strip()
    if not scanner.take(r" |(?<=[\])}])|(?=[,:] )"):
        raise scanner.unreadable()
    scanner.take("[,:] ")
    words = scanner.plain[scanner.position :].partition("#")[0]
    if _NOTATION_FIRST.match(words) or _NOTATION_ANYWHERE.search(words) or _adds_name(scanner):
        raise _part_of_the_roll(scanner)
    if not _opens_prose(scanner.rest[0]):
        raise scanner.unreadable()
    if error := _doubt_about_words(scanner, root, skills):
        scanner.doubt(error)
    return scanner.rest


def _doubt_about_words(scanner: Scanner, root: Node, skills: Collection[str]) -> DiceError | None:
    words = scanner.rest.partition("#")[0].strip()
    if (edge := edge_in(words)) and has_edge(root, edge):
        return None
    if mentions_edge(words):
        return unclear_edge(words)
    if asks_for_secrecy(words):
        cause = gettext_noop(
            "“%(text)s” would not hide this roll. Write /gr %(formula)s to roll for the GM, "
            "or put # before a comment."
        )
        return DiceError(cause, text=words, formula=write(root))
    # In `1d20+4 perception`, the skill says what the 4 is for.
    has_bonus = any(isinstance(term, Number) for node in walk(root) for term in _summed(node))
    for name in _names_among(scanner, words):
        if name not in scanner.named and not (has_bonus and name in skills):
            return DiceError(
                gettext_noop(
                    "“%(name)s” is on the sheet. Write %(formula)s + %(name)s to add it, "
                    "or put # before a comment."
                ),
                name=name,
                formula=write(root),
            )
    if could_change_dice(words):
        return _part_of_the_roll(scanner)
    if not any(isinstance(node, Dice) for node in walk(root)):
        return DiceError(
            gettext_noop(
                "“%(text)s” throws no dice. Write them as in 3d6, or put # before a comment."
            ),
            text=scanner.typed[:60],
        )
    return None


def _summed(node: Node) -> tuple[Node, ...]:
    return node.operands if isinstance(node, Operation) and node.operator in ("+", "-") else ()


def _names_among(scanner: Scanner, words: str) -> Iterator[str]:
    done = 0
    for word in re.finditer(r"\w+", words):
        start = scanner.position + word.start()
        # FOR is strength in French, but not in "roll for initiative".
        is_preposition = word[0] in ("for", "For") and word.end() < len(words)
        if start >= done and not is_preposition and (found := scanner.find_name(start)):
            name, done = found
            yield name


def _part_of_the_roll(scanner: Scanner) -> DiceError:
    return DiceError(
        gettext_noop(
            "“%(text)s” looks like part of the roll. Write it in the formula, "
            "as in 4d6kh3 + 2, or put # before it to make it a comment."
        ),
        text=scanner.rest[:60],
    )


def _adds_name(scanner: Scanner) -> bool:
    """Whether the words go on with a sum, as in `1d8 slashing + STR`."""
    words = scanner.plain[scanner.position :].partition("#")[0]
    signs = re.finditer(r"(?:[+*]| -) ?", words)
    return any(scanner.find_name(scanner.position + sign.end()) for sign in signs)


def _opens_prose(character: str) -> bool:
    is_emoji = unicodedata.category(character) == "So" and character != "°"
    return character.isalpha() or character in "«“‘\"'(¿¡" or is_emoji
