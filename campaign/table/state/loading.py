"""From the database to a state."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from uuid import UUID, uuid5

from django.apps import apps

from campaign.table.models import Campaign, Entry, SoleRow
from campaign.table.state import queries
from campaign.table.state.rows import Held, Record, held_models, layout_of, row_of
from campaign.table.state.state import ENTRIES_HELD, MOST_ENTRIES_HELD, State
from campaign.table.state.values import as_stored
from campaign.table.state.versions import BITS

MOST_CAUGHT_UP = 200  # Entries or rows. Past it, loading afresh costs no more.


def new_record(model: type[Held], **values: object) -> Record:
    """With defaults for the rest."""
    made = model(**values)
    return {
        name: as_stored(it, getattr(made, name)) for name, it in layout_of(model).fields.items()
    }


def version_after(version: int, entries: Iterable[Entry]) -> int:
    """For an action whose entries name every row that it wrote.

    Another process that arrives at the same number knows that it has missed nothing else.
    """
    for entry in entries:
        text = f"{version} {entry.seq} {entry.created_at.isoformat()}"
        version = int.from_bytes(hashlib.blake2s(text.encode()).digest()) % 2**BITS
    return version


def load(campaign_id: UUID) -> State:
    """Call this and `caught_up` with the campaign locked, or inside a snapshot."""
    state = State(campaign_id)
    for model in held_models():
        found = queries.held_records(campaign_id, model)
        if issubclass(model, SoleRow) and not found:
            # The same id in every process, since any of them may be the one that stores it.
            pk = uuid5(campaign_id, model._meta.label_lower)
            found = {row_of(model, pk): new_record(model, id=pk, campaign_id=campaign_id)}
        _take(state, found)
    if state.held(state.campaign) is None:
        raise Campaign.DoesNotExist
    journal = queries.journal(campaign_id).order_by("-revised")
    count = (
        ENTRIES_HELD
        + journal.filter(revised__gte=state.oldest_awaited())[:MOST_ENTRIES_HELD].count()
    )
    latest = queries.entries(journal[: count + 1])
    state.floor = latest[-1].revised if len(latest) > count else 0
    state.add_entries(entry for entry in latest if entry.revised > state.floor)
    _completed(state).forget_steps()
    return state


def caught_up(former: State, version: int) -> State | None:
    """That version, read from the journal's new entries. None if they do not lead to it."""
    campaign_id, last_seq = former.campaign.pk, former.last_seq
    revised = queries.journal(campaign_id).filter(revised__gt=last_seq).order_by("revised", "seq")
    entries = queries.entries(revised[:MOST_CAUGHT_UP])
    new = sorted((each for each in entries if each.seq > last_seq), key=lambda each: each.seq)
    named = {(change["model"], change["id"]) for entry in new for change in entry.changes}
    is_short = max(len(entries), len(named)) < MOST_CAUGHT_UP
    if not is_short or version_after(former.version, new) != version:
        return None
    state = former.copy()
    _take(state, queries.records(campaign_id, Campaign))
    _take(state, _by_id(state, ((apps.get_model(label), pk) for label, pk in named)))
    state.add_entries(entries)
    return _completed(state)


def _completed(state: State) -> State:
    take_rows_pointed_at(state)
    state.settle()
    state.version = state.records[state.campaign]["version"]
    return state


def take_rows_pointed_at(state: State) -> None:
    """Archived ones, such as the source of a status, which views would otherwise query."""
    pointed_at = [
        (field.related_model, record[name].pk)
        for row, record in state.changed.items()
        for name, field in layout_of(row._meta.model).links.items()
        if record[name] and state.held(record[name]) is None
    ]
    state.changed |= _by_id(state, pointed_at)


def fetch(state: State, rows: Iterable[Held]) -> None:
    """Archived ones, in a few queries and not in one each."""
    state.changed |= _by_id(state, ((it._meta.model, it.pk) for it in rows if not state.held(it)))


def _by_id(state: State, rows: Iterable[tuple[type[Held], UUID | str]]) -> dict[Held, Record]:
    by_model = defaultdict(set)
    for model, pk in rows:
        by_model[model].add(pk)
    found = (queries.records(state.campaign.pk, it, pk__in=pks) for it, pks in by_model.items())
    return {row: record for records in found for row, record in records.items()}


def _take(state: State, records: dict[Held, Record]) -> None:
    for row, record in records.items():
        state.write(row, record)
