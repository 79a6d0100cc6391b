"""A campaign's map pictures: stored outside any action, and kept within its room."""

from collections.abc import Sequence
from datetime import timedelta
from math import ceil
from uuid import UUID

from django.db import transaction
from django.db.models import Count, QuerySet, Sum
from django.db.models.functions import Length
from django.utils import timezone
from django.utils.translation import gettext as _
from PIL import Image

from campaign.board.maps import limits
from campaign.board.maps.tiling import level_count, tiles_of
from campaign.board.models import Map, MapPicture, Tile
from campaign.table.models import Entry
from campaign.table.refusals import RefusalError

REPLACED = "map_picture"  # The kind of entry whose undo brings a former picture back.
UNCLAIMED_FOR = timedelta(hours=2)
TILES_PER_WRITE = 20  # Few, since every table waits while one writes.


def store_picture(campaign_id: UUID, picture: Image.Image) -> MapPicture:
    width, height = picture.size
    stored = MapPicture(
        campaign_id=campaign_id, width=width, height=height, levels=level_count(width, height)
    )
    tiles = [
        Tile(campaign_id=campaign_id, picture=stored, level=level, column=x, row=y, webp=webp)
        for level, x, y, webp in tiles_of(picture)
    ]
    _make_room(campaign_id, tiles)
    stored.save(force_insert=True)
    for start in range(0, len(tiles), TILES_PER_WRITE):
        Tile.objects.bulk_create(tiles[start : start + TILES_PER_WRITE])
    return stored


def erase_unclaimed() -> None:
    """Those that were uploaded, and then never given to a map."""
    old = MapPicture.objects.filter(created_at__lt=timezone.now() - UNCLAIMED_FOR)
    for picture in _on_none_of(Map.objects.all(), old):
        replacements = Entry.objects.filter(campaign_id=picture.campaign_id, kind=REPLACED)
        if not replacements.filter(changes__icontains=str(picture.pk)).exists():
            picture.delete()


def _on_none_of(maps: QuerySet[Map], pictures: QuerySet[MapPicture]) -> QuerySet[MapPicture]:
    return pictures.exclude(pk__in=maps.exclude(picture=None).values("picture"))


def _make_room(campaign_id: UUID, coming: Sequence[Tile]) -> None:
    pictures = MapPicture.objects.filter(campaign_id=campaign_id, levels__gt=1)
    spare = _on_none_of(Map.objects.filter(campaign_id=campaign_id, archived=False), pictures)
    oldest_last = list(spare.reverse())
    while not _has_room(campaign_id, coming):
        if not oldest_last:
            cause = _("This campaign has no room for another picture. Remove a map first.")
            raise RefusalError(cause)
        _keep_only_the_smallest_level(oldest_last.pop())


def _has_room(campaign_id: UUID, coming: Sequence[Tile]) -> bool:
    held = Tile.objects.filter(campaign_id=campaign_id).aggregate(
        count=Count("pk"), size=Sum(Length("webp"), default=0)
    )
    size = held["size"] + sum(len(tile.webp) for tile in coming)
    return bool(held["count"] + len(coming) <= limits.MAX_TILES and size <= limits.MAX_TILE_BYTES)


@transaction.atomic
def _keep_only_the_smallest_level(picture: MapPicture) -> None:
    """An undo may still bring it back, so a blurred version is kept."""
    last = picture.levels - 1
    picture.tiles.exclude(level=last).delete()
    picture.tiles.update(level=0)
    width, height = (ceil(side / 2**last) for side in (picture.width, picture.height))
    MapPicture.objects.filter(pk=picture.pk).update(width=width, height=height, levels=1)
