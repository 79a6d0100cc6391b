"""Refusals made before Django sees a request, in the language that it would have chosen."""

import json
from collections.abc import Callable, Mapping

from django.http import HttpRequest, parse_cookie
from django.utils import translation


def body(headers: Mapping[bytes, bytes], cause: Callable[[], str]) -> bytes:
    """The names of the headers are in lower case."""
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get(b"accept-language", b"").decode("latin-1")
    with translation.override(translation.get_language_from_request(request)):
        return json.dumps({"error": cause()}).encode()
