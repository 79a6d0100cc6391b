import json

from campaign.creatures.saved_rolls.models import OwnRoll

MOVE = {
    "key": "move",
    "name": "Act under fire",
    "formula": "2d6 + ability",
    "bands": [
        {"name": "Miss", "up_to": 6, "tone": "bad"},
        {"name": "Mixed", "up_to": 9, "tone": "mixed", "text": "At a cost."},
        {"name": "Hit", "tone": "good"},
    ],
}
OWN = {
    "name": "Luck",
    "formula": "1d6 + STR",
    "band_name_1": "None",
    "band_end_1": "5",
    "band_name_2": "Some",
}


def save(t, roll):
    t.gm.does("save_content", kind="rolls", data=json.dumps(roll))


def rolling(t):
    save(t, MOVE)
    return t.maelle, {"creature": t.id("Maëlle"), "roll": "move str"}


def asking(t):
    save(t, MOVE)
    who = [t.id(name) for name in ("Ilan", "Sacha", "Prowler 3")]
    return t.gm, {"creatures": who, "roll": "move", "test": "agi"}


def latest_own_roll():
    return str(OwnRoll.objects.latest("serial").pk)


def dropping(t):
    t.maelle.does("keep_roll", **OWN)
    return t.maelle, {"roll": latest_own_roll()}


EXAMPLES = {
    "roll_saved": [rolling],
    "request_saved_roll": [asking],
    "keep_roll": [lambda t: (t.maelle, {"creature": t.id("Maëlle"), **OWN})],
    "drop_roll": [dropping],
}
ANYONE = {"roll_saved", "keep_roll", "drop_roll"}
