"""A text as sections, and the level of its scenes."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import Protocol

from rules.adventure.blocks import Picture, Section
from rules.adventure.leaves import Leaf
from rules.adventure.phrases import Phrase
from rules.adventure.preparing import prepared
from rules.adventure.reading import title_of
from rules.adventure.structure import skimmed
from rules.adventure.traced import SECRET, Traced

# In characters.
LONG_SECTION = 6_000
COMFORTABLE_SCENE = 5_000
SHORT_SCENE = 150


class Sized(Protocol):
    @property
    def level(self) -> int: ...
    @property
    def title(self) -> str: ...
    @property
    def source(self) -> str: ...


def cut(text: str) -> list[Section]:
    """At each heading, and between the blocks of a long run. Joined, they give the text back.

    No cut falls inside a secret, so each section can be read alone.
    """
    ready = prepared(Traced.of(text))
    uncut = sorted(
        (it.start, it.end) for it in ready.found.values() if isinstance(it, Phrase | Picture)
    )
    heads = [(0, 0, "")]
    above: Leaf | None = None
    has_prose = False
    for leaf in skimmed(ready):
        at = leaf.cut_at
        if at is not None and (
            leaf.level or (has_prose and _is_long(at - heads[-1][0], leaf, above))
        ):
            at = len(text[max(0, at - 80) : at].rstrip(" \t")) + max(0, at - 80)
            before = bisect_right(uncut, (at, 0))
            if not (before and uncut[before - 1][1] > at):
                # Front matter and the like go with the first heading.
                start = at if has_prose else heads.pop()[0]
                heads.append((start, leaf.level, title_of(leaf) if leaf.level else ""))
        above, has_prose = leaf, has_prose or bool(leaf.body.text.strip(SECRET))
    ends = [*(start for start, _level, _title in heads[1:]), len(text)]
    return [
        Section(level, title, text[start:end])
        for (start, level, title), end in zip(heads, ends, strict=True)
        if start < end
    ]


def _is_long(length: int, leaf: Leaf, above: Leaf | None) -> bool:
    """What belongs with the block above it waits, unless the section grows far too long."""
    if above is None or length < LONG_SECTION:
        return False
    ending = above.body.text[-6:].rstrip("*_ ")
    is_tied = leaf.kind != "paragraph" or above.kind == "heading" or not ending.endswith(".")
    is_tied |= leaf.body.text.startswith("|")
    return not is_tied or (length > 2 * LONG_SECTION and not ending.endswith(":"))


def scene_level(sections: Sequence[Sized]) -> int:
    """The level of the headings that start scenes: the first at which they are short enough."""
    levels = sorted({section.level for section in sections} - {0}) or [1]
    for level, deeper in pairwise(levels):
        lengths = _lengths(sections, level)
        too_long = sum(length for length in lengths if length > COMFORTABLE_SCENE)
        added = [len(section.source) for section in sections if section.level == deeper]
        is_lone = sum(0 < section.level <= level for section in sections) < 2
        major = [len(section.source) for section in sections if level < section.level <= 3]
        are_scenes = len(major) > 1 and sum(major) > 0.4 * sum(lengths)
        are_scraps = sum(_lengths(sections, deeper)) < SHORT_SCENE * len(added) and not is_lone
        if are_scraps or not (is_lone or are_scenes or too_long > 0.4 * sum(lengths)):
            return level
    return levels[-1]


def _lengths(sections: Sequence[Sized], level: int) -> list[int]:
    lengths = [0]
    for section in sections:
        if 0 < section.level <= level:
            lengths.append(0)
        lengths[-1] += len(section.source)
    return lengths
