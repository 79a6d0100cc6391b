"""From an action's copy of the state to the database. The caller holds the transaction."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

from campaign.table.cards import add_search_words
from campaign.table.models import Campaign, Entry, GameRow
from campaign.table.state.loading import version_after
from campaign.table.state.rows import Record, layout_of
from campaign.table.state.state import State
from campaign.table.state.versions import new_version

# The campaign's columns that follow from play, and that any process reads again with the journal.
PROGRESS = {"last_seq", "entry_count", "clock_offset", "last_row_serial"}


def save(state: State) -> None:
    last_seq = state.records[state.campaign]["last_seq"]
    new = [entry for seq, entry in sorted(state.told.items()) if seq > last_seq]
    if _is_all_in_the_journal(state, new):
        state.version = version_after(state.version, new)
    else:
        state.version, state.seating = new_version(), object()
    state.write(state.campaign, {"version": state.version})

    added: dict[type[Model], list[Record]] = defaultdict(list)
    for row, names in state.written.items():
        model, record, former = row._meta.model, state.changed[row], state.records.get(row)
        if record["archived"] and not isinstance(row, GameRow):
            model._base_manager.filter(pk=row.pk).delete()
        elif "created_at" in names or (former is None and not isinstance(row, GameRow)):
            added[model].append(record)
        else:
            fields = layout_of(model).fields
            _update([fields[name] for name in names], record, [model._meta.pk])
    for entry in new:
        add_search_words(entry)
        added[Entry].append(vars(entry))
    for kind, records in added.items():
        insert(kind, records)
    for entry in (each for seq, each in state.told.items() if seq <= last_seq):
        _update(_of_entry("undone", "revised"), vars(entry), _of_entry("campaign", "seq"))
    for write in state.other_writes:
        write()


def stored_version(state: State) -> int:
    """`other_writes` may have raised it again. The next reader then loads the campaign afresh."""
    versions = Campaign._base_manager.values_list("version", flat=True)
    return versions.get(pk=state.campaign.pk) if state.other_writes else state.version


def insert(model: type[Model], records: Iterable[Record]) -> None:
    """Plain SQL: `bulk_create` would reset each `created_at`, and takes longer than the commit."""
    fields = [each for each in model._meta.concrete_fields if not each.db_returning]
    columns, slots = ", ".join(map(_quoted, fields)), ", ".join(["%s"] * len(fields))
    _execute(f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({slots})', fields, records)


def _update(fields: Sequence[Any], record: Record, key: Sequence[Any]) -> None:
    values = ", ".join(f"{_quoted(field)} = %s" for field in fields)
    condition = " AND ".join(f"{_quoted(field)} = %s" for field in key)
    table = key[0].model._meta.db_table
    _execute(f'UPDATE "{table}" SET {values} WHERE {condition}', [*fields, *key], [record])


def _execute(statement: str, fields: Sequence[Any], records: Iterable[Record]) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    rows = [[it.get_db_prep_save(each[it.attname], database) for it in fields] for each in records]
    with database.cursor() as cursor:
        cursor.executemany(statement, rows)


def _quoted(field: "Field[Any, Any]") -> str:
    return f'"{field.column}"'


def _of_entry(*names: str) -> list[Any]:
    return [Entry._meta.get_field(name) for name in names]


def _is_all_in_the_journal(state: State, entries: Sequence[Entry]) -> bool:
    named = {change["id"] for entry in entries for change in entry.changes}
    return bool(entries) and all(
        names <= PROGRESS if row is state.campaign else str(row.pk) in named
        for row, names in state.written.items()
    )
