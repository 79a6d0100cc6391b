"""Database connections of the threads that serve sockets, which no request's end gives back."""

from django.db import InterfaceError, OperationalError, connection

OUTAGES = (OperationalError, InterfaceError)  # What a query raises while the database is away.


def release() -> None:
    """Call after each piece of work, and before a long wait.

    PostgreSQL's go back to their bounded pool, which replaces those that a restart has killed.
    SQLite's stay open: opening one costs more than a frame.
    """
    if connection.vendor != "sqlite" and not connection.in_atomic_block:
        connection.close()
