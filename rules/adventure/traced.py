"""A text that remembers, through every rewriting, where each character stands in the source."""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass

# Unicode keeps these characters for a program's own use. Any in a source are removed first.
SECRET = "\ufdd0"  # Stands for a hidden part.
PICTURE = "\ufdd1"
CODE = "\ufdd2"  # Stands for a fenced block.
OPEN, CLOSE = "\ufdd3", "\ufdd4"  # Around the words of a link, a step or a condition.
BOX = "\ufdd5"  # A line of them opens or closes a box.
RESERVED = "\ufdd0-\ufdef"


@dataclass(frozen=True, slots=True)
class Traced:
    text: str
    starts: "array[int]"  # Neither ever decreases. An added character starts where it ends.
    ends: "array[int]"

    @classmethod
    def of(cls, source: str) -> "Traced":
        places = array("I", range(len(source) + 1))
        return cls(source, places[:-1], places[1:])

    def __len__(self) -> int:
        return len(self.text)

    def __getitem__(self, part: slice) -> "Traced":
        return Traced(self.text[part], self.starts[part], self.ends[part])

    def group(self, match: re.Match[str], name: str | int = 0) -> "Traced":
        return self[match.start(name) : match.end(name)]

    def span(self, first: int, last: int) -> tuple[int, int]:
        """Where `text[first:last]` is in the source."""
        if first < last:
            return self.starts[first], self.ends[last - 1]
        place = self.starts[first] if first < len(self) else self.ends[-1] if self.text else 0
        return place, place

    def indexes(self, start: int, end: int) -> tuple[int, int]:
        """The reverse of `span`."""
        return bisect_right(self.ends, start), bisect_left(self.starts, end)

    def instead(self, first: int, last: int, text: str) -> "Traced":
        """A text that takes the place of `self[first:last]`."""
        return _placed(text, *self.span(first, last))

    def strip(self, characters: str | None = None) -> "Traced":
        first = len(self.text) - len(self.text.lstrip(characters))
        last = len(self.text.rstrip(characters))
        return self[first:last] if first or last < len(self.text) else self

    def lines(self) -> list["Traced"]:
        if "\n" not in self.text:
            return [self]
        return [self.group(line) for line in re.finditer(r"^.*", self.text, re.MULTILINE)]

    def sub(self, pattern: re.Pattern[str], replace: "str | Replacer") -> "Traced":
        """A function gives None to leave its match as it is."""
        edits = [
            (*match.span(), replace if isinstance(replace, str) else replace(match))
            for match in pattern.finditer(self.text)
        ]
        return self.edited(edits) if edits else self

    def edited(self, edits: "Iterable[Edit]") -> "Traced":
        """Each edit replaces a stretch. They come in order."""
        texts, starts, ends, done = [], array("I"), array("I"), 0
        for first, last, new in edits:
            if new is None:
                continue
            texts.append(self.text[done:first])
            starts += self.starts[done:first]
            ends += self.ends[done:first]
            if new:
                part = self.instead(first, last, new) if isinstance(new, str) else new
                texts.append(part.text)
                starts += part.starts
                ends += part.ends
            done = last
        if not texts:
            return self
        texts.append(self.text[done:])
        return Traced("".join(texts), starts + self.starts[done:], ends + self.ends[done:])


Replacer = Callable[[re.Match[str]], str | Traced | None]
Edit = tuple[int, int, str | Traced | None]


def joined(parts: Iterable[str | Traced], separator: str = "") -> Traced:
    """A plain string among them is added text."""
    listed = [each for part in parts for each in (separator, part)][1:]
    if len(listed) == 1 and isinstance(listed[0], Traced):
        return listed[0]
    place = next((part.starts[0] for part in listed if isinstance(part, Traced) and part), 0)
    texts, starts, ends = [], array("I"), array("I")
    for each in filter(None, listed):
        part = _placed(each, place, place) if isinstance(each, str) else each
        texts.append(part.text)
        starts += part.starts
        ends += part.ends
        place = ends[-1]
    return Traced("".join(texts), starts, ends)


def _placed(text: str, start: int, end: int) -> Traced:
    return Traced(text, array("I", [start]) * len(text), array("I", [end]) * len(text))
