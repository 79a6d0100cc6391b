from tests.cast import PICTURE


def pictured(t):
    t.gm.does("picture_a_place", place="inn", picture=PICTURE)
    return t.gm, {"place": "inn"}


EXAMPLES = {
    "set_backdrop": [lambda t: (t.gm, {"place": "crypt"})],
    "picture_a_place": [lambda t: (t.gm, {"place": "plain", "picture": PICTURE})],
    "draw_a_place": [pictured],
}
