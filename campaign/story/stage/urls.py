"""A picture is served as a backdrop only while it is the one behind the stage."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_safe

from campaign.story.adventures.pictures import picture_response
from campaign.story.stage.backdrop import scenery
from campaign.table.models import Seat
from campaign.table.pages import seated


@require_safe
@seated
def backdrop_picture(request: HttpRequest, seat: Seat, *, key: str) -> HttpResponse:
    if key != scenery().picture:
        raise Http404
    return picture_response(request, seat, key)


urlpatterns = [path("backdrop/<slug:key>", backdrop_picture)]
