"""A sound is served by ranges, and to a player only while it is playing."""

import re
import time
from http import HTTPStatus

from django.db.models import BinaryField
from django.db.models.functions import Length, Substr
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.story.adventures.models import Attachment
from campaign.story.sound.files import media_type, sounds
from campaign.story.sound.playing import now_playing
from campaign.table.models import Seat
from campaign.table.pages import seated

RANGE = re.compile(r"bytes=([0-9]{0,15})-([0-9]{0,15})")
LONGEST_RANGE = 2 * 2**20  # A browser asks for the rest as it needs it.


@require_safe
@seated
def sound_file(request: HttpRequest, seat: Seat, *, key: str) -> HttpResponse:
    if key not in sounds() or not (seat.is_gm or any(key == it[1] for it in now_playing())):
        raise Http404
    sound = sounds()[key]
    stored = Attachment.objects.filter(pk=sound.pk)
    size = stored.values_list(Length("content"), flat=True).get()
    headers = {
        "Accept-Ranges": "bytes",
        "Cache-Control": "private, max-age=86400, immutable",
        "Content-Type": media_type(sound.path) or "application/octet-stream",
        "ETag": f'"{key}"',
    }
    asked = _range_of(request, size)
    if asked is not None and not asked:
        headers = {"Content-Range": f"bytes */{size}"}
        return HttpResponse(status=HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE, headers=headers)
    wanted = asked or range(size)
    part = Substr("content", wanted.start + 1, len(wanted), output_field=BinaryField())
    content = stored.values_list(part, flat=True).get() or b""
    if asked:
        headers["Content-Range"] = f"bytes {asked[0]}-{asked[-1]}/{size}"
    status = HTTPStatus.PARTIAL_CONTENT if asked else HTTPStatus.OK
    return HttpResponse(bytes(content), status=status, headers=headers)


def _range_of(request: HttpRequest, size: int) -> range | None:
    """None for the whole file, and empty if it asks for nothing that the file has."""
    match = RANGE.fullmatch(request.headers.get("Range", ""))
    if not (match and any(match.groups())):
        return None
    first, last = match.groups()
    if not first:
        return range(max(0, size - int(last)), size)[:LONGEST_RANGE]
    return range(int(first), min(size, int(last) + 1) if last else size)[:LONGEST_RANGE]


@require_safe
@never_cache
@seated
def server_time(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Devices' own clocks differ by seconds."""
    return JsonResponse({"now": round(time.time() * 1000)})


urlpatterns = [path("sound/now", server_time), path("sound/<slug:key>", sound_file)]
