"""Where a formula was pasted from, as far as its prefix and its brackets tell."""

import re
from enum import Enum, auto

from rules.dice.scanner import tidy

_INLINE = re.compile(r"\[\[((?:[^\[\]]|\[[^\[\]]*+\])*+)\]\]")
# The audience of each command. With "", the roller's own setting applies.
ROLL_COMMANDS = {
    **dict.fromkeys(("r", "roll"), ""),
    **dict.fromkeys(("pr", "publicroll"), "all"),
    **dict.fromkeys(("gr", "gmr", "gmroll"), "gm"),
    **dict.fromkeys(("br", "broll", "blindroll"), "blind"),
    **dict.fromkeys(("sr", "selfroll"), "self"),
}
_COMMAND = re.compile(
    rf"(?:/(?:{'|'.join(ROLL_COMMANDS)})|[!.]r(?:oll)?)(?![a-z]) ?|roll ", re.IGNORECASE
)


class Dialect(Enum):
    PLAIN = auto()
    CHAT = auto()  # `/r …`, which Roll20 and Foundry both have
    INLINE = auto()  # `[[…]]`, which they both have, as do our own tables
    FOUNDRY = auto()  # `[[/r …]]`, which Foundry alone has


def unwrap(text: str) -> tuple[str, Dialect]:
    """The formula without its command or its outer brackets, and the dialect that they show."""
    text = tidy(text)
    if inline := _INLINE.fullmatch(text):
        text = inline[1].strip()
    if command := _COMMAND.match(text):
        text = text[command.end() :]
        if command[0].startswith("/"):
            return text, Dialect.FOUNDRY if inline else Dialect.CHAT
    return text, Dialect.INLINE if inline or "[[" in text.partition("#")[0] else Dialect.PLAIN
