"""An example of each drawing tool, on the two rooms."""

from campaign.board.models import Glimpse
from tests.board import maps


def in_the_rooms(by="gm", **fields):
    def example(t):
        rooms = maps.two_rooms(t, name="Canary crypt")
        return getattr(t, by), {"map": str(rooms.map.pk), **fields}

    return example


def at_the_door(**fields):
    return lambda t: (t.gm, {"door": str(maps.two_rooms(t, name="Canary").door.pk), **fields})


def at_a_lamp(**fields):
    def example(t):
        lamp = maps.add_lamp(t, maps.two_rooms(t, name="Canary", light="dark").map, (250, 250))
        return t.gm, {"lamp": str(lamp.pk), **fields}

    return example


def after_exploring(t):
    rooms = maps.two_rooms(t)
    maps.put(t, rooms.maelle, maps.centre(8, 2))
    maps.put(t, rooms.maelle, maps.centre(4, 2))
    assert Glimpse.objects.exists()
    return t.gm, {"map": str(rooms.map.pk)}


def with_a_drawing(t):
    maelle, named = in_the_rooms("maelle")(t)
    maelle.does("draw_freehand", points="10,10 90,90", **named)
    return maelle, named


def erasing(t):
    maelle, _named = with_a_drawing(t)
    return maelle, {"marks": [maelle.section("marks")["marks"][0]["id"]]}


EXAMPLES = {
    "clear_marks": [with_a_drawing],
    "draw_door": [in_the_rooms(points="500,0 500,100", secret=True)],
    "draw_freehand": [in_the_rooms("maelle", points="10,10 700,90", colour="red")],
    "draw_walls": [in_the_rooms(points="0,300 300,300 300,500")],
    "edit_door": [at_the_door(secret=True)],
    "edit_lamp": [at_a_lamp(x=100, bright=3)],
    "erase_marks": [erasing],
    "erase_plan": [in_the_rooms(points="500,100 500,250", radius=5)],
    "forget_explored": [after_exploring],
    "paint_fog": [in_the_rooms(paint="reveal", points="750,250", radius=80)],
    "paint_terrain": [in_the_rooms(points="50,50 950,50")],
    "place_area": [in_the_rooms("maelle", shape="circle", points="350,250 650,250")],
    "place_lamp": [in_the_rooms(x=250, y=250)],
    "remove_door": [at_the_door()],
    "remove_lamp": [at_a_lamp()],
}
