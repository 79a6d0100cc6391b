"""The credential with which a request claims a seat, read before Django sees it."""

from typing import Any
from uuid import UUID

from django.conf import settings
from django.http import parse_cookie

from campaign.table.auth import cookie_name


def _header(scope: Any, name: bytes) -> str:
    return b",".join(value for key, value in scope["headers"] if key == name).decode("latin-1")


def credential_of(scope: Any) -> str:
    """Only on routes that answer 2xx to nothing but a good one. It is not checked here."""
    match scope["path"].split("/")[1:]:
        case ["api", *_]:
            return _header(scope, b"authorization").partition(" ")[2].strip()
        case ["tv", code, *_]:
            return str(code).lower()
        case ["gm" | "campaigns", *_]:
            name = settings.SESSION_COOKIE_NAME
        case ["play", campaign_id, *_]:
            try:
                name = cookie_name(UUID(campaign_id))
            except ValueError:
                return ""
        case _:
            return ""
    return parse_cookie(_header(scope, b"cookie")).get(name, "")
