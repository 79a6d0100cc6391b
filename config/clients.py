"""Each visitor's own address, behind the proxies that VEILLEE_TRUSTED_PROXIES names.

None is trusted by default, not even on loopback: a tunnel that only carries bytes passes on
whatever X-Forwarded-For its visitor has written. Wrong passwords and codes are still counted apart
for such a tunnel's visitors, under a common ceiling: see campaign.table.limits.attempts.
"""

from functools import cache
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from typing import Any

from django.conf import settings

from config.static_files import Application


@cache
def networks(listed: str) -> list[IPv4Network | IPv6Network]:
    """ValueError unless it lists addresses or networks, between commas."""
    return [ip_network(each, strict=False) for each in listed.replace(",", " ").split()]


def visitor(peer: str, forwarded_for: str) -> str:
    """Each proxy adds its caller on the right. Only what a trusted one added is believed."""
    trusted = networks(settings.TRUSTED_PROXIES)
    for caller in reversed(forwarded_for.split(",")):
        try:
            address = ip_address(peer)
            address = getattr(address, "ipv4_mapped", None) or address
            if not any(address in network for network in trusted):
                break
            peer = str(ip_address(caller.strip()))
        except ValueError:
            break
    return peer


def with_visitors_addresses(application: Application) -> Application:
    """Ahead of Django, so that pages and sockets agree."""

    async def resolve(scope: Any, receive: Any, send: Any) -> None:
        if settings.TRUSTED_PROXIES and scope.get("client"):
            lines = (value for name, value in scope["headers"] if name == b"x-forwarded-for")
            peer, port = scope["client"]
            scope = {**scope, "client": (visitor(peer, b",".join(lines).decode("latin-1")), port)}
        await application(scope, receive, send)

    return resolve
