from tests.combat import fights

ANYONE = {
    *("add_resource", "adjust_resource", "edit_resource", "add_trait", "edit_trait"),
    *("ask_for_rest", "edit_save", "end_rest", "gain_level", "spend_hit_die", "train"),
}


def maelle(t, **fields):
    return {"creature": t.id("Maëlle"), **fields}


def added(t, action, part, **fields):
    """The id of a new row on Maëlle's sheet."""
    t.gm.does(action, **maelle(t, **fields))
    return t.maelle.section("playing")[part][-1]["id"]


def hit_dice(t):
    return added(t, "add_resource", "resources", name="Hit dice", most=2, die=8)


def hurt(t):
    die = hit_dice(t)
    t.gm.does("adjust_hp", **maelle(t, amount=12, way="lose"))
    return die


def mending(t):
    die = hurt(t)
    t.gm.does("short_rest")
    return die


def resting(t):
    hurt(t)
    return t.gm, {}


def ending_a_rest(t):
    mending(t)
    return t.maelle, {"creatures": [t.id("Maëlle")]}


def levelling(t):
    hit_dice(t)
    t.gm.does("give_level", creatures=[t.id("Maëlle")])
    chosen = {"abilities": ["con"], "test": "save:agi", "new_resource": "Luck", "spell": "Spark"}
    return t.maelle, maelle(t, level=2, roll=True, faces=[5], **chosen)


def dying(t):
    t.gm.does("set_options", at_zero="saves")
    t.gm.does("adjust_hp", **maelle(t, amount=30, way="lose"))
    return t.gm, maelle(t)


def left_alone(t):
    dying(t)
    t.gm.does("cancel_prompts", prompts=[fights.prompt(t.maelle)])
    return t.gm, maelle(t)


def after_a_fight(t):
    t.gm.does("edit_sheet", **maelle(t, level=1))
    t.gm.does("edit_sheet", creature=t.id("Prowler 1"), experience=50)
    t.gm.does("start_fight")
    t.gm.does("end_fight")
    return t.gm, {"award": t.gm.section("awards")[0]["id"]}


def editing_a_trait(t):
    return t.maelle, {"trait": added(t, "add_trait", "traits", name="Lucky"), "text": "Add 1d4."}


def both(t):
    return [t.id("Maëlle"), t.id("Ilan")]


EXAMPLES = {
    "add_resource": [lambda t: (t.gm, {"creature": t.id("Prowler 1"), "name": "Canary rage"})],
    "add_trait": [lambda t: (t.gm, {"creature": t.id("Prowler 1"), "name": "Canary hide"})],
    "adjust_resource": [lambda t: (t.maelle, {"resource": hit_dice(t), "by": -1})],
    "ask_for_rest": [lambda t: (t.maelle, {})],
    "drop_award": [after_a_fight],
    "edit_resource": [lambda t: (t.maelle, {"resource": hit_dice(t), "name": "Grit", "most": 3})],
    "edit_save": [lambda t: (t.maelle, maelle(t, ability="con", trained=True, total=6))],
    "edit_trait": [editing_a_trait],
    "end_rest": [ending_a_rest],
    "gain_level": [levelling],
    "give_experience": [lambda t: (t.gm, {"creatures": both(t), "amount": 75, "shared": True})],
    "give_level": [lambda t: (t.gm, {"creatures": both(t)})],
    "night_rest": [resting],
    "request_death_save": [left_alone],
    "set_resistance": [
        lambda t: (
            t.gm,
            {"creature": t.id("Prowler 1"), "damage_type": "flame", "tolerance": "resistances"},
        )
    ],
    "short_rest": [resting],
    "spend_hit_die": [lambda t: (t.maelle, {"resource": mending(t), "faces": [4]})],
    "steady_creature": [dying],
    "train": [lambda t: (t.maelle, maelle(t, test="skill:Survival"))],
}
