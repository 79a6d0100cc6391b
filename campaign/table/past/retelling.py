"""What the journal says after a rewrite.

An entry that no longer happens is struck, and one that now does is added, folded under the
rewrite's one card. A later one that still happens stays as it was told. If more than its running
figures differ, another `replaces` it where the game is read as played right.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from operator import attrgetter
from typing import Any

from campaign.table.cards import card_of
from campaign.table.models import Entry, Facts
from campaign.table.past.rewriting import Outcome
from campaign.table.play import GM_ALONE, Audience
from campaign.table.state import history

FIGURES = re.compile(r"\d+")
MOVING_FIGURES = re.compile(r"\d+\s→\s(<b>)?\d+")
SORT = attrgetter("kind", "public", "readers", "replaces")
BESIDE_THE_RESULT = {"real_dice", "corrected"}


class Retelling:
    def __init__(self, outcome: Outcome, marks: dict[int, tuple[int, bool]]) -> None:
        """`marks` has, by seq, the step and `undone` of the entries that are already settled."""
        self.marks, self._outcome = marks, outcome
        self.retold: list[Entry] = []
        self.struck: list[Entry] = []  # Those that are not among the given marks.
        self.differs_later = False
        self.stored: dict[int, list[Entry]] = defaultdict(list)

    def compare(self, informed: Iterable[Entry], corrected: int) -> None:
        """Players learn of it only if they read one of the `informed`, or the corrected move."""
        outcome = self._outcome
        for entry in history.of_chains(set(outcome.chains.values())):
            if entry.step in outcome.chains:
                self.stored[entry.step].append(entry)
        if corrected:
            self._compare(corrected, None)
        audience = readers_of([*informed, *self.struck, *self.retold])
        for place in (each for each in outcome.chains if each != corrected):
            count = len(self.struck) + len(self.retold)
            if outcome.told.get(place):
                self._compare(place, audience)
            elif place in outcome.told or place in outcome.rewrite["dropped"]:
                self._strike(self._standing(place))
            is_later = place not in outcome.rewrite["chosen"]
            self.differs_later |= is_later and count < len(self.struck) + len(self.retold)

    def _standing(self, place: int) -> list[Entry]:
        entries = self.stored[place]
        return [it for it in entries if not self.marks.get(it.seq, (place, it.undone))[1]]

    def _strike(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self.struck.append(entry)
            self.marks[entry.seq] = entry.step, True

    def _compare(self, place: int, informed: Audience | None) -> None:
        """With no audience, it is the corrected move, whose every figure counts."""
        left, exact = self._standing(place), informed is None
        is_alike = partial(_read_alike, gm=True, exact=exact)
        for new in self._outcome.told[place]:
            new.step, new.chain = place, self._outcome.chains[place]
            new.author_id = self.stored[place][0].author_id
            is_for_gm = not (new.public or new.readers)
            same = _take(new, left, partial(_read_alike, gm=is_for_gm, exact=exact))
            if same and is_alike(same, new):
                continue
            if informed is not None:
                former = same or _take(new, left, _titled_alike)
                new.replaces = former.seq if former else None
            if _take(new, left, is_alike):  # An earlier rewrite has told it so.
                continue
            if same or not (informed is None or _may_learn(informed, new)):
                new.facts, new.gm_facts = new.facts_for(gm=True), {}
                new.public, new.readers = False, ""
            if not _take(new, left, is_alike):
                self.retold.append(new)
        self._strike(it for it in left if informed is None or _may_learn(informed, it))


def readers_of(entries: Iterable[Entry]) -> Audience:
    """Everyone who may read any of them."""
    readers: set[str] = set()
    for entry in entries:
        if entry.public:
            return Audience(public=True)
        readers.update(entry.readers.split())
    return Audience(readers=" ".join(sorted(readers))) if readers else GM_ALONE


def _may_learn(informed: Audience, entry: Entry) -> bool:
    readers = set(entry.readers.split())
    return informed.public or (not entry.public and readers <= set(informed.readers.split()))


def _take(new: Entry, among: list[Entry], is_alike: Callable[[Entry, Entry], bool]) -> Entry | None:
    """Removes and gives the first of the same kind and audience that is alike."""
    for old in among:
        if SORT(old) == SORT(new) and is_alike(old, new):
            among.remove(old)
            return old
    return None


def _titled_alike(old: Entry, new: Entry) -> bool:
    titles = (card_of(each.kind, each.facts_for(gm=True)).title for each in (old, new))
    return len({MOVING_FIGURES.sub("", title) for title in titles}) == 1


def _read_alike(old: Entry, new: Entry, *, gm: bool, exact: bool) -> bool:
    before, after = _result(old.facts_for(gm=gm)), _result(new.facts_for(gm=gm))
    return before == after or _gist(old.kind, before, exact) == _gist(new.kind, after, exact)


def _result(facts: Facts) -> Facts:
    return {name: value for name, value in facts.items() if name not in BESIDE_THE_RESULT}


def _gist(kind: str, facts: Facts, exact: bool) -> tuple[Any, ...]:
    card = card_of(kind, facts)
    working = [line if exact else FIGURES.sub("", line) for line in card.working]
    return card.title, card.body, card.result, list(card.dice), working
