"""Answers 507 and says why, where a full disk would give a bare server error."""

import logging
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from config import full_disk

logger = logging.getLogger(__name__)
STATUS = HTTPStatus.INSUFFICIENT_STORAGE


class FullDiskMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return refusal(request) if full_disk.is_cause_of(error) else None


def refusal(request: HttpRequest) -> HttpResponse:
    logger.error("The disk is full: nothing can be saved until some space is freed.")
    if "text/html" in request.headers.get("Accept", ""):
        return render(request, "507.html", {"advice": full_disk.refusal()}, status=STATUS)
    return JsonResponse({"error": full_disk.refusal()}, status=STATUS)
