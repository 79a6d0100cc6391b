from tests.board.floors import split, two_floors
from tests.board.maps import add_token, centre, lay_map, two_rooms

ANYONE = {"take_link"}


def linking(t):
    far = {"far_map": str(lay_map(t, name="Canary attic").pk), "far_x": 50, "far_y": 50}
    return t.gm, {"map": str(two_rooms(t).map.pk), "x": 350, "y": 250, **far}


def going_down(t):
    return t.maelle, two_floors(t, cellar={"fog": "sight"}).going(t, "Maëlle")


def following(t):
    return t.gm, split(t).going(t, "Ilan")


def falling(t):
    return t.gm, {"token": str(add_token(t, two_floors(t).cellar, "Ilan", centre(0, 3)).pk)}


EXAMPLES = {
    "edit_link": [lambda t: (t.gm, {"link": str(two_floors(t).stairs.pk), "secret": True})],
    "link_maps": [linking],
    "remove_link": [lambda t: (t.gm, {"link": str(two_floors(t).stairs.pk)})],
    "send_to_token": [falling],
    "take_link": [going_down, following],
}
