"""Two edits of one text, brought together so that neither is lost."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rules.hidden_text import hidden_spans

BLANK_LINES = re.compile(r"\n(?:[ \t]*+\n)++")
WORD_OR_GAP = re.compile(r"\s++|\w++|%%|.")

Tokens = list[str]


class Merged(NamedTuple):
    text: str
    conflicts: int


def merged(base: str, theirs: str, mine: str, notice: str) -> Merged:
    """Where both changed the same words, both paragraphs are kept whole, under the notice."""
    if theirs in (base, mine) or mine == base:
        return Merged(theirs if mine == base else mine, 0)
    conflicts = 0

    def settle(*versions: Tokens) -> Tokens:
        nonlocal conflicts
        words = [WORD_OR_GAP.findall("".join(each)) for each in versions]
        both = _three_way(*words, settle=lambda *_versions: None)
        # Words may merge well, and yet move a secret's marks.
        if both is not None and _hides_as_well("".join(both), *map("".join, versions)):
            return both
        conflicts += 1
        return [f"> [!gm] {notice}\n\n", *versions[1], *versions[2]]

    paragraphs = _three_way(*map(_paragraphs, (base, theirs, mine)), settle=settle)
    return Merged("".join(paragraphs or ()), conflicts)


def _paragraphs(text: str) -> Tokens:
    """Each ends with a blank line. A secret stays in one piece, whatever blank lines it holds."""
    text = text.rstrip() + "\n\n" if text.strip() else ""
    secrets = list(hidden_spans(text))
    starts = [span.start for span in secrets]
    ends = [0]
    for gap in BLANK_LINES.finditer(text):
        before = bisect_left(starts, gap.start())
        if not before or secrets[before - 1].end <= gap.end():
            ends.append(gap.end())
    return [text[start:end] for start, end in pairwise(sorted({*ends, len(text)}))]


def _hides_as_well(both: str, base: str, theirs: str, mine: str) -> bool:
    def count(text: str) -> int:
        return sum(1 for _span in hidden_spans(text))

    return count(both) == count(theirs) + count(mine) - count(base)


def _three_way(
    base: Tokens, theirs: Tokens, mine: Tokens, *, settle: Callable[..., Tokens | None]
) -> Tokens | None:
    """`settle` gets the three versions of each stretch that both changed. None gives up."""
    in_theirs, in_mine = dict(_matches(base, theirs)), dict(_matches(base, mine))
    stable = [(at, in_theirs[at], in_mine[at]) for at in sorted(in_theirs.keys() & in_mine.keys())]
    result: Tokens = []
    last = (-1, -1, -1)
    for place in (*stable, (len(base), len(theirs), len(mine))):
        was, their, my = (
            each[start + 1 : end]
            for each, start, end in zip((base, theirs, mine), last, place, strict=True)
        )
        chosen = their if my in (was, their) else my if their == was else settle(was, their, my)
        if chosen is None:
            return None
        result += [*chosen, *base[place[0] : place[0] + 1]]
        last = place
    return result


def _matches(old: Tokens, new: Tokens) -> Iterator[tuple[int, int]]:
    """Equal tokens, anchored on those that are unique on both sides.

    `difflib` takes quadratic time on a book with many edits.
    """
    in_old, in_new = Counter(old), Counter(new)
    places = {token: at for at, token in enumerate(new) if in_new[token] == in_old[token] == 1}
    pairs = [(at, places[token]) for at, token in enumerate(old) if token in places]
    anchors = [pairs[at] for at in rising([there for _here, there in pairs])]
    here = there = 0
    for anchor in (*anchors, (len(old), len(new))):
        end_here, end_there = anchor
        while here < end_here and there < end_there and old[here] == new[there]:
            yield here, there
            here, there = here + 1, there + 1
        while here < end_here and there < end_there and old[end_here - 1] == new[end_there - 1]:
            end_here, end_there = end_here - 1, end_there - 1
            yield end_here, end_there
        if anchor[0] < len(old):
            yield anchor
        here, there = anchor[0] + 1, anchor[1] + 1


def rising(values: Sequence[float]) -> list[int]:
    """The indexes of a longest run of these values, not always adjacent, that only rises."""
    lowest_ends: list[float] = []
    ends_at: list[int] = []
    previous: list[int] = []
    for at, value in enumerate(values):
        length = bisect_left(lowest_ends, value)
        previous.append(ends_at[length - 1] if length else -1)
        lowest_ends[length : length + 1], ends_at[length : length + 1] = [value], [at]
    run = ends_at[-1:]
    while run and previous[run[-1]] >= 0:
        run.append(previous[run[-1]])
    return run[::-1]
