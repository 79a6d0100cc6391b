"""Reading DATABASE_URL and REDIS_URL. No error quotes them, as they hold passwords."""

from urllib.parse import urlsplit

REDIS_SCHEMES = ("redis", "rediss", "unix")
SMALLEST_POOL = 2


def postgresql_parameters(url: str) -> dict[str, str]:
    """libpq's own keywords, and `pool_size`. ValueError if this is not such a URL."""
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    if not url.startswith(("postgres://", "postgresql://")) or _is_ambiguous(url):
        raise ValueError
    address, _, query = url.partition("?")
    pairs = [pair for pair in query.split("&") if pair]
    ours = [pair for pair in pairs if pair.startswith("pool_size=")]
    theirs = "&".join(pair for pair in pairs if pair not in ours)
    try:
        found = conninfo_to_dict(f"{address}?{theirs}" if theirs else address)
    except (ProgrammingError, UnicodeError):
        raise ValueError from None
    parameters = {key: str(value) for key, value in found.items()}
    for pair in ours:
        parameters["pool_size"] = size = pair.removeprefix("pool_size=")
        if not size.isdecimal() or int(size) < SMALLEST_POOL:
            raise ValueError
    ports = parameters.get("port", "").split(",")
    if not parameters.get("dbname") or not all(port.isdecimal() for port in ports if port):
        raise ValueError
    return parameters


def is_redis(url: str) -> bool:
    try:
        parts = urlsplit(url)
        if parts.scheme not in REDIS_SCHEMES or _is_ambiguous(url):
            return False
        if parts.scheme == "unix":
            return bool(parts.path)
        number = parts.path.removeprefix("/")
        return bool(parts.hostname) and parts.port != 0 and (not number or number.isdecimal())
    except ValueError:
        return False


def _is_ambiguous(url: str) -> bool:
    """With a bare @, / or ? in it, part of a password would pass for a host, and be shown."""
    credentials, _, _place = url.partition("://")[2].rpartition("@")
    return any(mark in credentials for mark in "@/?#")
