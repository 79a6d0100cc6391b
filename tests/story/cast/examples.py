def person(t, **details):
    """Players must never read his true name, nor his secret."""
    details = {"name": "Canary Aldric", "alias": "The man in grey", "secret": "Canary", **details}
    t.gm.does("add_person", **details)
    return t.id(details["alias"] or details["name"])


def on_stage(t):
    t.gm.does("put_on_stage", creature=person(t))
    return t.gm, {}


EXAMPLES = {
    "add_person": [lambda t: (t.gm, {"name": "Canary Perrine", "known": "Canary innkeeper"})],
    "edit_person": [lambda t: (t.gm, {"creature": person(t), "name": "Canary Bell-ringer"})],
    "leave_stage": [on_stage],
    "put_on_stage": [lambda t: (t.gm, {"creature": person(t, side="foe")})],
    "reveal_name": [lambda t: (t.gm, {"creature": person(t)})],
    "set_side": [lambda t: (t.gm, {"creature": t.id("Prowler 1"), "side": "ally"})],
    "speak_as": [lambda t: (t.gm, {"creature": person(t), "text": "Leave. %%Canary lie%%"})],
}
