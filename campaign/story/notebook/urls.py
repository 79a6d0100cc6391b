"""A picture is served to a player only through a page that they may read, and that displays it."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_safe

from campaign.story.adventures.pictures import picture_response
from campaign.story.notebook.reading import readable_page
from campaign.story.notebook.words import picture_keys
from campaign.table.models import Seat
from campaign.table.pages import seated


@require_safe
@seated
def shown_picture(request: HttpRequest, seat: Seat, *, page_id: UUID, key: str) -> HttpResponse:
    page = readable_page(seat, page_id)
    if page is None or key not in picture_keys(page):
        raise Http404
    return picture_response(request, seat, key)


urlpatterns = [path("shown/<uuid:page_id>/<slug:key>", shown_picture)]
