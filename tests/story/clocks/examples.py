def clock(t, name="Canary ritual", **fields):
    t.gm.does("add_clock", name=name, **fields)
    return t.gm.section("progress_clocks")[-1]["id"]


def timed(t, when="22:00", text="Canary leaves", **fields):
    t.gm.does("add_timed_event", when=when, text=text, **fields)
    return next(it["id"] for it in t.gm.section("timed_events") if it["text"] == text)


EXAMPLES = {
    "add_clock": [lambda t: (t.gm, {"name": "Canary ritual"})],
    "advance_clock": [lambda t: (t.gm, {"clock": clock(t, "The flood", shown=True), "by": 2})],
    "edit_clock": [lambda t: (t.gm, {"clock": clock(t), "size": 8})],
    "remove_clock": [lambda t: (t.gm, {"clock": clock(t)})],
    "show_clock": [lambda t: (t.gm, {"clock": clock(t, "The flood %%Canary%%"), "shown": True})],
    "add_timed_event": [lambda t: (t.gm, {"when": "22:00", "text": "Canary leaves"})],
    "edit_timed_event": [lambda t: (t.gm, {"event": timed(t), "when": "+2h"})],
    "remove_timed_event": [lambda t: (t.gm, {"event": timed(t)})],
}
