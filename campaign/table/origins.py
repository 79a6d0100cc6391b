"""A browser lets any site open a socket to any other, cookies included, and only says which."""

from urllib.parse import urlsplit

from django.conf import settings


def is_ours(origin: str, host: str) -> bool:
    if not origin:
        return False
    try:
        return origin == settings.PUBLIC_URL or (bool(host) and urlsplit(origin).netloc == host)
    except ValueError:
        return False
