"""An example of each action on maps. A map's name is a secret, like the other canaries."""

from tests.cast import PICTURE


def added(t, **fields):
    return t.gm.does("add_map", **{"name": "Canary crypt", **fields})["entries"][0]["map"]


def on_a_map(shown=False, **fields):
    def example(t):
        named = {"map": added(t, file=PICTURE)}
        if shown:
            t.gm.does("show_map", **named)
        return t.gm, named | fields

    return example


def with_another_opened(t):
    first = added(t)
    added(t, name="Canary cellar")
    return t.gm, {"map": first}


EXAMPLES = {
    "add_map": [lambda t: (t.gm, {}), lambda t: (t.gm, {"name": "Canary", "file": PICTURE})],
    "edit_map": [on_a_map(shown=True, name="Canary vault", columns=12, grid="hex_rows")],
    "hide_map": [on_a_map(shown=True)],
    "open_map": [with_another_opened],
    "remove_map": [on_a_map(shown=True)],
    "set_map_picture": [on_a_map(shown=True, file=PICTURE)],
    "show_map": [on_a_map()],
}
