"""Says why nothing could be saved: 507 for a full disk, and 503 while the database is away."""

import logging
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from campaign.table.connections import OUTAGES
from config import full_disk

logger = logging.getLogger(__name__)


class StorageFailureMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return explain(request, error)


def explain(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    """None for any other error."""
    if full_disk.is_cause_of(error):
        logger.error("The disk is full: nothing can be saved until some space is freed.")
        return _response(request, HTTPStatus.INSUFFICIENT_STORAGE, full_disk.refusal())
    if not isinstance(error, OUTAGES):
        return None
    logger.error("The database does not answer: %s", str(error).partition("\n")[0])
    cause = _("The server cannot reach its database. Nothing is lost: try again in a moment.")
    response = _response(request, HTTPStatus.SERVICE_UNAVAILABLE, cause)
    response["Retry-After"] = "2"
    return response


def _response(request: HttpRequest, status: HTTPStatus, cause: str) -> HttpResponse:
    if "text/html" in request.headers.get("Accept", ""):
        # Rendered without the request, whose session is in the database.
        return render(None, f"{status.value}.html", {"advice": cause}, status=status)
    return JsonResponse({"error": cause}, status=status)
