from tests.board.maps import two_rooms
from tests.story.playing.column import Column

TEXT = "## Canary inn\n\nTwo **goblins** drink.\n"


def pinning(t):
    return t.gm, {"map": str(two_rooms(t).map.pk), "part": Column(t, TEXT).part, "x": 50, "y": 50}


def pin(t):
    t.gm.does("place_pin", **pinning(t)[1])
    return t.gm.section("pins")[0]["id"]


def placing(t):
    place = {"map": str(two_rooms(t).map.pk), "x": 850, "y": 50}
    return t.gm, Column(t, TEXT).would_send("goblins")[1] | place


EXAMPLES = {
    "edit_pin": [lambda t: (t.gm, {"pin": pin(t), "x": 150})],
    "place_foes": [placing],
    "place_pin": [pinning],
    "remove_pin": [lambda t: (t.gm, {"pin": pin(t)})],
}
