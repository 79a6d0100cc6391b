"""Writes a campaign as a zip of JSON files and pictures."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import IO
from uuid import UUID
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from django.db.models import BinaryField, Model
from django.utils import timezone
from django.utils.text import slugify

from campaign.archive.contents import columns_of, exported_models, is_picture, rows_of
from campaign.archive.limits import Limits, values_in
from campaign.archive.upgrades import current_schema
from campaign.content.files import archive_layout
from campaign.people.accounts.models import CoGm
from campaign.people.heroes.models import HeroOffer
from campaign.table.models import Campaign, Facts, Role, Seat
from campaign.table.refusals import RefusalError
from campaign.table.searching import folded
from campaign.table.snapshots import snapshot


def file_name(campaign: Campaign) -> str:
    stem = slugify(folded(campaign.name).replace("'", " ")) or "campaign"
    return f"{stem}-{timezone.localdate()}{archive_layout.SUFFIX}"


def export_campaign(campaign: Campaign, output: IO[bytes]) -> None:
    """To an empty file."""
    members, values = _write(campaign, output, ZIP_DEFLATED)
    try:
        limits = Limits(output.tell())
        limits.check_members(members)
        limits.check_in_memory(values=values)
    except RefusalError:  # It compresses so well that an import would take it for a zip bomb.
        output.seek(0)
        output.truncate()
        _write(campaign, output, ZIP_STORED)


def _write(
    campaign: Campaign, output: IO[bytes], compression: int
) -> tuple[dict[str, ZipInfo], int]:
    """Its files by path, and the most values that an import will hold at once."""
    manifest = {
        "format": archive_layout.FORMAT,
        "version": archive_layout.VERSION,
        "schema": current_schema(),
        "models": list(exported_models()),
    }
    held = largest_entry = 0
    with snapshot(), ZipFile(output, "w") as archive:
        archive.writestr(_member(archive_layout.MANIFEST), json.dumps(manifest, indent=2) + "\n")
        for label, model in exported_models().items():
            member = _member(archive_layout.rows_path(label), compression)
            pieces = _as_json(_written(model, campaign, archive))
            if label == archive_layout.JOURNAL:
                with archive.open(member, "w", force_zip64=True) as content:
                    for piece in pieces:
                        largest_entry = max(largest_entry, values_in(piece))
                        content.write(piece.encode(errors="replace"))
            else:
                text = "".join(pieces)
                held += values_in(text)
                archive.writestr(member, text.encode(errors="replace"))
        # An import reads ahead of a long entry by as much again.
        return {each.filename: each for each in archive.infolist()}, max(held, 2 * largest_entry)


def _written(model: type[Model], campaign: Campaign, archive: ZipFile) -> Iterator[Facts]:
    """Its rows. A picture goes into the archive on the way, and leaves its path."""
    columns = columns_of(model)
    pictures = [name for name, field in columns.items() if isinstance(field, BinaryField)]
    left_behind = _seats_left_behind(campaign) if model in (Seat, HeroOffer) else set()
    rows = rows_of(model, campaign).values(*columns or ["pk"])
    for number, row in enumerate(rows.iterator(chunk_size=10 if pictures else 500), start=1):
        row.pop("pk", None)
        for name in pictures:
            picture, row[name] = row[name], ""
            if picture:
                stem = f"{model._meta.model_name}-{number}-{name}".removesuffix("webp").rstrip("-_")
                row[name] = f"pictures/{stem}.webp" if is_picture(name) else f"files/{stem}"
                archive.writestr(_member(row[name], ZIP_STORED), picture)
        if model is Seat and row["id"] in left_behind:
            row["role"] = Role.GONE
        if model is HeroOffer and row["seat_id"] in left_behind:  # It goes on waiting.
            row["seat_id"] = campaign.seats.filter(role=Role.GM).exclude(pk__in=left_behind)[0].pk
        yield row


def _seats_left_behind(campaign: Campaign) -> set[UUID]:
    """Guests and co-GMs. With no token and no character, nobody could come back to theirs."""
    guests = campaign.seats.filter(role=Role.GUEST).values_list("pk", flat=True)
    co_gms = CoGm.objects.filter(seat__campaign=campaign, seat__role=Role.GM)
    return {*guests, *co_gms.values_list("seat", flat=True)}


def _member(path: str, compression: int = ZIP_DEFLATED) -> ZipInfo:
    member = ZipInfo(path, timezone.now().timetuple()[:6])
    member.compress_type, member.external_attr = compression, 0o644 << 16
    return member


def _as_json(rows: Iterator[Facts]) -> Iterator[str]:
    """A list with one row per line, in pieces."""
    encode = json.JSONEncoder(ensure_ascii=False, default=_as_text).encode
    yield "["
    for number, row in enumerate(rows):
        yield (",\n" if number else "\n") + encode(row)
    yield "\n]\n"


def _as_text(value: object) -> str:
    # Django's own encoder drops the microseconds, by which rows are ordered.
    return value.isoformat() if isinstance(value, datetime) else str(value)
