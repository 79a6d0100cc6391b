"""Bad settings, reported at start with a hint."""

from typing import Any

from django.conf import settings
from django.core import checks
from django.utils.translation import gettext as _

from config import public_url


def check_public_url(**kwargs: Any) -> list[checks.CheckMessage]:
    if not settings.PUBLIC_URL or public_url.is_valid(settings.PUBLIC_URL):
        return []
    return [
        checks.Error(
            _("“%(url)s” cannot be the public URL.") % {"url": settings.PUBLIC_URL},
            hint=_(
                "VEILLEE_PUBLIC_URL and --public-url take a scheme and a host, with no path, "
                "such as https://table.example.org"
            ),
            id="veillee.E001",
        )
    ]
