"""Writes the database as it stood at one instant, without holding up those who play."""

import json
from base64 import b64encode
from datetime import date, time
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import models
from django.db.models.functions import Cast
from django.utils import timezone

from campaign.table.snapshots import snapshot
from config import data_folder
from config.backups import layout, schema

ROWS_AT_ONCE = 200
PICTURES_AT_ONCE = 4


def write_backup(path: Path) -> None:
    with data_folder.replacing(path) as output:
        write_to(output)


def write_to(output: IO[bytes]) -> None:
    with snapshot(), ZipFile(output, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        migrations = schema.applied()
        manifest = layout.Manifest(
            format=layout.FORMAT,
            version=layout.VERSION,
            created_at=timezone.now(),
            secret_key=str(settings.SECRET_KEY),
            migrations=migrations,
            tables={
                table: _write_table(archive, table, model)
                for table, model in sorted(schema.models_after(migrations).items())
            },
        )
        archive.writestr(layout.MANIFEST, manifest.model_dump_json(indent=1))


def _write_table(archive: ZipFile, table: str, model: Any) -> layout.Table:
    fields = model._meta.local_concrete_fields
    # JSON stays text: its keys keep their order, and its null is not taken for SQL's.
    values = [
        Cast(each.attname, models.TextField())
        if isinstance(each, models.JSONField)
        else each.attname
        for each in fields
    ]
    has_pictures = any(isinstance(each, models.BinaryField) for each in fields)
    rows = model._base_manager.order_by().values_list(*values)
    encoder = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_as_text)
    count = 0
    with archive.open(layout.rows_path(table), "w", force_zip64=True) as member:
        for row in rows.iterator(PICTURES_AT_ONCE if has_pictures else ROWS_AT_ONCE):
            member.write(f"{encoder.encode(row)}\n".encode())
            count += 1
    return layout.Table(columns=[each.column for each in fields], rows=count)


def _as_text(value: object) -> str:
    """As the value's field reads it back with `to_python`."""
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return value.isoformat() if isinstance(value, date | time) else str(value)
