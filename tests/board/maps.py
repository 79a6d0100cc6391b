"""Maps laid at a table through Play, for tests. A cell is 100 units and 1.5 m.

`two_rooms` is 10 cells by 5, split by a wall with a door in the middle row:

    . . . . . | . . . . .
    . . I . . | . . . . .
    . . . . M D . . P . .      Ilan, Maëlle, the door, and Prowler 1
    . . . . . | . . . . .
    . . . . . | . . . . .
"""

from contextlib import contextmanager
from dataclasses import dataclass

from campaign.board.lighting import lighting_on
from campaign.board.models import Door, Lamp, Map, Tabletop, Token, Walls
from campaign.board.stage import shown_map
from campaign.table.cards import Told
from campaign.table.play import GM_ALONE
from campaign.table.state.rows import row_of
from tests import cast


def centre(column, row):
    return column * 100 + 50, row * 100 + 50


@contextmanager
def playing(table):
    """One quiet step of the GM's."""
    with cast.playing(table.gm.seat) as play:
        play.tell(Told("prepared", {"who": "A map"}), GM_ALONE, quiet=True)
        yield play


def held(row):
    """The same row, as the current state has it."""
    return row_of(row._meta.model, row.pk)


def stored(row):
    return row._meta.model.objects.get(pk=row.pk)


def lay_map(table, *, shown=True, **values):
    """A map that is not shown is opened on the GM's screen."""
    with playing(table) as play:
        laid = play.create(Map, **{"name": "Crypt", "width": 1000, "height": 500, **values})
        where = {"shown_id": laid.pk, "opened_id": None} if shown else {"opened_id": laid.pk}
        play.change(Tabletop.current(), **where)
    return stored(laid)


def add(table, model, on, **values):
    with playing(table) as play:
        added = play.create(model, map=on, **values)
    return stored(added)


def change(table, row, **values):
    with playing(table) as play:
        play.change(held(row), **values)
    row.refresh_from_db()
    return row


def light_at(table, *points):
    with table.reading():
        return [lighting_on(shown_map()).at(point) for point in points]


def add_walls(table, on, *segments):
    return add(table, Walls, on, segments=[list(each) for each in segments])


def add_door(table, on, ends, **values):
    return add(table, Door, on, ends=list(ends), **values)


def add_lamp(table, on, point, **values):
    return add(table, Lamp, on, x=point[0], y=point[1], **values)


def add_token(table, on, name, point, **values):
    return add(table, Token, on, creature=table.creature(name), x=point[0], y=point[1], **values)


def put(table, token, point):
    return change(table, token, x=point[0], y=point[1])


@dataclass
class Rooms:
    map: Map
    door: Door
    maelle: Token
    ilan: Token
    prowler: Token


def two_rooms(table, **values):
    laid = lay_map(table, **{"fog": "sight", **values})
    add_walls(table, laid, (500, 0, 500, 200), (500, 300, 500, 500))
    return Rooms(
        laid,
        add_door(table, laid, (500, 200, 500, 300)),
        add_token(table, laid, "Maëlle", centre(4, 2)),
        add_token(table, laid, "Ilan", centre(2, 1)),
        add_token(table, laid, "Prowler 1", centre(7, 2)),
    )
