"""Examples of the moves and the route, for the test of every action."""

from tests.board.maps import add_lamp, put, two_rooms
from tests.combat import fights


def stepping(t):
    return t.maelle, {"token": str(two_rooms(t).maelle.pk), "x": 150, "y": 350}


def into_the_dark_during_a_fight(t):
    """The odds of the save that she owes, and her phone's light, follow her."""
    rooms = two_rooms(t, light="dark")
    add_lamp(t, rooms.map, (450, 250), bright=1.5, dim=3)
    fights.start(t)
    t.gm.does("request_roll", creatures=[t.id("Maëlle")], test="wil")
    return t.maelle, {"token": str(rooms.maelle.pk), "x": 250, "y": 250}


def out_of_sight(t):
    rooms = two_rooms(t)
    put(t, rooms.prowler, (350, 350))
    return t.gm, {"token": str(rooms.prowler.pk), "x": 850, "y": 50}


def laying_a_route(t):
    laid = two_rooms(t).map
    t.gm.does("add_leg", terrain="plains", km=40)
    t.gm.does("set_journey", shown=True)
    return t.gm, {"map": str(laid.pk), "points": "50,50 950,450"}


EXAMPLES = {
    "move_token": [stepping, into_the_dark_during_a_fight, out_of_sight],
    "lay_route": [laying_a_route],
}
