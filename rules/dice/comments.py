"""What follows a formula is its comment, unless it could have been meant as more formula."""

import re
import unicodedata

from rules.dice.errors import DiceError
from rules.dice.scanner import Scanner
from rules.messages import gettext_noop

_DIE = r"(?:(?<![^\W\d])d(?:[0-9%]|f\b)|[0-9]d\b)"
_SIGN = "[<>=≤≥]"
_NOTATION_ANYWHERE = re.compile(
    rf"{_DIE}|\b[kd][hl][0-9]*\b|(?:[-+*]|\bx) ?(?:[0-9@]|\([0-9])|/ ?[0-9]+\b(?<![0-9]/[0-9])"
)
# Only at the start: further on, "r2" or "max 3" is as likely a room or a remark.
_NOTATION_FIRST = re.compile(
    rf"(?:k|d|r[or]?|xo?|e|c[sf]|d?f|min?|max?|plus|minus|moins|fois) ?(?:[0-9]|{_SIGN})"
    r"|(?:k|r[or]?|xo?|c[sf]|s[ad]?[0-9]+)(?![\w'’])"
    r"|(?:keep|drop|reroll|garder|relancer|mod) (?:[0-9]|high|low|best|worst|les? )"
    r"|\( ?[0-9]"
)


def read_comment(scanner: Scanner, *, after_number: bool) -> str:
    if not scanner.rest:
        return ""
    if after_number and scanner.peek(rf" ?# ?[0-9]*{_DIE}"):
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
        raise DiceError(
            gettext_noop(
                "“%(text)s” looks like part of the roll. "
                "Join it to the formula, or put # before it to make it a comment."
            ),
            text=scanner.rest[:60],
        )
    if not _opens_prose(scanner.rest[0]):
        raise scanner.unreadable()
    return scanner.rest


def _adds_name(scanner: Scanner) -> bool:
    """Whether the words go on with a sum, as in `1d8 slashing + STR`."""
    words = scanner.plain[scanner.position :].partition("#")[0]
    signs = re.finditer(r"(?:[+*]| -) ?", words)
    return any(scanner.find_name(scanner.position + sign.end()) for sign in signs)


def _opens_prose(character: str) -> bool:
    is_emoji = unicodedata.category(character) == "So" and character != "°"
    return character.isalpha() or character in "«“‘\"'(¿¡" or is_emoji
