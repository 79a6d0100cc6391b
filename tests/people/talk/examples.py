"""Examples of the message box, of quiet talk and of the pause, for the test of every action."""

STROKES = "10,10 90,40 240,0;50,50"


def paused(t):
    t.ilan.does("ask_pause")
    return t.gm, {}


EXAMPLES = {
    "ask_pause": [lambda t: (t.maelle, {})],
    "chat": [
        lambda t: (t.maelle, {"text": "2d10 + STR", "read_as": "guess", "rolls": "gm"}),
        lambda t: (t.gm, {"text": "/w Ilan You smell smoke"}),
    ],
    "end_pause": [paused],
    "send_sign": [lambda t: (t.maelle, {"sign": "hush"})],
    "send_sketch": [
        lambda t: (t.maelle, {"strokes": STROKES}),
        lambda t: (t.gm, {"strokes": STROKES, "to": t.maelle.id}),
    ],
}
