"""Refuses names that nobody gave this server, by which another site could reach it."""

import ipaddress
import socket
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.http.request import split_domain_port
from django.utils.translation import gettext as _

from config.middleware import Handler


def refuse_unknown_hosts(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        try:
            name, _port = split_domain_port(request.get_host())
        except DisallowedHost:
            name = "?"
        if (
            is_local_name(name)
            or name == urlsplit(settings.PUBLIC_URL).hostname
            or name in settings.ALLOWED_HOSTS  # Django's test runner adds its own name there.
        ):
            return get_response(request)
        message = _(
            "This Veillée server does not know the name %(host)s. If you host it, set "
            "VEILLEE_PUBLIC_URL to the address that players open, such as https://%(host)s, "
            "and start it again."
        ) % {"host": name}
        return HttpResponse(message, status=400, content_type="text/plain; charset=utf-8")

    return middleware


def is_local_name(name: str) -> bool:
    """Whether this is an IP address or one of the machine's own names. Asks no DNS server."""
    try:
        ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        machine = socket.gethostname().lower()
        short = machine.partition(".")[0]
        return name in {"localhost", machine, short, f"{short}.local"}
    return True
