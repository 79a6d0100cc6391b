"""An archive becomes a new campaign: all of it, or nothing."""

import json
from collections.abc import Callable
from datetime import datetime
from typing import IO, Any

from django.db import IntegrityError, connection, connections, models, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.accounts.models import Account
from campaign.archive.board import check_tiles
from campaign.archive.checking import CAMPAIGN, ENTRY, Checker
from campaign.archive.contents import Rows, columns_of, exported_models
from campaign.archive.ids import NewIds
from campaign.archive.layout import MEBIBYTE, rows_path
from campaign.archive.pictures import attach_pictures
from campaign.archive.refusals import damaged, past_limit
from campaign.archive.rehearsal import rehearse_journal, rehearse_table
from campaign.archive.unpacking import Package
from campaign.board.maps.limits import MAX_TILE_BYTES
from campaign.table.limits.storage import MAX_PICTURE_BYTES
from campaign.table.models import Campaign, Facts, Role, new_join_code


def read_archive(file: IO[bytes], *, within_quota: bool = False) -> Rows:
    """Its rows, checked as far as they can be without the database.

    The host's own command has no quota: a campaign may have grown large before there was one.
    """
    package, quota = Package(file), MAX_PICTURE_BYTES + MAX_TILE_BYTES
    if within_quota and package.picture_bytes() > quota:
        sentence = _(
            "A campaign’s pictures take %s MB at most. "
            "To go past that, run “veillee import FILE” on the server."
        )
        raise past_limit(sentence, quota // MEBIBYTE)
    rows = package.rows()
    Checker(rows).check()
    attach_pictures(rows, package)
    check_tiles(rows)
    rehearse_journal(rows[ENTRY])
    return rows


def import_campaign(rows: Rows, account: Account | None) -> Campaign:
    """With no account yet, the first one will get the GM's seat."""
    ids, [written] = NewIds(rows), rows[CAMPAIGN]
    campaign = Campaign(**written | {"id": ids.within(written["id"])}, imported_at=timezone.now())
    campaign.moved_seq = max((each["seq"] for each in rows[ENTRY] if each["changes"]), default=0)
    # Made ready beforehand, as every table of the installation waits while the transaction lasts.
    records = {
        model: _records(model, rows[label], ids, campaign)
        for label, model in exported_models().items()
        if model is not Campaign
    }
    with transaction.atomic():
        campaign.join_code = new_join_code()
        campaign.save(force_insert=True)
        Campaign.objects.filter(pk=campaign.pk).update(created_at=written["created_at"])
        for model, listed in records.items():
            _insert(model, listed)
        campaign.seats.filter(role=Role.GM).update(account=account)
        campaign.refresh_from_db()
        rehearse_table(campaign)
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
