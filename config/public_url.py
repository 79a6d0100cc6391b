"""The address under which a tunnel or a proxy publishes this server."""

import re

ORIGIN = re.compile(
    r"(?P<scheme>https?)://(?P<name>[a-z0-9-]+(\.[a-z0-9-]+)*|\[[0-9a-f:]+\])(:(?P<port>\d{1,5}))?"
)
DEFAULT_PORTS = {"http": "80", "https": "443"}


def normalise(text: str) -> str:
    """Spell an origin as browsers do in their Origin header. Anything else is left as typed."""
    text = text.strip()
    match = ORIGIN.fullmatch(text.lower().removesuffix("/"))
    if not match:
        return text
    return match[0].removesuffix(f":{DEFAULT_PORTS[match['scheme']]}")


def is_valid(url: str) -> bool:
    match = ORIGIN.fullmatch(url)
    return match is not None and 0 < int(match["port"] or 1) < 2**16
