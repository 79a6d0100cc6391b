"""`two_rooms` above, and a cellar of 6 cells by 4 under it, where Prowler 2 waits.

The stairs go down from the cell west of Maëlle, and come out in the cellar's north-west.
"""

from dataclasses import dataclass

from campaign.board.models import Link, Map, Token
from tests.board.maps import (
    Rooms,
    add,
    add_token,
    centre,
    lay_map,
    two_rooms,
)

TOP, FOOT = centre(3, 2), centre(1, 1)


@dataclass
class Floors:
    rooms: Rooms
    cellar: Map
    stairs: Link
    prowler: Token

    def going(self, table, *names, far=False):
        return {"link": str(self.stairs.pk), "far": far, "creatures": list(map(table.id, names))}


def two_floors(table, cellar=None, **stairs):
    below = {"name": "Canary cellar", "width": 600, "height": 400} | (cellar or {})
    cellar, rooms = lay_map(table, shown=False, **below), two_rooms(table)
    ends = {"x": TOP[0], "y": TOP[1], "far_x": FOOT[0], "far_y": FOOT[1]}
    link = add(table, Link, rooms.map, far_map=cellar, **ends, **stairs)
    return Floors(rooms, cellar, link, add_token(table, cellar, "Prowler 2", centre(4, 1)))


def split(table, **options):
    """Maëlle has gone down alone."""
    floors = two_floors(table, **options)
    floors.descent = table.maelle.does("take_link", **floors.going(table, "Maëlle"))
    return floors


def map_seen_by(person):
    return (person.section("map") or {}).get("id")
