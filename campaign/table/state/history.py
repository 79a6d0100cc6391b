"""The journal as actions and views read it: its latest entries from memory, older ones by query."""

from collections.abc import Callable, Collection, Iterator
from copy import copy
from heapq import merge
from itertools import takewhile
from operator import attrgetter
from typing import Any

from django.db.models import Q, QuerySet

from campaign.table.models import Entry
from campaign.table.state import queries, writing
from campaign.table.state.remembering import remembered
from campaign.table.state.rows import current
from campaign.table.state.state import JOURNAL, OLDER_ENTRIES

FIRST_PAGE, PAGE = 8, 200

Lookups = tuple[tuple[str, Any], ...]


def newest_first(*, after: int = 0, kinds: Collection[str] = (), **equal: Any) -> Iterator[Entry]:
    """Those whose seq is above `after`. The action in progress has not added its own yet.

    Stop as soon as you can: older entries are read from the database only once they are reached.
    """
    state = current.state
    state.note(JOURNAL, JOURNAL)
    matches = _matcher(kinds, equal)
    newer = takewhile(lambda it: it.seq > max(after, state.floor), reversed(state.entries.values()))
    yield from filter(matches, newer)
    if state.floor > after:
        lookups = (*equal.items(), *([("kind__in", frozenset(kinds))] if kinds else []))
        stored = _stored(after, lookups)
        revised = (it for it in held()[::-1] if after < it.seq <= state.floor and matches(it))
        yield from merge(stored, revised, key=lambda entry: -entry.seq)


def oldest_first(*, after: int = 0, **equal: Any) -> list[Entry]:
    return list(newest_first(after=after, **equal))[::-1]


def chain(seq: int, **equal: Any) -> list[Entry]:
    """A step and the answers to its prompts, oldest first. `seq` is the step's headline's."""
    head = entry(seq)
    if head is None:
        return []
    # A step's entries come together, but its headline need not be the first.
    state = current.state
    for each in (it for it in reversed(state.entries.values()) if state.floor < it.seq < seq):
        if each.step != head.step:
            return oldest_first(after=each.seq, chain=seq, **equal)
    return oldest_first(chain=seq, **equal)


def entry(seq: int) -> Entry | None:
    return next(newest_first(after=seq - 1, seq=seq), None)


def revised_after(seq: int) -> list[Entry] | None:
    """New entries, and older ones whose look has changed. None if some are no longer held."""
    state = current.state
    state.note(JOURNAL, JOURNAL)
    revised = (each for each in state.entries.values() if each.revised > seq)
    return sorted(revised, key=lambda it: (it.revised, it.seq)) if seq >= state.floor else None


def held() -> list[Entry]:
    """Those in memory, oldest first. `older` has all the others."""
    current.state.note(JOURNAL, JOURNAL)
    return list(current.state.entries.values())


def older() -> QuerySet[Entry]:
    """For a remembered function, which then queries only when entries have left memory."""
    state = current.state
    state.note(OLDER_ENTRIES, OLDER_ENTRIES)
    stored = queries.journal(state.campaign.pk).filter(seq__lte=state.floor)
    revised = [seq for seq in state.entries if seq <= state.floor]
    return stored.exclude(seq__in=revised) if state.floor else stored.none()


def latest(most: int, is_wanted: Callable[[Entry], bool], same_test: Q) -> list[Entry]:
    """Newest first. A view may call it at each action, however far back those entries are."""
    found = list(filter(is_wanted, held()))
    if sum(each.seq > current.state.floor for each in found) < most:
        found += _latest_older(most, same_test)
    return sorted(found, key=lambda entry: -entry.seq)[:most]


@remembered
def _latest_older(most: int, test: Q) -> list[Entry]:
    return queries.entries(older().filter(test).order_by("-seq")[:most])


def headlines(after: int) -> Iterator[tuple[Any, ...]]:
    """Oldest first, as the values of `queries.HEADLINE`, none of which ever changes."""
    state, in_memory = current.state, held()
    yield from queries.headlines(state.campaign.pk, after, state.floor)
    newer = (it for it in in_memory if it.seq == it.step > max(after, state.floor))
    yield from map(attrgetter(*queries.HEADLINE), newer)


def recordings(after: int, start: str) -> list[tuple[int, str]]:
    """The seq and recording of those whose recording starts so, oldest first."""
    found = [(it.seq, it.recording) for it in held() if it.recording.startswith(start)]
    if current.state.floor > after:
        stored = older().filter(seq__gt=after, recording__startswith=start)
        found += queries.columns(stored, "seq", "recording")
    return sorted(each for each in found if each[0] > after)


def standing_after(seq: int) -> Iterator[tuple[Any, ...]]:
    """The seq, step, publicity and readers of those that are not undone."""
    names = "seq", "step", "public", "readers"
    yield from queries.columns(older().filter(seq__gt=seq, undone=False), *names)
    yield from (attrgetter(*names)(it) for it in held() if it.seq > seq and not it.undone)


def undone_among(seqs: Collection[int]) -> set[int]:
    found = {each.seq for each in held() if each.undone}
    if others := [seq for seq in seqs if seq not in current.state.entries]:
        stored = older().filter(undone=True, seq__range=(min(others), max(others)))
        found.update(seq for (seq,) in queries.columns(stored, "seq"))
    return found.intersection(seqs)


def of_chains(chains: Collection[int]) -> list[Entry]:
    """Oldest first."""
    found = [each for each in held() if each.chain in chains]
    if chains:
        found += queries.entries(older().filter(chain__in=chains))
    return sorted(found, key=attrgetter("seq"))


def mark(seqs: Collection[int], *, undone: bool, revised: int) -> None:
    """Only these two columns of an entry ever change. `revised` is the rewrite that lists them."""
    state = current.state
    found = [state.entries[seq] for seq in seqs if seq in state.entries]
    others = sorted(seq for seq in seqs if seq not in state.entries)
    if len(others) > PAGE:  # They are not read: see `marking`.
        writing.assign(state.campaign, marking=revised)
    elif others:
        found += queries.entries(older().filter(seq__in=others))
    copies = [copy(each) for each in found]
    for each in copies:
        each.undone, each.revised = undone, revised
    state.add_entries(copies)


def _matcher(kinds: Collection[str], equal: dict[str, Any]) -> Callable[[Entry], bool]:
    return lambda entry: (
        (not kinds or entry.kind in kinds)
        and all(getattr(entry, name) == value for name, value in equal.items())
    )


def _stored(after: int, lookups: Lookups) -> Iterator[Entry]:
    page, size = _first_page(after, lookups), FIRST_PAGE
    while True:
        yield from page
        if len(page) < size:
            return
        page, size = _page(after, (*lookups, ("seq__lt", page[-1].seq)), PAGE), PAGE


@remembered
def _first_page(after: int, lookups: Lookups) -> list[Entry]:
    """So that a view which looks far back does not ask again at each action."""
    return _page(after, lookups, FIRST_PAGE)


def _page(after: int, lookups: Lookups, size: int) -> list[Entry]:
    return queries.entries(older().filter(*lookups, seq__gt=after).order_by("-seq")[:size])
