"""Serves a map's picture tile by tile, and to each seat only what it has explored."""

from http import HTTPStatus
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe
from PIL import Image

from campaign.board.maps.masking import Place, Stencil, masked_tile
from campaign.board.models import Map, MapPicture, Tile
from campaign.board.scenery import raster_on
from campaign.board.sight import sight_of
from campaign.board.stage import maps_known_to
from campaign.table.models import Seat
from campaign.table.pages import seated


@require_safe
@seated
def tile(request: HttpRequest, seat: Seat, *, picture_id: UUID, **position: int) -> HttpResponse:
    known = None if seat.is_gm else _known(seat, picture_id)
    picture = MapPicture.find(picture_id)
    if picture is None or not (place := Place(picture, **position)).exists:
        raise Http404
    stencil = Stencil(place, known)
    # A browser must ask each time, since the fog may have moved.
    headers = {"Cache-Control": "private, no-cache"}
    if stencil.shows_nothing:
        return HttpResponse(status=HTTPStatus.NO_CONTENT, headers=headers)
    headers["ETag"] = f'"{stencil.tag}"'
    if unchanged := get_conditional_response(request, etag=headers["ETag"]):
        return HttpResponse(status=unchanged.status_code, headers=headers)

    def stored() -> bytes:
        return bytes(get_object_or_404(Tile, picture_id=picture_id, **position).webp)

    webp = stored() if stencil.shows_all else masked_tile(stencil, stored)
    return HttpResponse(webp, content_type="image/webp", headers=headers)


def _known(seat: Seat, picture_id: UUID) -> Image.Image | None:
    shown = next((each for each in maps_known_to(seat) if each.picture_id == picture_id), None)
    if shown is None:
        raise Http404
    is_foggy = shown.fog != Map.Fog.NONE
    return raster_on(shown).image(sight_of(shown, seat).known()) if is_foggy else None
