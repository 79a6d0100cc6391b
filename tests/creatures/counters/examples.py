"""Examples of counters, for the test of every action."""

from tests.library.drafts import save


def spending(t):
    save(t, "counters", key="mana", name="Mana", start=5)
    fields = {"creature": t.id("Maëlle"), "counter": "mana", "by": -1}
    t.maelle.does("adjust_counter", **fields)  # From its first move on, its row stays.
    return t.maelle, fields


EXAMPLES = {"adjust_counter": [spending]}
