"""The parts that an adventure is cut into."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from rules.adventure.phrases import Candidate, Phrase
from rules.adventure.traced import Traced

Kind = Literal[
    "heading", "paragraph", "item", "aloud", "secret", "quote", "picture", "table", "code", "stats"
]


@dataclass(frozen=True)
class Section:
    level: int  # From 1 to 6. It is 0 with no heading: before the first, or further in a long run.
    title: str  # Plain, and without what it hides.
    source: str


@dataclass(frozen=True)
class Picture:
    start: int
    end: int
    target: str  # A file's name or path, or a web address.
    caption: str = ""

    @property
    def is_remote(self) -> bool:
        return self.target.lower().startswith(("http:", "https:", "//"))


@dataclass(frozen=True)
class Secret:
    """A hidden part of a block, read as a text of its own."""

    start: int
    end: int
    blocks: tuple["Block", ...]


@dataclass(frozen=True, kw_only=True)
class Block:
    kind: Kind
    start: int  # In the source of its section, as `end` is.
    end: int
    text: str  # Its plain words, without its secrets. A heading's are the title that can be shown.
    public: str = ""  # The Markdown that Show sends. Its pictures go apart.
    pictures: tuple[Picture, ...] = ()  # Those that Show sends: none that a secret holds.
    phrases: tuple[Phrase, ...] = ()  # In order, never overlapping, those of its secrets included.
    condition: str = ""  # As in "/if The bell rang". Several are joined by "; ".
    level: int = 0  # Of a heading. It is 0 for one that starts no section, as in a quote.
    depth: int = 0  # How many lists it is in.
    marker: str = ""  # Of an item: "•", or its number as in "3.".
    aside: bool = False  # It is in a quote or a box that is not read aloud.
    name: str = ""  # Of a stat block's creature.
    secrets: tuple[Secret, ...] = ()
    candidates: tuple[Candidate, ...] = field(default=(), repr=False)
    body: Traced = field(repr=False, compare=False)  # The Markdown that the GM reads.

    @property
    def can_be_shown(self) -> bool:
        return bool(self.public or self.pictures)

    def with_hidden_blocks(self) -> Iterator["Block"]:
        """Itself, then those inside its secrets."""
        yield self
        for secret in self.secrets:
            for block in secret.blocks:
                yield from block.with_hidden_blocks()

    @property
    def all_pictures(self) -> list[Picture]:
        """For the GM alone."""
        return [picture for block in self.with_hidden_blocks() for picture in block.pictures]

    @property
    def all_text(self) -> str:
        """For the GM alone: its words, then those of its secrets."""
        return "\n".join(block.text for block in self.with_hidden_blocks() if block.text)
