"""Answers 503 while the database is away, which tells pages and programs to try again."""

import logging
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from campaign.table.connections import OUTAGES

logger = logging.getLogger(__name__)
STATUS = HTTPStatus.SERVICE_UNAVAILABLE


class OutageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OUTAGES):
            return None
        logger.error("The database does not answer: %s", str(error).partition("\n")[0])
        cause = _("The server cannot reach its database. Nothing is lost: try again in a moment.")
        if "text/html" in request.headers.get("Accept", ""):
            # Without the request, whose session is in that database.
            response = render(None, "503.html", {"advice": cause}, status=STATUS)
        else:
            response = JsonResponse({"error": cause}, status=STATUS)
        response["Retry-After"] = "2"
        return response
