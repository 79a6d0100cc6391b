"""Examples of the shared screen's actions, for the test of every action."""


def with_a_screen(t):
    t.gm.does("open_screen")
    return t.gm, {}


EXAMPLES = {
    name: [with_a_screen]
    for name in ("clear_screen", "close_screen", "open_screen", "renew_screen")
}
