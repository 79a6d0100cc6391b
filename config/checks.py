"""Bad settings, reported at start with a hint."""

import os
import re
from difflib import get_close_matches
from urllib.parse import urlsplit

from django.conf import settings
from django.core import checks
from django.core.management import CommandError
from django.utils.translation import gettext as _

from config import clients, full_disk, public_url, storage_checks

LITTLE_ROOM = 200 * 2**20
PREFIX = "VEILLEE_"


def check_public_url(**kwargs: object) -> list[checks.CheckMessage]:
    url = settings.PUBLIC_URL
    if not url or (public_url.is_valid(url) and urlsplit(url).hostname not in {"0.0.0.0", "::"}):
        return []
    shown = re.sub(r"^(\w+://)?.*@", r"\1…@", url, flags=re.DOTALL)  # It may hold a password.
    cause = _("“%(url)s” cannot be the public URL.") % {"url": shown}
    hint = _(
        "VEILLEE_PUBLIC_URL and --public-url take a scheme and a host, with no path, "
        "such as https://table.example.org"
    )
    return [checks.Error(cause, hint=hint, id="veillee.E001")]


def check_trusted_proxies(**kwargs: object) -> list[checks.CheckMessage]:
    try:
        clients.networks(settings.TRUSTED_PROXIES)
    except ValueError:
        cause = _("VEILLEE_TRUSTED_PROXIES is not a list of addresses.")
        hint = _("Give IP addresses or networks between commas, such as 10.0.0.5,172.16.0.0/12")
        return [checks.Error(cause, hint=hint, id="veillee.E002")]
    return []


def require_sound_settings() -> None:
    """All the mistakes at once, so that the host need not start again to find each."""
    if errors := [*check_public_url(), *check_trusted_proxies(), *storage_checks.check_urls()]:
        raise CommandError("\n\n".join(f"{error.msg}\n{error.hint}" for error in errors))


def warnings() -> list[str]:
    """What works, but is probably not what the host meant."""
    found = _misspellings()
    if settings.PUBLIC_URL.startswith("http://"):
        text = _(
            "The public URL is plain HTTP: passwords travel unencrypted, and phones cannot "
            "install the page. If your tunnel or proxy serves HTTPS, write https://"
        )
        found.append(text)
    if settings.DEBUG and settings.PUBLIC_URL:
        found.append(_("VEILLEE_DEBUG shows this server’s insides to every visitor. Unset it."))
    if (room := full_disk.room()) < LITTLE_ROOM:
        text = _("Only %(size)d MB are free on the disk that holds %(folder)s. Free some space.")
        found.append(text % {"size": room // 2**20, "folder": settings.DATA_DIR})
    return found + storage_checks.warnings()


def _misspellings() -> list[str]:
    """Of the two settings whose absence looks like a lost campaign, or like a broken proxy."""
    text = _("%(name)s is not a setting of Veillée. Did you mean %(known)s?")
    return [
        text % {"name": name, "known": PREFIX + known}
        for name in os.environ
        if name.startswith(PREFIX)
        for known in get_close_matches(name.removeprefix(PREFIX), ("DATA", "PUBLIC_URL"), n=1)
        if name != PREFIX + known
    ]
