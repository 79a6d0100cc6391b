"""Examples of what a rehearsal's card applies, for the test of every action."""

from tests.combat import fights
from tests.story.playing.column import Column


def one_more_prepared(t):
    encounter = t.gm.section("encounters")[0]["id"]
    return t.gm, {"encounter": encounter, "kinds": ["Prowler"], "more": ["1"]}


def one_fewer_in_the_fight(t):
    fights.start(t)
    return t.gm, {"kinds": ["Prowler"], "more": ["-1"]}


def recounting(t):
    _action, fields = Column(t, "## Canary inn\n\nThree **goblins** wait.").would_send("goblins")
    return t.gm, {"button": fields["button"], "counts": ["2"]}


EXAMPLES = {
    "adjust_foes": [one_more_prepared, one_fewer_in_the_fight],
    "recount_foes": [recounting],
}
