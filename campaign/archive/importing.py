"""An archive becomes a new campaign: all of it, or nothing.

It is written in short transactions, so that other tables play on. Until it is whole and checked,
it counts as deleted and belongs to no account, so nobody can see it.
"""

import json
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from graphlib import TopologicalSorter
from itertools import chain
from typing import IO, Any, TypeVar

from django.db import IntegrityError, connection, connections, models
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.archive import upgrades
from campaign.archive.board import check_counts, check_tiles
from campaign.archive.checking import CAMPAIGN, Checker
from campaign.archive.contents import ID, Rows, columns_of, exported_models
from campaign.archive.deleting import UNFINISHED, erase, short_transaction
from campaign.archive.refusals import damaged
from campaign.archive.render_check import check_pages, or_refused, with_cards_checked
from campaign.archive.unpacking import Package
from campaign.content.files.archive_layout import MANIFEST, rows_path
from campaign.creatures.sheets.models import Creature
from campaign.people.accounts.models import Account
from campaign.people.accounts.owning import first_account
from campaign.table.models import Campaign, Entry, Facts, Role, new_join_code
from campaign.table.refusals import RefusalError
from campaign.table.state import storage
from campaign.table.state.saving import insert_statement

# What one transaction writes: a few milliseconds' worth.
MOST_ROWS, MOST_BYTES = 200, 2**18
# A spell names its caster, who may name it back. So this column is written after all the rows.
HELD_SPELL = "concentrating_id"

Renaming = Callable[[str], str]
Record = TypeVar("Record")


@dataclass(frozen=True)
class Archive:
    rows: Rows  # All but the journal's.
    journal: Iterator[Facts]  # Each entry is read from the file, and checked, when it is reached.
    schema: upgrades.Schema  # That of the file, as it was written.


def read_archive(file: IO[bytes], *, within_quota: bool = False) -> Archive:
    """Keep the file open until it is imported. The host's own command has no quota."""
    package = Package(file, within_quota=within_quota)
    rows = package.rows()
    checker = Checker(rows)
    checker.check()
    package.limits.check_entries(rows[CAMPAIGN][0]["entry_count"])
    if within_quota:
        check_counts(rows)
    package.attach_pictures(rows)
    check_tiles(rows)
    entries = checker.checked_journal(chain.from_iterable(package.journal()))
    return Archive(rows, with_cards_checked(entries), package.schema)


def import_campaign(archive: Archive, account: Account | None) -> Campaign:
    """With no account, the first one gets the GM's seat, now or once it is made."""
    renamed, [written] = _new_ids(archive.rows), archive.rows[CAMPAIGN]
    campaign = Campaign(**written | {"id": uuid.UUID(renamed(written["id"]))})
    campaign.imported_at, campaign.deleted_at = timezone.now(), UNFINISHED
    with short_transaction():
        campaign.join_code = new_join_code()
        campaign.save(force_insert=True)
    try:
        _write_rows(campaign, archive, renamed)
        with or_refused(MANIFEST, "schema"):
            upgrades.finish_in_database(campaign.pk, archive.schema)
        with storage.reading(campaign.pk):
            check_pages()
        with _writing_to(campaign) as stored:
            stored.update(created_at=written["created_at"], deleted_at=None)
            campaign.seats.filter(role=Role.GM).update(account=account or first_account())
    except BaseException:
        erase(Campaign.objects.filter(pk=campaign.pk))
        raise
    finally:
        storage.evict(campaign.pk)
    return Campaign.objects.get(pk=campaign.pk)


def _new_ids(rows: Rows) -> Renaming:
    """So that the copy can stand beside its original. They are replaced in any text or JSON.

    They sort as the former ones did, since rows made in the same instant are ordered by id.
    """
    former = sorted(row["id"] for listed in rows.values() for row in listed if "id" in row)
    new = dict(zip(former, sorted(str(uuid.uuid4()) for _id in former), strict=True))
    return lambda text: ID.sub(lambda it: new.get(it[0], it[0]), text) if "-" in text else text


@contextmanager
def _writing_to(campaign: Campaign) -> Iterator[models.QuerySet[Campaign]]:
    stored = Campaign.objects.filter(pk=campaign.pk, deleted_at=UNFINISHED)
    with short_transaction():
        if not stored.select_for_update().exists():  # A server that started has erased it.
            raise RefusalError(_("The import was interrupted. Try again."))
        yield stored


def _write_rows(campaign: Campaign, archive: Archive, renamed: Renaming) -> None:
    for model in _parents_first():
        rows = archive.journal if model is Entry else archive.rows[model._meta.label_lower]
        if model is Creature:
            rows = (row | {HELD_SPELL: None} for row in rows)
        _insert(campaign, model, rows, renamed)
    for row in archive.rows[Creature._meta.label_lower]:
        if spell := row[HELD_SPELL]:
            with _writing_to(campaign):
                Creature.objects.filter(pk=renamed(row["id"])).update(concentrating=renamed(spell))


def _parents_first() -> list[type[models.Model]]:
    """A transaction may only name rows that are already stored."""
    order = TopologicalSorter[Any]()
    for model in exported_models().values():
        links = (field for name, field in columns_of(model).items() if name != HELD_SPELL)
        order.add(model, *(field.related_model for field in links if field.is_relation))
    return [model for model in order.static_order() if model is not Campaign]


def _insert(
    campaign: Campaign, model: type[models.Model], rows: Iterable[Facts], renamed: Renaming
) -> None:
    """Not `bulk_create`, which would reset each `created_at`, and encode rows under the lock."""
    owner = Campaign._meta.pk.get_db_prep_save(campaign.pk, connection)
    writers = {name: _writer(field, renamed) for name, field in columns_of(model).items()}
    records = ([owner, *(write(row[name]) for name, write in writers.items())] for row in rows)
    names = ["campaign_id", *(str(field.column) for field in columns_of(model).values())]
    statement = insert_statement(model._meta.db_table, names)
    try:
        for batch in batches(records, _size):
            with _writing_to(campaign), connection.cursor() as cursor:
                cursor.executemany(statement, batch)
    except ValueError as error:  # Such as 1e999, which reads as infinity.
        raise damaged(_("It cannot be read."), rows_path(model._meta.label_lower)) from error
    except IntegrityError as error:
        cause = _("Its rows break a rule of the database (%s).") % error
        raise damaged(cause, rows_path(model._meta.label_lower)) from error


def _writer(field: "models.Field[Any, Any]", renamed: Renaming) -> Callable[[Any], Any]:
    database = connections["default"]  # `connection` would look it up again for each value.
    encode = json.JSONEncoder(allow_nan=False).encode

    def write(value: Any) -> Any:
        if value is None or isinstance(value, bytes):
            return value
        if isinstance(field, models.JSONField):
            return renamed(encode(value))
        if isinstance(field, models.DateTimeField):
            value = datetime.fromisoformat(value)
        elif isinstance(value, str):
            value = renamed(value)
        return value if isinstance(value, int) else field.get_db_prep_save(value, database)

    return write


def _size(record: list[Any]) -> int:
    return sum(len(value) for value in record if isinstance(value, str | bytes))


def batches(records: Iterable[Record], size_of: Callable[[Record], int]) -> Iterator[list[Record]]:
    batch, size = [], 0
    for record in records:
        batch.append(record)
        size += size_of(record)
        if len(batch) >= MOST_ROWS or size >= MOST_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
