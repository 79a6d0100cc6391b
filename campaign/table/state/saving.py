"""From an action's copy of the state to the database, in one short transaction."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import Model

from campaign.table.cards import card_of, searchable_words
from campaign.table.limits import write_lock
from campaign.table.models import Campaign, Entry, GameRow
from campaign.table.state.loading import version_after
from campaign.table.state.rows import Record, layout_of
from campaign.table.state.state import State
from campaign.table.state.versions import new_version

# The campaign's columns that follow from play, and that any process reads again with the journal.
PROGRESS = {"last_seq", "entry_count", "clock_offset", "last_row_serial"}

# Plain SQL, and the values for each row. The ORM would take longer than the commit does, all of it
# under the lock, and would reset each `created_at`.
Statement = tuple[str, list[list[Any]]]


class OvertakenError(Exception):
    """Something else wrote to the campaign since this state was read. Nothing was stored."""


def save(state: State) -> int:
    """Gives the campaign's new version, which `other_writes` may raise past the state's."""
    former, last_seq = state.version, state.last_seq
    new = [entry for seq, entry in sorted(state.told.items()) if seq > last_seq]
    if _is_all_in_the_journal(state, new):
        state.version = version_after(former, new)
    else:
        state.version, state.seating = new_version(), object()
    state.write(state.campaign, {"version": state.version})
    campaign = state.changed[state.campaign]
    claim, [values] = _update(Campaign, state.written[state.campaign], campaign)
    statements = [*_row_statements(state), *_entry_statements(state, new)]
    with write_lock.in_turn(), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(f'{claim} AND "version" = %s', [*values, former])
        if cursor.rowcount != 1:
            raise OvertakenError
        for statement, rows in statements:
            cursor.executemany(statement, rows)
        for write in state.other_writes:
            write()
        if state.other_writes:
            return Campaign._base_manager.get(pk=state.campaign.pk).version
    return state.version


def _row_statements(state: State) -> Iterator[Statement]:
    added: dict[type[Model], list[Record]] = defaultdict(list)
    for row, names in state.written.items():
        model, record = row._meta.model, state.changed[row]
        if record["archived"] and not isinstance(row, GameRow):
            yield _statement(f'DELETE FROM "{model._meta.db_table}"', model, [], record)
        elif "created_at" in names or not (row in state.records or isinstance(row, GameRow)):
            added[model].append(record)
        elif row is not state.campaign:
            yield _update(model, names & layout_of(model).fields.keys(), record)
    for other in state.other_rows:
        added[type(other)].append(vars(other))
    yield from (_insert(kind, records) for kind, records in added.items())


def _entry_statements(state: State, new: Sequence[Entry]) -> Iterator[Statement]:
    for entry in new:
        entry.words = searchable_words(entry.kind, entry.facts)
        entry.gm_words = (
            searchable_words(entry.kind, entry.facts_for(gm=True)) if entry.gm_facts else ""
        )
        entry.topics = " ".join(card_of(entry.kind, entry.facts).topics)
    if new:
        yield _insert(Entry, map(vars, new))
    for seq in state.told.keys() - {entry.seq for entry in new}:
        yield _update(Entry, ("undone", "revised"), vars(state.told[seq]), ("campaign", "seq"))


def _insert(model: type[Model], records: Iterable[Record]) -> Statement:
    fields = [each for each in model._meta.concrete_fields if not each.db_returning]
    statement = insert_statement(model._meta.db_table, [str(it.column) for it in fields])
    return statement, _values(fields, records)


def insert_statement(table: str, columns: Sequence[str]) -> str:
    quoted = connection.ops.quote_name
    names, slots = ", ".join(map(quoted, columns)), ", ".join(["%s"] * len(columns))
    return f"INSERT INTO {quoted(table)} ({names}) VALUES ({slots})"


def _update(
    model: type[Model], names: Iterable[str], record: Record, key: Sequence[str] = ()
) -> Statement:
    fields: list[Any] = [model._meta.get_field(name) for name in sorted(names)]
    values = ", ".join(f'"{field.column}" = %s' for field in fields)
    return _statement(f'UPDATE "{model._meta.db_table}" SET {values}', model, fields, record, key)


def _statement(
    start: str, model: type[Model], fields: list[Any], record: Record, key: Sequence[str] = ()
) -> Statement:
    keys: list[Any] = [model._meta.get_field(name) for name in key] or [model._meta.pk]
    condition = " AND ".join(f'"{field.column}" = %s' for field in keys)
    return f"{start} WHERE {condition}", _values([*fields, *keys], [record])


def _values(fields: Sequence[Any], records: Iterable[Record]) -> list[list[Any]]:
    database = connections[DEFAULT_DB_ALIAS]  # `connection` would look it up for each value.
    return [[it.get_db_prep_save(each[it.attname], database) for it in fields] for each in records]


def _is_all_in_the_journal(state: State, entries: Sequence[Entry]) -> bool:
    named = {change["id"] for entry in entries for change in entry.changes}
    return bool(entries) and all(
        names <= PROGRESS if row is state.campaign else str(row.pk) in named
        for row, names in state.written.items()
    )
