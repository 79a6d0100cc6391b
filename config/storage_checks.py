"""What is wrong with DATABASE_URL or REDIS_URL, said at start. A password is never shown."""

from django.core import checks
from django.core.management import CommandError
from django.utils.translation import gettext as _

from config import storage

ESCAPES = "@ = %40, / = %2F, ? = %3F, # = %23, % = %25"


def check_urls(**kwargs: object) -> list[checks.CheckMessage]:
    """Their drivers and their form, which need no server."""
    wanted = {"postgresql": storage.database_url(), "redis": storage.redis_url()}
    found = [error for extra, url in wanted.items() if url and (error := _check_driver(extra))]
    if found:
        return found
    escaping = _("In a password, escape these characters: %(escapes)s.") % {"escapes": ESCAPES}
    if url := storage.database_url():
        try:
            storage.postgresql_parameters(url)
        except ValueError:
            cause = _("DATABASE_URL is not the address of a PostgreSQL database.")
            hint = _("Write it as postgresql://user:password@host:5432/name, or unset it.")
            found.append(checks.Error(cause, hint=f"{hint} {escaping}", id="veillee.E101"))
    if storage.redis_url() and not storage.is_redis(storage.redis_url()):
        cause = _("REDIS_URL is not the address of a Redis server.")
        hint = _("Write it as redis://:password@host:6379/0, or unset it.")
        found.append(checks.Error(cause, hint=f"{hint} {escaping}", id="veillee.E102"))
    return found


def require_database() -> None:
    """Refuse, before a command does anything, if the URLs are wrong or PostgreSQL is no use."""
    if errors := check_urls():
        raise CommandError("\n".join(f"{error.msg}\n{error.hint}" for error in errors))
    if storage.database_url():
        _require_postgresql()


def warnings() -> list[str]:
    """For `serve` to print. Play goes on without Redis, so its absence stops nothing."""
    if not storage.redis_url():
        return []
    from config.redis import cache

    if not (cause := cache.why_unreachable(storage.redis_url())):
        return []
    text = _(
        "Cannot use the Redis server of REDIS_URL: %(cause)s\n"
        "Check that it runs, and the host, port and password. Until it answers, "
        "seats on other processes see each change a few seconds late."
    )
    return [text % {"cause": cause}]


def _check_driver(extra: str) -> checks.CheckMessage | None:
    words = {"extra": extra, "setting": "REDIS_URL" if extra == "redis" else "DATABASE_URL"}
    try:
        storage.import_driver(extra)
    except ModuleNotFoundError:
        cause = _("%(setting)s is set, but its driver is not installed.")
        hint = _(
            "In Veillée’s folder, run start.py or deploy/install.sh again, or: "
            'pip install --only-binary=:all: ".[%(extra)s]"'
        )
    except ImportError:  # psycopg, on a system for which it has no binary wheel.
        cause = _("%(setting)s is set, but its driver cannot load PostgreSQL’s library, libpq.")
        hint = _("Install PostgreSQL’s client programs, and put their folder on the PATH.")
    else:
        return None
    return checks.Error(cause % words, hint=hint % words, id="veillee.E103")


def _require_postgresql() -> None:
    import psycopg

    from config.postgresql import shared

    try:
        with shared.connect() as link:
            encoding = link.info.parameter_status("server_encoding")
        if encoding == "UTF8":
            shared.secret_key()  # Read now, so that no request has to wait for it.
    except psycopg.Error as error:
        text = _(
            "Cannot use the PostgreSQL database of DATABASE_URL: %(cause)s\n"
            "Check that the server runs, that the database exists and belongs to this user, "
            "and the host, port and password."
        )
        raise CommandError(text % {"cause": str(error).partition("\n")[0]}) from None
    if encoding != "UTF8":
        text = _(
            "The PostgreSQL database of DATABASE_URL is in %(encoding)s, not UTF8.\n"
            "Make one with: createdb --encoding UTF8 --template template0 NAME"
        )
        raise CommandError(text % {"encoding": encoding})
