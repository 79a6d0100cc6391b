"""Scenes that are played once per process, and copied into the database for each later test."""

import io
import pickle
import re
from functools import wraps
from uuid import UUID, uuid4

from django.apps import apps
from django.db import connection, transaction
from django.test import Client

# Migrations and flushes fill these, not the game.
DJANGOS_OWN = {"auth", "contenttypes"}


def built_once(build):
    """For a function that fills an empty database, and returns what a test needs of it.

    Every copy has ids of its own, so that nothing cached for one test can reach the next.
    """
    snapshots = {}

    @wraps(build)
    def copy(*arguments):
        if arguments not in snapshots:
            with transaction.atomic():
                snapshots[arguments] = Snapshot(build(*arguments))
                transaction.set_rollback(True)
        return snapshots[arguments].restore()

    return copy


class Snapshot:
    """Every row of the database, with a value that refers to some of them."""

    def __init__(self, value):
        tables, self.ids = {}, []
        with connection.cursor() as cursor:
            for model in apps.get_models():
                if model._meta.app_label not in DJANGOS_OWN:
                    cursor.execute(f"SELECT * FROM {model._meta.db_table}")
                    if rows := cursor.fetchall():
                        tables[model._meta.db_table] = rows
                        keys = model._base_manager.values_list("pk", flat=True)
                        self.ids += [key for key in keys if isinstance(key, UUID)]
        pickled = io.BytesIO()
        _Pickler(pickled).dump((tables, value))
        # Split once at each id, in either spelling, so that a copy is a single join.
        spellings = b"|".join(text for key in self.ids for text in _spellings(key))
        self.parts = re.split(b"(%s)" % spellings, pickled.getvalue())

    def restore(self):
        new = {}
        for key in self.ids:
            new.update(zip(_spellings(key), _spellings(uuid4()), strict=True))
        tables, value = pickle.loads(b"".join(new.get(part, part) for part in self.parts))
        with transaction.atomic(), connection.cursor() as cursor:
            for name, rows in tables.items():
                marks = ", ".join(["%s"] * len(rows[0]))
                cursor.executemany(f"INSERT INTO {name} VALUES ({marks})", rows)
        return value


class _Pickler(pickle.Pickler):
    def reducer_override(self, value):
        if isinstance(value, UUID):
            return UUID, (value.hex,)
        if isinstance(value, Client):
            return _client, ({name: cookie.value for name, cookie in value.cookies.items()},)
        return NotImplemented


def _client(cookies):
    client = Client()
    client.cookies.load(cookies)
    return client


def _spellings(key):
    return key.hex.encode(), str(key).encode()
