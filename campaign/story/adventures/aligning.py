"""Which sections and blocks of a new text are those of the former one, reworded or moved."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from campaign.table.searching import folded

WORD = re.compile(r"\w++")
ALIKE = 0.6  # The share of their words that two blocks have in common.
ALIKE_IN_PLACE = 0.3  # Enough, for a block that stands where the other stood.
CONTAINED = 0.8  # The share of a block's words that come from one that was split or joined.
FEWEST_WORDS_CONTAINED = 3
# A word that more blocks have says little, and comparing them all would take quadratic time.
MOST_BLOCKS_OF_A_WORD = 12

Item = TypeVar("Item")
Pairs = dict[int, int]  # From an index in the new text to one in the former.


class Passage(NamedTuple):
    """A section, and the file that it is in."""

    file: str
    level: int
    title: str
    source: str


class Wording(NamedTuple):
    """A block, and what tells the part that it is in from others."""

    part: Hashable
    text: str


def pair_sections(old: Sequence[Passage], new: Sequence[Passage]) -> Pairs:
    """By their text, then by their title, then by their place."""
    was, now = _with_parents(old), _with_parents(new)
    pairs: Pairs = {}
    _pair_equal(was, now, pairs, lambda it: (it[0], it[1].source.strip()))
    _pair_equal(old, new, pairs, lambda it: it.source.strip())
    _pair_equal(old, new, pairs, lambda it: it.level and it.source.partition("\n")[2].strip())
    _pair_equal(was, now, pairs, lambda it: it[1].title and (it[0], it[1].title))
    _pair_equal(old, new, pairs, lambda it: it.title)
    _pair_in_place(len(old), len(new), pairs, lambda at, to: old[to].file == new[at].file)
    return pairs


def _with_parents(passages: Sequence[Passage]) -> list[tuple[Hashable, Passage]]:
    """Many rooms have a "Treasure": the heading above tells them apart."""
    above: list[Passage] = []
    placed: list[tuple[Hashable, Passage]] = []
    for passage in passages:
        if passage.level:
            above = [each for each in above if each.level < passage.level]
        placed.append(((passage.file, above[-1].title if above else ""), passage))
        above += [passage] if passage.level else []
    return placed


def trace_blocks(old: Sequence[Wording], new: Sequence[Wording]) -> tuple[Pairs, list[set[int]]]:
    """Each new block's former self, and the other blocks that it was split or joined from."""
    pairs: Pairs = {}
    _pair_equal(old, new, pairs, lambda it: it)
    _pair_equal(old, new, pairs, lambda it: it.text)
    same = set(pairs.values())
    was = {at: _words(it.text) for at, it in enumerate(old) if at not in same}
    now = {at: _words(it.text) for at, it in enumerate(new) if at not in pairs}

    def likeness(at: int, to: int) -> float:
        return 2 * len(now[at] & was[to]) / (len(now[at]) + len(was[to]) or 1)

    close = list(_sharing_words(was, now))
    taken: set[int] = set()
    for at, to in sorted(
        close, key=lambda it: (-likeness(*it), new[it[0]].part != old[it[1]].part)
    ):
        if likeness(at, to) >= ALIKE and at not in pairs and to not in taken:
            pairs[at] = to
            taken.add(to)
    _pair_in_place(len(old), len(new), pairs, lambda at, to: likeness(at, to) >= ALIKE_IN_PLACE)
    origins: list[set[int]] = [set() for _block in new]
    for at, to in close:
        fewest = min(len(now[at]), len(was[to]))
        if fewest >= FEWEST_WORDS_CONTAINED and len(now[at] & was[to]) >= CONTAINED * fewest:
            origins[at].add(to)
    return pairs, origins


def _words(text: str) -> set[str]:
    return set(WORD.findall(folded(text)))


def _sharing_words(was: dict[int, set[str]], now: dict[int, set[str]]) -> Iterator[tuple[int, int]]:
    holders = defaultdict(list)
    for to, words in was.items():
        for word in words:
            holders[word].append(to)
    for at, words in now.items():
        telling = (holders[it] for it in words if len(holders[it]) <= MOST_BLOCKS_OF_A_WORD)
        shared = Counter(to for each in telling for to in each)
        likeliest = sorted(shared, key=lambda to: (-shared[to], to))[:MOST_BLOCKS_OF_A_WORD]
        yield from ((at, to) for to in likeliest)


def _pair_equal(
    old: Iterable[Item], new: Iterable[Item], pairs: Pairs, key: Callable[[Item], Hashable]
) -> None:
    """In order, among those that are not paired yet. An empty key matches nothing."""
    taken = set(pairs.values())
    waiting: dict[Hashable, deque[int]] = defaultdict(deque)
    for to, item in enumerate(old):
        if to not in taken and (its := key(item)):
            waiting[its].append(to)
    for at, item in enumerate(new):
        if at not in pairs and (queue := waiting.get(key(item))):
            pairs[at] = queue.popleft()


def _pair_in_place(old: int, new: int, pairs: Pairs, fits: Callable[[int, int], bool]) -> None:
    """Those that follow the same neighbour in both texts."""
    taken, last = set(pairs.values()), -1
    for at in range(new):
        if at not in pairs and last + 1 < old and last + 1 not in taken and fits(at, last + 1):
            pairs[at] = last + 1
            taken.add(last + 1)
        last = pairs.get(at, last)
