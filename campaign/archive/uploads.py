"""Lets a signed-in GM send more than the server's usual cap on bodies.

The cap is applied before Django sees a request, where no session can be looked up. So the list of
campaigns sets a signed cookie, which browsers send to the import's address alone.
"""

from collections.abc import Mapping
from datetime import timedelta

from django.core import signing
from django.http import HttpResponse
from django.urls import reverse

COOKIE = "may-import"
LIFETIME = timedelta(days=7)


def allow_large_upload(response: HttpResponse) -> None:
    value, path = signing.dumps(True, salt=COOKIE), reverse("import-campaign")
    response.set_cookie(COOKIE, value, LIFETIME, path=path, httponly=True, samesite="Strict")


def may_upload_large(cookies: Mapping[str, str]) -> bool:
    try:
        return COOKIE in cookies and signing.loads(cookies[COOKIE], salt=COOKIE, max_age=LIFETIME)
    except signing.BadSignature:
        return False
