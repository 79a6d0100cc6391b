"""Refusals made before Django sees a request, in the language that it would have chosen."""

import json
from collections.abc import Callable, Mapping
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, parse_cookie
from django.utils import translation


def body(headers: Mapping[bytes, bytes], cause: Callable[[], str]) -> bytes:
    """The names of the headers are in lower case."""
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get(b"accept-language", b"").decode("latin-1")
    with translation.override(translation.get_language_from_request(request)):
        return json.dumps({"error": cause()}).encode()


async def answer(send: Any, status: HTTPStatus, body: bytes, *more: tuple[bytes, bytes]) -> None:
    headers = [(b"Content-Type", b"application/json"), *more]
    await send({"type": "http.response.start", "status": status.value, "headers": headers})
    await send({"type": "http.response.body", "body": body})
