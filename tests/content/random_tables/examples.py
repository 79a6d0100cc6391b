"""Examples of random tables in play, for the test of every action."""

import json

from campaign.content import shelf
from campaign.creatures.sheets.creation import PREPARED
from campaign.table.play import GM_ALONE
from rules.packs import KINDS
from tests.cast import playing


def table_of(name, *rows, **more):
    """A row is a text, or a text and its weight."""
    rows = [(row, 1) if not isinstance(row, tuple) else row for row in rows]
    listed = [{"text": text, "weight": weight} for text, weight in rows]
    return entry_of("tables", name, rows=listed, **more)


def entry_of(kind, name, /, **more):
    written = {"key": shelf.key_for(str(name)), "name": name, **more}
    return KINDS[kind].model_validate_json(json.dumps(written))


def shelve(t, *entries, kind="tables"):
    """Past the editor, which would refuse a circle."""
    with playing(t.gm.seat, undoable=False) as play:
        shelf.store(play, kind, entries)
        play.tell(PREPARED(who="Tables"), GM_ALONE)


def on_a_secret_table(**fields):
    def example(t):
        shelve(t, table_of("Canary", "2d6 Canary eggs", "Canary [[1d4]]", no_repeat=True))
        return t.gm, {"table": "canary", **fields}

    return example


def openly(t):
    shelve(t, table_of("Weather", "Rain and [[Canary]]", "Fog", no_repeat=True))
    return t.gm, {"table": "weather", "faces": [2]}


def showing(t):
    shelve(t, table_of("Canary", "Rain", "Fog"))
    return t.gm, {"entry": t.gm.does("draw_table", table="canary", audience="blind")["seq"]}


def resetting(t):
    gm, fields = on_a_secret_table()(t)
    gm.does("draw_table", audience="blind", **fields)
    return gm, fields


EXAMPLES = {
    "choose_night_table": [on_a_secret_table()],
    "draw_loot": [on_a_secret_table(times=2)],
    "draw_table": [openly, on_a_secret_table(audience="blind")],
    "reset_table": [resetting],
    "show_draw": [showing],
}
