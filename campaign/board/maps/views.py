"""Where a map's file is sent, then read. Only an action puts it on the table."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.board.maps.uploads import Upload
from campaign.table.frames import whole_number
from campaign.table.models import Facts, Seat
from campaign.table.pages import seated
from campaign.table.refusals import RefusalError

LONGEST_FILE_NAME = 255


def upload_step(step: Callable[[HttpRequest, Upload], Facts]) -> Callable[..., HttpResponse]:
    @require_POST
    @seated
    @wraps(step)
    def respond(request: HttpRequest, seat: Seat, *, key: str) -> HttpResponse:
        try:
            if not seat.is_gm:
                raise RefusalError(_("You may not do this."), HTTPStatus.FORBIDDEN)
            return JsonResponse(step(request, Upload(seat.campaign_id, key)))
        except RefusalError as refusal:
            return refusal.as_response()
        except RequestDataTooBig:
            answer = {"error": _("The request is too large.")}
            return JsonResponse(answer, status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        except OSError as error:
            answer = {"error": _("The server cannot store this file: %s") % error.strerror}
            return JsonResponse(answer, status=HTTPStatus.INSUFFICIENT_STORAGE)

    return respond


@upload_step
def chunk(request: HttpRequest, upload: Upload) -> Facts:
    offset, size = _number(request, "offset"), _number(request, "size")
    if request.content_type != "application/octet-stream":
        raise RefusalError(_("Send each chunk as application/octet-stream."))
    return {"received": upload.receive(request.body, offset, size)}


@upload_step
def read(request: HttpRequest, upload: Upload) -> Facts:
    file_name = request.GET.get("name", "")[-LONGEST_FILE_NAME:]
    return {"picture": "picture_id" in upload.read(file_name, _number(request, "size")).map}


def _number(request: HttpRequest, name: str) -> int:
    number = whole_number(request.GET.get(name, ""))
    if number is None:
        raise RefusalError(_("“%s” must be a whole number, 0 or more.") % name)
    return number
