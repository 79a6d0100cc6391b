"""Django's PostgreSQL, made to hold whatever SQLite does, with a pool that outlives a restart."""

import json
import re
from functools import cache
from typing import Any

import psycopg
from django.db.backends.postgresql import base, operations
from psycopg.adapt import AdaptersMap
from psycopg.types.string import StrDumperUnknown, TextLoader
from psycopg_pool import ConnectionPool

from config.postgresql import shared

INTEGERS = ("IntegerField", "SmallIntegerField")
POSITIVE_INTEGERS = ("PositiveIntegerField", "PositiveSmallIntegerField")
# Any other escape is matched too, so that the second half of a doubled backslash starts none.
ESCAPE = re.compile(r"\\(?:ud[89ab]..\\ud[c-f]..|(u0000|ud[89a-f]..)|.)")


class TextDumper(StrDumperUnknown):
    """PostgreSQL has no NUL. Forms refuse it; in a search or a link it finds nothing."""

    def dump(self, obj: str) -> Any:
        return super().dump(obj.replace("\0", "\ufffd"))


def storable_json(text: str) -> str:
    """One NUL or half of a surrogate pair would fail every query that looks into its column."""
    if "\\u0000" not in text and "\\ud" not in text:
        return text
    return ESCAPE.sub(lambda escape: r"\ufffd" if escape[1] else escape[0], text)


@cache
def _adapters(djangos: AdaptersMap) -> AdaptersMap:
    adapters = AdaptersMap(djangos)
    adapters.register_loader("json", TextLoader)
    adapters.register_dumper(str, TextDumper)
    return adapters


class DatabaseOperations(operations.DatabaseOperations):
    def integer_field_range(self, internal_type: Any) -> tuple[int, int]:
        return (0 if internal_type.startswith("Positive") else -(2**63), 2**63 - 1)

    def adapt_json_value(self, value: Any, encoder: Any) -> str:
        # Untyped, so that it is json when stored and jsonb when compared.
        return storable_json(json.dumps(value, cls=encoder))

    def lookup_cast(self, lookup_type: str, internal_type: str | None = None) -> str:
        if internal_type == "JSONField" and lookup_type in ("exact", "in"):
            return "(%s)::jsonb"
        return super().lookup_cast(lookup_type, internal_type)


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations
    data_types = {
        **base.DatabaseWrapper.data_types,
        # jsonb would sort each object's keys, whose order is that of the lines on a card.
        "JSONField": "json",
        # Forms hold the limits. SQLite checks none, and all its backups must fit here.
        "CharField": "varchar",
        **dict.fromkeys(INTEGERS + POSITIVE_INTEGERS, "bigint"),
    }

    def get_connection_params(self) -> dict[str, Any]:
        parameters = super().get_connection_params()
        parameters["context"] = _adapters(parameters["context"])
        return parameters

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        link = super().get_new_connection(conn_params)
        if pool := self.pool:
            try:
                ConnectionPool.check_connection(link)
            except psycopg.OperationalError:
                # After a restart all are dead, and the pool's own check pauses after each one.
                pool.putconn(link)
                pool.drain()
                link = super().get_new_connection(conn_params)
        return link

    def prepare_database(self) -> None:
        """Called by `migrate`."""
        with self.cursor() as cursor:
            cursor.execute(shared.UPLOADS_TABLE)
