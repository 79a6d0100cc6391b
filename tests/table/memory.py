"""Checks that hold for the state whatever is played."""

import re
import sys
from contextlib import contextmanager

from django.db import connection

from campaign.table import actions
from campaign.table.state import loading, queries, storage
from campaign.table.state.rows import current
from campaign.table.state.state import State

# What a state does not hold: pictures, uploads, and other campaigns' join codes.
ELSEWHERE = re.compile(
    r'FROM "campaign_(portrait|notepicture|attachment|tile)"|veillee_upload|"join_code" = '
)
ENTRY_FIELDS = ("step", "chain", "revised", "undone", "created_at", "readers", "author_id")


def expect_memory_to_equal_the_database(table):
    held, stored = storage.state_of(table.campaign.pk), loading.load(table.campaign.pk)
    assert _standing(held) == _standing(stored)
    assert held._lists == stored._lists
    for seq in (each for each in stored.entries if each > held.floor):
        for name in (*ENTRY_FIELDS, *queries.ENTRY_JSON):
            assert getattr(held.entries[seq], name) == getattr(stored.entries[seq], name)


def _standing(state):
    """With their types, since 1 == 1.0 == True."""
    return {
        (row._meta.label, row.pk): {name: (type(it), it) for name, it in record.items()}
        for row, record in state.records.items()
        if not record["archived"]
    }


def _callers():
    frame = sys._getframe()
    while frame := frame.f_back:
        yield frame.f_code


def _is_the_games(sql):
    if not isinstance(current.state, State) or ELSEWHERE.search(sql):
        return False
    return current.state.reads is not None or actions._play.__code__ in _callers()


def refuse_queries_of_the_game(execute, sql, *more):
    """For every test. Actions, forms and views query only for archived rows and older entries."""
    if _is_the_games(sql):
        is_the_states = any(each.co_filename == queries.__file__ for each in _callers())
        assert is_the_states or '"campaign_entry"."seq" <= ' in sql, sql
    return execute(sql, *more)


@contextmanager
def queries_of_the_game():
    """Those that actions and views make, the state's own for archived rows included."""
    made = []

    def note(execute, sql, *more):
        if _is_the_games(sql):
            made.append(sql)
        return execute(sql, *more)

    with connection.execute_wrapper(note):
        yield made
