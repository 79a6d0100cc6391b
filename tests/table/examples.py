"""At least one example of each action that succeeds. An action with none fails the tests.

An example sets the scene, and returns who acts and with what fields. A feature's own are in
its folder, in a file whose name ends in `examples.py`.
"""

from importlib import import_module
from pathlib import Path

from campaign.models import Claim
from tests.cast import PICTURE
from tests.combat import fights

SECRET_ENEMY = "Prowler 3"


def attack(target, faces, by="maelle", **fields):
    def example(t):
        named = {name: t.id(value) for name, value in fields.items()}
        return getattr(t, by), {"target": t.id(target), "faces": faces, **named}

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


def fighting(fields, by="gm", turns=0):
    """In the ambush, which goes Ilan, Prowler 1, the hidden Prowler 3, Maëlle."""

    def example(t):
        t.afflict(SECRET_ENEMY, "burning", turns=1)
        t.afflict("Prowler 1", "poisoned")
        fights.ambush(t)
        fights.following(t, turns)
        return getattr(t, by), fields(t)

    return example


def this_turn(t):
    return {"moment": fights.fight(t.gm)["moment"]}


def naming(**names):
    return lambda t: {field: t.id(name) for field, name in names.items()}


def prepared(t):
    return t.gm.section("encounters")[0]["id"]


def reinforcements(t):
    fights.start(t)
    return t.gm, {"encounter": prepared(t)}


def latecomer(t):
    fights.start(t)
    return t.gm, {"creature": t.id(SECRET_ENEMY)}


def asking(t, *names):
    """The prompts that this raised."""
    t.gm.does("request_roll", creatures=[t.id(name) for name in names], test="agi")
    return [each["id"] for each in t.gm.section("prompts")[-len(names) :]]


def poison_dart(t, name):
    """It hits, and its effect dice call for a save against death."""
    return {"target": t.id(name), "damage_type": "poison", "faces": [6, 5, 1, 1]}


def saving(t):
    t.gm.does("spring_trap", **poison_dart(t, "Maëlle"))
    return t.maelle, {"prompt": fights.prompt(t.maelle), "faces": [1, 2, 3]}


def rolling_initiative(t):
    t.gm.does("start_fight", encounter=prepared(t), ask=True)
    return t.ilan, {"prompt": fights.prompt(t.ilan)}


def deciding(decision):
    def example(t):
        dart = poison_dart(t, "Noé")
        t.gm.does("spring_trap", **dart | {"faces": [*dart["faces"], 1, 2, 3]})
        return t.gm, {"prompt": fights.prompt(t.gm), "decision": decision}

    return example


def correcting(example, name, changed):
    def correct(t):
        person, fields = example(t)
        entry = person.does(name, **fields)["entries"][0]["seq"]
        return t.gm, {"entry": entry, **changed(t)}

    return correct


def commanding(t):
    t.afflict("Prowler 2", "charmed", source=t.id("Maëlle"))
    return t.maelle, {"creature": t.id("Prowler 2"), "text": "Psst: sit"}


def lullaby(t):
    return t.gm, {"item": t.id("Lullaby"), "target": t.id("Prowler 1"), "faces": [1, 2]}


def letting_go(t):
    t.gm.does("use_item", **lullaby(t)[1])
    return t.gm, {"creature": t.id("Noé")}


def hoard(t, number=0):
    """The demo's, or with -1 the latest."""
    return t.gm.section("loot")[number]


def opened(t):
    t.gm.does("open_loot", loot=hoard(t)["id"])
    return hoard(t)["id"]


def taking(t):
    t.maelle.does("roll_loot", loot=opened(t), faces=[1])
    return t.ilan, {"find": hoard(t)["finds"][1]["id"]}


def duel(audience, faces):
    fields = {"audience": audience, "faces": faces}
    return lambda t: (t.gm, {"attacker": t.id("Hollow"), "victim": t.id("Noé"), **fields})


def players_duel(t):
    t.gm.does("edit_sheet", creature=t.id("Ilan"), psychic=True)
    return t.ilan, {"victim": t.id("Prowler 1"), "faces": [9, 9]}


HIT = attack("Prowler 1", [7, 6], weapon="Hatchet")

EXAMPLES = {
    "add_character": [lambda t: (t.gm, {"name": "Lou"})],
    "add_enemy": [lambda t: (t.gm, {"name": "Canary eel", "hp_max": 7, "copies": 2})],
    "add_item": [
        lambda t: (t.maelle, {"creature": t.id("Maëlle"), "name": "Lid", "kind": "shield"}),
        lambda t: (t.gm, {"creature": t.id("Prowler 1"), "name": "Canary key"}),
    ],
    "add_loot": [
        lambda t: (t.gm, {"loot": hoard(t, -1)["id"], "items": "Canary ring"}),
        lambda t: (t.gm, {"loot": opened(t), "items": "3 x Rope"}),
    ],
    "add_skill": [lambda t: (t.ilan, {"creature": t.id("Ilan"), "name": "Swim", "ability": "str"})],
    "adjust_hp": [
        lambda t: (t.maelle, {"creature": t.id("Maëlle"), "amount": 30, "way": "lose"}),
        lambda t: (t.gm, {"creature": t.id("Prowler 2"), "amount": 3, "way": "lose"}),
        lambda t: (t.gm, {"creature": t.id(SECRET_ENEMY), "amount": 3, "way": "set"}),
    ],
    "answer_claim": [claim("same_player"), claim("hand_over"), claim("decline")],
    "answer_for_all": [lambda t: (t.gm, {"prompts": asking(t, "Maëlle", "Ilan")})],
    "answer_prompt": [saving, rolling_initiative],
    "attack": [
        HIT,
        attack("Prowler 2", [1, 2]),
        attack("Ilan", [9, 9], by="gm", attacker=SECRET_ENEMY),
        attack("Ilan", [1, 1], by="gm", attacker=SECRET_ENEMY),
        attack(SECRET_ENEMY, [8, 9], by="gm", attacker="Maëlle"),
    ],
    "cancel_prompts": [lambda t: (t.gm, {"prompts": asking(t, "Maëlle", "Ilan")})],
    "change_core": [lambda t: (t.gm, {"core": "2d6"}), lambda t: (t.gm, {"core": "d20"})],
    "check": [
        lambda t: (t.maelle, {"skill": t.id("Survival")}),
        lambda t: (t.gm, {"creature": t.id(SECRET_ENEMY), "ability": "agi"}),
    ],
    "bag_loot": [lambda t: (t.gm, {"loot": opened(t)})],
    "close_loot": [
        lambda t: (t.gm, {"loot": opened(t)}),
        lambda t: (t.gm, {"loot": hoard(t, -1)["id"]}),
    ],
    "copy_enemy": [lambda t: (t.gm, {"creature": t.id(SECRET_ENEMY), "copies": 2})],
    "correct": [
        correcting(HIT, "attack", naming(target=SECRET_ENEMY)),
        correcting(
            attack("Ilan", [9, 8], by="gm", attacker=SECRET_ENEMY),
            "attack",
            lambda t: {"bonus": -2},
        ),
    ],
    "decide": [deciding("confirm"), deciding("waive")],
    "delay_turn": [fighting(this_turn, by="ilan"), fighting(this_turn, turns=2)],
    "discard_encounter": [lambda t: (t.gm, {"encounter": prepared(t)})],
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
    "edit_status": [
        lambda t: (
            t.gm,
            {"affliction": t.afflict("Ilan", "burning"), "turns": 2, "source": t.id(SECRET_ENEMY)},
        )
    ],
    "end_fight": [fighting(naming())],
    "give_order": [commanding],
    "give_status": [
        lambda t: (t.gm, {"creature": t.id("Ilan"), "status": "dazed"}),
        lambda t: (
            t.gm,
            {"creature": t.id("Ilan"), "status": "prone", "cause": "Canary", "secret": True},
        ),
    ],
    "invent_status": [
        lambda t: (t.gm, {"creature": t.id("Ilan"), "name": "Soaked", "value": -1}),
        lambda t: (t.gm, {"creature": t.id(SECRET_ENEMY), "name": "Canary rage", "tick": 1}),
    ],
    "join_fight": [latecomer],
    "leave_fight": [
        fighting(naming(creature="Ilan"), by="ilan"),
        fighting(naming(creature=SECRET_ENEMY)),
    ],
    "lift_status": [lambda t: (t.gm, {"affliction": t.afflict("Ilan", "burning")})],
    "lock_table": [lambda t: (t.gm, {"locked": True})],
    "make_character": [lambda t: (t.ilan, {})],
    "move_item": [
        lambda t: (t.maelle, {"item": t.id("Compass"), "to": t.id("Ilan")}),
        lambda t: (t.gm, {"item": t.id("Medical kit"), "pile": "bag", "quantity": 1}),
    ],
    "name_myself": [lambda t: (t.maelle, {"name": "Camille"})],
    "next_turn": [
        fighting(this_turn, by="ilan"),
        fighting(this_turn, turns=1),
        fighting(this_turn, turns=2),
    ],
    "open_loot": [lambda t: (t.gm, {"loot": hoard(t)["id"]})],
    "prepare_encounter": [lambda t: (t.gm, {"name": "Canary den", "lurking": [t.id("Hollow")]})],
    "prepare_loot": [lambda t: (t.gm, {"body": t.id(SECRET_ENEMY), "items": "Canary egg"})],
    "release_character": [lambda t: (t.maelle, {"creature": t.id("Maëlle")})],
    "release_spell": [letting_go],
    "remedy_status": [lambda t: (t.maelle, {"affliction": t.afflict("Maëlle", "prone")})],
    "remove_creature": [
        lambda t: (t.gm, {"creature": t.id("Maëlle")}),
        lambda t: (t.gm, {"creature": t.id(SECRET_ENEMY)}),
    ],
    "remove_player": [lambda t: (t.gm, {"player": t.joins("Sacha").id})],
    "rename_campaign": [lambda t: (t.gm, {"name": "Low Tide"})],
    "renew_invitation": [lambda t: (t.gm, {})],
    "reorder_fight": [fighting(naming(creature="Sacha", before=SECRET_ENEMY))],
    "request_recovery": [
        lambda t: (t.gm, {"affliction": t.afflict("Ilan", "dazed"), "ability": "con"}),
        lambda t: (
            t.gm,
            {"affliction": t.afflict("Ilan", "anosmic", secret=True), "ability": "con"},
        ),
    ],
    "request_roll": [
        lambda t: (t.gm, {"creatures": [t.id("Ilan"), t.id(SECRET_ENEMY)], "test": "wil"})
    ],
    "reseat": [lambda t: (t.gm, {"creature": t.id("Maëlle"), "player": t.ilan.id})],
    "reveal_status": [lambda t: (t.gm, {"affliction": t.afflict("Ilan", "muted", secret=True)})],
    "roll": [
        lambda t: (t.maelle, {"expression": "2d10+STR"}),
        lambda t: (t.maelle, {"expression": "d20 # Canary", "audience": "blind"}),
        lambda t: (t.gm, {"expression": "d20+STR", "creature": t.id(SECRET_ENEMY)}),
    ],
    "roll_loot": [lambda t: (t.maelle, {"loot": opened(t)})],
    "say": [
        lambda t: (t.ilan, {"text": "Run!"}),
        lambda t: (t.gm, {"text": "Canary", "audience": "gm"}),
    ],
    "set_damage_type": [
        lambda t: (t.maelle, {"item": t.id("Sling"), "damage_type": "flame", "rank": 1})
    ],
    "set_immunity": [lambda t: (t.gm, {"creature": t.id("Prowler 1"), "add": "status-anosmic"})],
    "set_options": [lambda t: (t.gm, {"statuses": False, "damage_types": False, "night": False})],
    "set_portrait": [lambda t: (t.maelle, {"creature": t.id("Maëlle"), "picture": PICTURE})],
    "show_enemy": [lambda t: (t.gm, {"creature": t.id("Prowler 1"), "hidden": True})],
    "spring_trap": [
        lambda t: (t.gm, poison_dart(t, "Ilan")),
        lambda t: (t.gm, {"target": t.id(SECRET_ENEMY), "name": "Canary pit"}),
    ],
    "start_duel": [duel("all", [9, 9, 1, 1]), duel("all", [1, 1, 9, 9]), players_duel],
    "start_fight": [
        lambda t: (t.gm, {}),
        lambda t: (t.gm, {"encounter": prepared(t), "ask": True}),
        reinforcements,
    ],
    "take_character": [
        lambda t: (t.ilan, {"creature": t.id("Noé")}),
        lambda t: (t.ilan, {"creature": t.id("Maëlle")}),
        switching,
    ],
    "take_loot": [taking],
    "undo": [
        undoing(HIT, "attack"),
        undoing(attack("Ilan", [9, 9], by="gm", attacker=SECRET_ENEMY), "attack"),
        undoing(lambda t: (t.gm, {"faces": [6, 6]}), "call_night"),
    ],
    "use_item": [lullaby, lambda t: (t.gm, {"item": t.id("Medical kit"), "target": t.id("Ilan")})],
}
TESTS = Path(__file__).parents[1]
MODULES = [
    import_module(".".join(path.relative_to(TESTS.parent).with_suffix("").parts))
    for path in sorted(TESTS.rglob("*examples.py"))
]
for module in MODULES:
    EXAMPLES |= module.EXAMPLES


def declared(name):
    """The actions that features list beside their examples, in a set of this name."""
    return {action for module in MODULES for action in getattr(module, name, ())}
