"""Examples of story facts, for the test of every action."""


def forgetting(t):
    t.gm.does("note_fact", text="Canary")
    return t.gm, {"fact": t.gm.section("story")["facts"][0]["id"]}


def reading_the_branch(t):
    t.gm.does("mark_milestone", milestone="ship_reached")
    return t.gm, {"fact": t.gm.section("story")["facts"][-1]["id"]}


EXAMPLES = {
    "mark_milestone": [lambda t: (t.gm, {"milestone": "ship_reached"})],
    "note_fact": [lambda t: (t.gm, {"text": "Canary"})],
    "put_fact_away": [forgetting, reading_the_branch],
}
