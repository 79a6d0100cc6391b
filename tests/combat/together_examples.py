from tests.combat import fights


def prowlers(t):
    """The hidden third one shares their turn."""
    t.gm.does("set_options", grouped_turns=True)
    encounter = t.gm.section("encounters")[0]["id"]
    t.gm.does("start_fight", encounter=encounter, faces=[2, 2] * 4 + [9, 9])
    assert fights.turn(t) == ("Prowler ×\u00a03", 1)
    return t.gm, {}


EXAMPLES = {"attack_together": [prowlers]}
