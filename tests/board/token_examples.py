from tests.board.maps import centre, change, lay_map, two_rooms


def placing(t):
    creatures = [t.id(name) for name in ("Maëlle", "Prowler 1")]
    return t.gm, {"map": str(lay_map(t, fog="sight").pk), "creatures": creatures}


def placing_a_secret(t):
    x, y = centre(8, 0)
    return t.gm, {"map": str(two_rooms(t).map.pk), "creatures": [t.id("Prowler 3")], "x": x, "y": y}


def opening(t):
    return t.maelle, {"door": str(two_rooms(t, light="dim").door.pk), "is_open": True}


def opening_a_secret_door(t):
    door = change(t, two_rooms(t, shared_sight=False).door, secret=True)
    return t.gm, {"door": str(door.pk), "is_open": True}


EXAMPLES = {
    "edit_token": [lambda t: (t.gm, {"token": str(two_rooms(t).ilan.pk), "size": 2})],
    "place_tokens": [placing, placing_a_secret],
    "remove_token": [lambda t: (t.gm, {"token": str(two_rooms(t).prowler.pk)})],
    "use_door": [opening, opening_a_secret_door],
}
