"""The address at which players' phones can reach this server."""

import ipaddress
import re
from ipaddress import IPv4Address, IPv4Network

import ifaddr
import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString, mark_safe

ALL_INTERFACES = {"0.0.0.0", "::"}

# Containers, virtual machines and VPNs, by their names on Linux and macOS, then on Windows.
VIRTUAL_INTERFACE = re.compile(
    r"^(br-|bridge|cni|docker|flannel|ipsec|lx[cd]br|podman|ppp|tap|u?tun|vbox|veth|virbr|vmnet"
    r"|wg|zt)|hamachi|hyper-v|tailscale|virtual|vmware|vpn|wintun|wireguard|zerotier",
    re.IGNORECASE,
)
# Private ranges, from the one that home routers use most.
HOME_NETWORKS = [IPv4Network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest on the Wi-Fi first. Contacts no host."""
    found = [
        (VIRTUAL_INTERFACE.search(adapter.nice_name) is not None, IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    found.sort(key=lambda entry: (entry[0], _range_rank(entry[1])))
    return [
        str(address)
        for _virtual, address in found
        if not (address.is_loopback or address.is_link_local or address.is_unspecified)
    ]


def _range_rank(address: IPv4Address) -> int:
    ranks = (rank for rank, network in enumerate(HOME_NETWORKS) if address in network)
    return next(ranks, len(HOME_NETWORKS))


def players_origin(scheme: str, host: str) -> str:
    """Where to send players, given the scheme and the Host header of the GM's own request."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    name, port = split_domain_port(host)
    # On a phone, "localhost" would mean the phone.
    if (is_loopback(name) or name in ALL_INTERFACES) and (addresses := _listening_addresses()):
        host = url_host(addresses[0]) + (f":{port}" if port else "")
    return f"{scheme}://{host}"


def origin_for(request: HttpRequest) -> str:
    return players_origin(request.scheme or "http", request.get_host())


def qr_code(link: str) -> SafeString:
    code = segno.make_qr(link, error="m")
    return mark_safe(code.svg_inline(omitsize=True, border=3, light="#fff"))


def _listening_addresses() -> list[str]:
    if settings.LISTEN_HOST in ALL_INTERFACES:
        return lan_addresses()
    return [] if is_loopback(settings.LISTEN_HOST) else [settings.LISTEN_HOST]


def is_loopback(name: str) -> bool:
    try:
        return ipaddress.ip_address(name.strip("[]")).is_loopback
    except ValueError:
        return name == "localhost"


def url_host(address: str) -> str:
    return f"[{address}]" if ":" in address else address
