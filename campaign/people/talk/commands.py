"""Reading what is typed: a command such as `/gr 2d6`."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext

from campaign.table.models import Seat
from campaign.table.refusals import RefusalError
from rules.dice.dialects import ROLL_COMMANDS

WHISPERS = ("w", "whisper", "tell", "msg")
GM_NAMES = ("gm", "mj", "dm")
FROM_OPEN_TO_SECRET = ("all", "gm", "blind")
# A phone may slip in a space or an invisible mark, and Discord's bots take `!`.
COMMAND = re.compile(
    r"[\s\u200b-\u200f\u2060\ufeff]*+(?P<inline>\[\[\s*+)?"
    r"(?P<sign>[/／⁄]\s*+|[\\!])(?P<word>[^\W\d_]++)\s*+(?P<rest>.*)",
    re.DOTALL,
)


@dataclass(frozen=True)
class RollCommand:
    expression: str
    audience: str  # Empty where the command leaves it as it was set.

    def audience_given(self, setting: str) -> str:
        """Only a command that says "public" makes a roll less secret than its setting."""
        return "all" if self.audience == "all" else most_secret(self.audience or "all", setting)


@dataclass(frozen=True)
class WhisperCommand:
    line: str  # The recipient's name, then the message.


def most_secret(*audiences: str) -> str:
    return max(audiences, key=FROM_OPEN_TO_SECRET.index)


def command_in(text: str, seat: Seat) -> RollCommand | WhisperCommand | None:
    """A mistyped command is refused, since it may have been meant as a secret."""
    if not (match := COMMAND.match(text)):
        return None
    word, rest, has_slash = match["word"].lower(), match["rest"], match["sign"] not in "\\!"
    if word in ROLL_COMMANDS:
        expression = text if match["inline"] else f"{'/r' if has_slash else '!r'} {rest}"
        return RollCommand(expression, _audience(word, seat))
    if word in WHISPERS:
        return WhisperCommand(rest)
    if word in GM_NAMES:
        return WhisperCommand(f"{word} {rest}")
    if not has_slash:
        return None
    cause = gettext("“/%(word)s” is not a command. Use /r to roll, or /w gm to write to the GM.")
    raise RefusalError(cause % {"word": match["word"][:30]})


def _audience(word: str, seat: Seat) -> str:
    if ROLL_COMMANDS[word] != "self":
        return ROLL_COMMANDS[word]
    if not seat.is_gm:
        raise RefusalError(gettext("The GM sees every roll. Use /gr to hide one from the others."))
    return "gm"
