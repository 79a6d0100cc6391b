"""Writes a campaign as a zip of JSON files and pictures."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from django.db.models import BinaryField, Model
from django.utils import timezone
from django.utils.text import slugify

from campaign.accounts.models import CoGm
from campaign.archive import layout
from campaign.archive.contents import columns_of, exported_models, rows_of
from campaign.archive.upgrades import current_schema
from campaign.table.models import Campaign, Facts, Role, Seat
from campaign.table.searching import folded
from campaign.table.snapshots import snapshot


def file_name(campaign: Campaign) -> str:
    stem = slugify(folded(campaign.name).replace("'", " ")) or "campaign"
    return f"{stem}-{timezone.localdate()}{layout.SUFFIX}"


def export_campaign(campaign: Campaign, output: IO[bytes]) -> None:
    manifest = {
        "format": layout.FORMAT,
        "version": layout.VERSION,
        "schema": current_schema(),
        "models": list(exported_models()),
    }
    with snapshot(), ZipFile(output, "w") as archive:
        archive.writestr(_member(layout.MANIFEST), json.dumps(manifest, indent=2) + "\n")
        for label, model in exported_models().items():
            lines = [b"\n" + _as_json(row) for row in _written(model, campaign, archive)]
            archive.writestr(_member(layout.rows_path(label)), b"[%s\n]\n" % b",".join(lines))


def _written(model: type[Model], campaign: Campaign, archive: ZipFile) -> Iterator[Facts]:
    """Its rows. A picture goes into the archive on the way, and leaves its path."""
    columns = columns_of(model)
    pictures = [name for name, field in columns.items() if isinstance(field, BinaryField)]
    rows = rows_of(model, campaign).values(*columns or ["pk"])
    for number, row in enumerate(rows.iterator(chunk_size=10 if pictures else 500), start=1):
        row.pop("pk", None)
        for name in pictures:
            picture, row[name] = row[name], ""
            if picture:
                stem = f"{model._meta.model_name}-{number}-{name}".removesuffix("webp").rstrip("-_")
                row[name] = f"pictures/{stem}.webp"
                archive.writestr(_member(row[name], ZIP_STORED), picture)
        if model is Seat and (row["role"] == Role.GUEST or _is_co_gm(row)):
            row["role"] = Role.GONE  # With no token and no character, nobody could come back to it.
        yield row


def _is_co_gm(seat: Facts) -> bool:
    return seat["role"] == Role.GM and CoGm.objects.filter(seat=seat["id"]).exists()


def _member(path: str, compression: int = ZIP_DEFLATED) -> ZipInfo:
    member = ZipInfo(path, timezone.now().timetuple()[:6])
    member.compress_type, member.external_attr = compression, 0o644 << 16
    return member


def _as_json(row: Facts) -> bytes:
    return json.dumps(row, ensure_ascii=False, default=_as_text).encode(errors="replace")


def _as_text(value: object) -> str:
    # Django's own encoder drops the microseconds, by which rows are ordered.
    return value.isoformat() if isinstance(value, datetime) else str(value)
