"""An archive becomes a new campaign: all of it, or nothing."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import IO, Any

from django.db import IntegrityError, connection, connections, models, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.archive import upgrades
from campaign.archive.batches import Batches
from campaign.archive.board import check_counts, check_tiles
from campaign.archive.checking import CAMPAIGN, Checker
from campaign.archive.contents import Rows, columns_of, exported_models
from campaign.archive.ids import NewIds
from campaign.archive.pictures import attach_pictures
from campaign.archive.refusals import damaged
from campaign.archive.render_check import or_refused, rehearse_table, rehearsed_journal
from campaign.archive.unpacking import Package
from campaign.content.files.archive_layout import MANIFEST, rows_path
from campaign.people.accounts.models import Account
from campaign.table.models import Campaign, Entry, Facts, Role, new_join_code
from campaign.table.state import storage


@dataclass(frozen=True)
class Archive:
    rows: Rows  # All but the journal's.
    journal: Batches[Facts]
    schema: upgrades.Schema  # That of the file, as it was written.


def read_archive(file: IO[bytes], *, within_quota: bool = False) -> Archive:
    """Checked as far as it can be without the database. The host's own command has no quota."""
    package = Package(file, within_quota=within_quota)
    rows = package.rows()
    checker = Checker(rows)
    checker.check()
    package.limits.check_entries(rows[CAMPAIGN][0]["entry_count"])
    if within_quota:
        check_counts(rows)
    attach_pictures(rows, package)
    check_tiles(rows)
    journal = Batches(rehearsed_journal(checker.checked_journal(package.journal())))
    return Archive(rows, journal, package.schema)


def import_campaign(archive: Archive, account: Account | None) -> Campaign:
    """With no account yet, the first one will get the GM's seat."""
    rows = archive.rows
    ids, [written] = NewIds(rows), rows[CAMPAIGN]
    campaign = Campaign(**written | {"id": ids.within(written["id"])}, imported_at=timezone.now())
    # Made ready beforehand, as every table of the installation waits while the transaction lasts.
    records = {
        model: _records(model, rows[label], ids, campaign)
        for label, model in exported_models().items()
        if model not in (Campaign, Entry)
    }
    journal = Batches(_records(Entry, batch, ids, campaign) for batch in archive.journal)
    with transaction.atomic():
        campaign.join_code = new_join_code()
        campaign.save(force_insert=True)
        Campaign.objects.filter(pk=campaign.pk).update(created_at=written["created_at"])
        for model, listed in records.items():
            _insert(model, listed)
        for listed in journal:
            _insert(Entry, listed)
        campaign.seats.filter(role=Role.GM).update(account=account)
        with or_refused(MANIFEST, "schema"):
            upgrades.finish_in_database(campaign.pk, archive.schema)
        campaign.refresh_from_db()
        with storage.reading(campaign):
            rehearse_table()
    return campaign


def _records(
    model: type[models.Model], rows: list[Facts], ids: NewIds, campaign: Campaign
) -> list[list[Any]]:
    owner = Campaign._meta.pk.get_db_prep_save(campaign.pk, connection)
    writers = {name: _writer(field, ids) for name, field in columns_of(model).items()}
    try:
        return [[owner, *(write(row[name]) for name, write in writers.items())] for row in rows]
    except ValueError as error:  # Such as 1e999, which reads as infinity.
        raise damaged(_("It cannot be read."), rows_path(model._meta.label_lower)) from error


def _writer(field: "models.Field[Any, Any]", ids: NewIds) -> Callable[[Any], Any]:
    database = connections["default"]  # `connection` would look it up again for each value.
    encode = json.JSONEncoder(allow_nan=False).encode

    def write(value: Any) -> Any:
        if value is None:
            return None
        if isinstance(field, models.JSONField):
            return ids.within(encode(value))
        if isinstance(field, models.DateTimeField):
            value = datetime.fromisoformat(value)
        elif isinstance(value, str):
            value = ids.within(value)
        return value if isinstance(value, int) else field.get_db_prep_save(value, database)

    return write


def _insert(model: type[models.Model], records: list[list[Any]]) -> None:
    """Not `bulk_create`, which would reset each `created_at`, and hold the lock far longer."""
    quoted = connection.ops.quote_name
    names = ["campaign_id", *(str(field.column) for field in columns_of(model).values())]
    columns, slots = ", ".join(map(quoted, names)), ", ".join(["%s"] * len(names))
    statement = f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES ({slots})"
    try:
        with connection.cursor() as cursor:
            cursor.executemany(statement, records)
    except IntegrityError as error:
        cause = _("Its rows break a rule of the database (%s).") % error
        raise damaged(cause, rows_path(model._meta.label_lower)) from error
