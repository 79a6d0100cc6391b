"""Every read of the database that a state makes: to load, and for what it does not hold."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any
from uuid import UUID, uuid4

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import QuerySet
from pydantic_core import from_json

from campaign.table.models import Campaign, Entry, GameRow
from campaign.table.state.rows import Held, Record, layout_of, row_of
from campaign.table.state.values import frozen

ENTRY_JSON = ("facts", "gm_facts", "changes", "dice", "replay")
ENTRY_WORDS = ("words", "gm_words")  # Only searches read them.
HEADLINE = ("seq", "chain", "kind", "undoable", "recording", "changes", "dice")
HEADLINES_AT_ONCE = 500


def id_for_sql(pk: UUID) -> Any:
    """As this database stores it, for a statement written by hand."""
    return Campaign._meta.pk.get_db_prep_value(pk, connection)


def records(campaign_id: UUID, model: type[Held], **lookups: Any) -> dict[Held, Record]:
    return _as_records(model, _values(campaign_id, model).filter(**lookups))


def held_records(campaign_id: UUID, model: type[Held]) -> dict[Held, Record]:
    """Those that a state holds."""
    statement, compiler = _query_of_held(model)
    with connection.cursor() as cursor:
        cursor.execute(statement, [id_for_sql(campaign_id)])
        found = cursor.fetchall()
    return _as_records(model, compiler.results_iter([found])) if found else {}


@cache
def _query_of_held(model: type[Held]) -> tuple[str, Any]:
    """Written once: a load asks every model, and the ORM would take most of its time."""
    rows = _values(uuid4(), model)
    if issubclass(model, GameRow) and not model.holds_archived:
        rows = rows.filter(archived=False)
    compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
    statement, [_campaign] = compiler.as_sql()
    return statement, compiler


def _columns(model: type[Held]) -> list[str]:
    layout = layout_of(model)
    return [name for name in layout.fields if name not in layout.media]


def _values(campaign_id: UUID, model: type[Held]) -> QuerySet[Any, Any]:
    rows = model._base_manager.filter(**{model.campaign_path: campaign_id})
    return rows.values_list(*_columns(model))


def _as_records(model: type[Held], rows: Iterable[Iterable[Any]]) -> dict[Held, Record]:
    layout, names, key = layout_of(model), _columns(model), model._meta.pk.attname
    found = (dict(zip(names, map(frozen, row), strict=True)) for row in rows)
    return {row_of(model, it[key]): layout.linked({"archived": False} | it) for it in found}


def journal(campaign_id: UUID) -> QuerySet[Entry]:
    return Entry._base_manager.filter(campaign_id=campaign_id).defer(*ENTRY_WORDS)


def entries(stored: QuerySet[Entry]) -> list[Entry]:
    found = list(stored)
    for entry in found:
        vars(entry).update({name: frozen(getattr(entry, name)) for name in ENTRY_JSON})
    return found


def headlines(campaign_id: UUID, after: int, until: int) -> Iterator[tuple[Any, ...]]:
    """Oldest first. Plain SQL, since there may be tens of thousands."""
    statement = (
        f"SELECT {', '.join(HEADLINE)} FROM campaign_entry WHERE campaign_id = %s"
        f" AND seq > %s AND seq <= %s AND seq = step ORDER BY seq LIMIT {HEADLINES_AT_ONCE}"
    )
    campaign = id_for_sql(campaign_id)
    while after < until:
        with connection.cursor() as cursor:
            cursor.execute(statement, [campaign, after, until])
            page = cursor.fetchall()
        for seq, chain, kind, undoable, recording, changes, dice in page:
            yield seq, chain, kind, bool(undoable), recording, from_json(changes), from_json(dice)
        after = page[-1][0] if len(page) == HEADLINES_AT_ONCE else until


def columns(stored: QuerySet[Entry], *names: str) -> Iterator[tuple[Any, ...]]:
    yield from stored.order_by("seq").values_list(*names).iterator()


def version(campaign_id: UUID) -> int:
    found = _first_row("SELECT version FROM campaign_campaign WHERE id = %s", campaign_id)
    if found is None:
        raise Campaign.DoesNotExist
    return int(found[0])


def has_receipt(seat_id: UUID, key: str) -> bool:
    statement = 'SELECT 1 FROM campaign_receipt WHERE seat_id = %s AND "key" = %s'
    return _first_row(statement, seat_id, key) is not None


def _first_row(statement: str, pk: UUID, *more: str) -> tuple[Any, ...] | None:
    """For what each action asks: the ORM would take longer to write it than it takes to run."""
    with connection.cursor() as cursor:
        cursor.execute(statement, [id_for_sql(pk), *more])
        row: tuple[Any, ...] | None = cursor.fetchone()
    return row
