"""A cursor over what was typed, which forgives keyboards and knows the sheet's names."""

import re
import unicodedata
from collections.abc import Mapping

from rules.dice import limits
from rules.dice.tree import Name
from rules.messages import DiceError, gettext_noop

# One character for one, so that a position means the same in what was typed and what is read.
_PLAIN = str.maketrans(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ−–—‐‑×✕✖·⋅÷", "abcdefghijklmnopqrstuvwxyz-----*****/"
)
_SPELLINGS = str.maketrans({"œ": "oe", "æ": "ae", "’": "'", "_": " ", "-": " "})
_NAME_END = re.compile(r"(?<=[^\s+*/-])(?:(?!\w)|(?=x[0-9]))")
_LONGEST_NAME = 80


def fold(name: str) -> str:
    """A name without its case, accents or choice of separators."""
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_SPELLINGS))
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def tidy(text: str) -> str:
    """Plain single spaces, and nothing that a database or a JSON encoder would choke on."""
    text = re.sub(r"[\x00-\x1f\x7f\ud800-\udfff\u200b\u2060\ufeff]", " ", text)
    return " ".join(unicodedata.normalize("NFC", text).split())


class Scanner:
    def __init__(self, text: str, names: Mapping[str, int], *, stored: bool = False) -> None:
        self._stored = stored
        self.named: set[str] = set()  # The sheet's names that have been read so far.
        self.typed = tidy(text)
        self.plain = self.typed.translate(_PLAIN)
        self.position = 0
        self._names = names
        self._folded: dict[str, str] | None = None

    @property
    def rest(self) -> str:
        return self.typed[self.position :]

    def doubt(self, error: DiceError) -> None:
        """Refuse what may mean something else, if its writer is there to put it right."""
        if not self._stored:
            raise error

    def peek(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern).match(self.plain, self.position)

    def take(self, pattern: str) -> re.Match[str] | None:
        if match := self.peek(pattern):
            self.position = match.end()
        return match

    def integer(self, pattern: str = "[0-9]+") -> int | None:
        if not (match := self.take(pattern)):
            return None
        limits.check_size(value := int(match[0]))
        return value

    def find_name(self, start: int) -> tuple[str, int] | None:
        """The longest known name at `start`, and where it ends."""
        if not self._names or not re.match(r"\w", self.plain[start:]):
            return None
        if self._folded is None:  # most formulas name nothing, so fold only when one does
            self._folded = {fold(name): name for name in reversed(list(self._names))}
        for end in range(min(len(self.plain), start + _LONGEST_NAME), start, -1):
            if _NAME_END.match(self.plain, end):
                typed = self.typed[start:end]
                if name := typed if typed in self._names else self._folded.get(fold(typed)):
                    return name, end
        return None

    def name(self) -> Name | None:
        """Read an ability or a skill, with or without `@`. An unknown word is a refusal."""
        start = self.position + bool(self.peek("@"))
        if found := self.find_name(start):
            name, self.position = found
            self.named.add(name)
            limits.check_size(self._names[name])
            return Name(self._names[name], tidy(name))
        if word := self.peek(r"@[\w.]+|[^\W\d_]\w*"):
            cause = gettext_noop("“%(name)s” is not a known ability or skill.")
            raise DiceError(cause, name=self.typed[word.start() : word.end()])
        return None

    def unreadable(self) -> DiceError:
        """The refusal for whatever stands at the cursor."""
        if not self.rest.strip():
            cause = gettext_noop("Something is missing after “%(text)s”.")
            return DiceError(cause, text=self.typed[-30:])
        if not (before := self.typed[: self.position].strip()):
            cause = gettext_noop("“%(text)s” is not a dice formula. Try 2d6+3.")
            return DiceError(cause, text=self.rest[:30])
        cause = gettext_noop("Cannot read “%(text)s” after “%(before)s”.")
        return DiceError(cause, text=self.rest.strip()[:30], before=before[-30:])
