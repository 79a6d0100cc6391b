"""At least one example of each action that succeeds. An action with none fails the tests.

An example sets the scene, and returns who acts and with what fields.
"""

from campaign.models import Claim
from tests.cast import PICTURE

SECRET_ENEMY = "Prowler 3"


def attack(target, faces, by="maelle", **fields):
    def example(t):
        named = {name: t.id(value) for name, value in fields.items()}
        return getattr(t, by), {"target": t.id(target), "faces": faces, **named}

    return example


def after(*steps, then):
    """The GM runs these actions first."""

    def example(t):
        for name, fields in steps:
            t.gm.does(name, **fields)
        return t.gm, then

    return example


def claim(answer):
    def example(t):
        t.visitor().taps("Sacha")
        t.visitor().taps("Sacha")
        return t.gm, {"claim": str(Claim.objects.get().pk), "answer": answer}

    return example


def undoing(example, name):
    def undo(t):
        person, fields = example(t)
        return t.gm, {"entry": person.does(name, **fields)["seq"]}

    return undo


def switching(t):
    t.gm.does("reseat", creature=t.id("Noé"), player=t.ilan.id)
    return t.ilan, {"creature": t.id("Noé")}


def resting(t):
    t.gm.does("adjust_hp", creature=t.id("Maëlle"), amount=5, way="lose")
    t.gm.does("call_night", script="quiet")
    return t.gm, {"denied": [t.id("Noé")]}


NIGHT = ("call_night", {"script": "hermit_crabs"})
HIT = attack("Prowler 1", [7, 6], weapon="Hatchet")

EXAMPLES = {
    "add_character": [lambda t: (t.gm, {"name": "Lou"})],
    "add_enemy": [lambda t: (t.gm, {"name": "Canary eel", "hp_max": 7, "copies": 2})],
    "add_item": [
        lambda t: (t.maelle, {"creature": t.id("Maëlle"), "name": "Lid", "kind": "shield"}),
        lambda t: (t.gm, {"creature": t.id("Prowler 1"), "name": "Canary key"}),
    ],
    "add_skill": [lambda t: (t.ilan, {"creature": t.id("Ilan"), "name": "Swim", "ability": "str"})],
    "adjust_hp": [
        lambda t: (t.maelle, {"creature": t.id("Maëlle"), "amount": 30, "way": "lose"}),
        lambda t: (t.gm, {"creature": t.id("Prowler 2"), "amount": 3, "way": "lose"}),
        lambda t: (t.gm, {"creature": t.id(SECRET_ENEMY), "amount": 3, "way": "set"}),
    ],
    "answer_claim": [claim("same_player"), claim("hand_over"), claim("decline")],
    "attack": [
        HIT,
        attack("Prowler 2", [1, 2]),
        attack("Ilan", [9, 9], by="gm", attacker=SECRET_ENEMY),
        attack("Ilan", [1, 1], by="gm", attacker=SECRET_ENEMY),
        attack(SECRET_ENEMY, [8, 9], by="gm", attacker="Maëlle"),
    ],
    "call_night": [lambda t: (t.gm, {"faces": [6, 6]}), lambda t: (t.gm, {"faces": [2]})],
    "check": [
        lambda t: (t.maelle, {"skill": t.id("Survival")}),
        lambda t: (t.gm, {"creature": t.id(SECRET_ENEMY), "ability": "agi"}),
    ],
    "copy_enemy": [lambda t: (t.gm, {"creature": t.id(SECRET_ENEMY), "copies": 2})],
    "dawn": [after(NIGHT, ("reveal_event", {}), then={})],
    "edit_item": [
        lambda t: (t.maelle, {"item": t.id("Padded jacket"), "equipped": False, "quantity": 2}),
        lambda t: (t.maelle, {"item": t.id("Sling"), "archived": True}),
    ],
    "edit_sheet": [
        lambda t: (t.gm, {"creature": t.id("Prowler 1"), "own_defence": 8}),
        lambda t: (t.gm, {"creature": t.id("Prowler 1"), "defence_hidden": True}),
        lambda t: (t.maelle, {"creature": t.id("Maëlle"), "name": "Maë", "hp_max": 9}),
        lambda t: (t.gm, {"creature": t.id("Ilan"), "speed": 6, "gm_notes": "Canary traitor"}),
    ],
    "edit_skill": [lambda t: (t.maelle, {"skill": t.id("Survival"), "ability": "wil"})],
    "give_status": [
        lambda t: (t.gm, {"creature": t.id("Ilan"), "status": "dazed"}),
        lambda t: (
            t.gm,
            {"creature": t.id("Ilan"), "status": "prone", "cause": "Canary", "secret": True},
        ),
    ],
    "lift_status": [lambda t: (t.gm, {"affliction": t.afflict("Ilan", "burning")})],
    "lock_table": [lambda t: (t.gm, {"locked": True})],
    "make_character": [lambda t: (t.ilan, {})],
    "name_myself": [lambda t: (t.maelle, {"name": "Camille"})],
    "release_character": [lambda t: (t.maelle, {"creature": t.id("Maëlle")})],
    "remove_creature": [
        lambda t: (t.gm, {"creature": t.id("Maëlle")}),
        lambda t: (t.gm, {"creature": t.id(SECRET_ENEMY)}),
    ],
    "remove_player": [lambda t: (t.gm, {"player": t.joins("Sacha").id})],
    "rename_campaign": [lambda t: (t.gm, {"name": "Low Tide"})],
    "renew_invitation": [lambda t: (t.gm, {})],
    "reseat": [lambda t: (t.gm, {"creature": t.id("Maëlle"), "player": t.ilan.id})],
    "rest": [resting],
    "retire_event": [lambda t: (t.gm, {"event": "echo_echo", "retired": True})],
    "reveal_event": [after(NIGHT, then={})],
    "reveal_status": [lambda t: (t.gm, {"affliction": t.afflict("Ilan", "muted", secret=True)})],
    "roll": [
        lambda t: (t.maelle, {"expression": "2d10+STR"}),
        lambda t: (t.maelle, {"expression": "d20 # Canary", "audience": "blind"}),
        lambda t: (t.gm, {"expression": "d20+STR", "creature": t.id(SECRET_ENEMY)}),
    ],
    "say": [
        lambda t: (t.ilan, {"text": "Run!"}),
        lambda t: (t.gm, {"text": "Canary", "audience": "gm"}),
    ],
    "set_portrait": [lambda t: (t.maelle, {"creature": t.id("Maëlle"), "picture": PICTURE})],
    "show_enemy": [lambda t: (t.gm, {"creature": t.id("Prowler 1"), "hidden": True})],
    "take_character": [
        lambda t: (t.ilan, {"creature": t.id("Noé")}),
        lambda t: (t.ilan, {"creature": t.id("Maëlle")}),
        switching,
    ],
    "undo": [
        undoing(HIT, "attack"),
        undoing(attack("Ilan", [9, 9], by="gm", attacker=SECRET_ENEMY), "attack"),
        undoing(lambda t: (t.gm, {"faces": [6, 6]}), "call_night"),
    ],
}
