"""Examples of the clock, supplies, hazards, ailments and travel, for the test of every action."""

from tests.world.time.passing import stock

LURKER = "Prowler 3"  # Hidden.


def skipping(t):
    stock(t)
    t.afflict(LURKER, "dazed", minutes=5)
    t.gm.does("irradiate", creatures=[t.id("Maëlle"), t.id(LURKER)], source="fallout_5_days")
    return t.gm, {"amount": 2, "unit": "day"}


def eating(t):
    stock(t)
    t.gm.does("skip_time", amount=2)
    return t.maelle, {"creatures": [t.id("Maëlle")], "need": "hunger"}


def lighting(t):
    t.gm.does("set_light", light="dark")
    t.maelle.does("add_item", creature=t.id("Maëlle"), name="Torch", kind="light")
    return t.maelle, {"item": t.id("Torch"), "lit": True}


def both(t):
    return [t.id("Maëlle"), t.id(LURKER)]


def sickened(t, listed, **terms):
    t.gm.does("risk_contagion", creatures=[t.id("Maëlle")], disease="reed_fever", **terms)
    return t.gm.section("ailments")[listed][0]["id"]


def treating(t):
    return t.gm, {"infection": sickened(t, "infections", certain=True)}


def leaving_the_reactor(t):
    t.gm.does("irradiate", creatures=both(t), source="reactor_room")
    t.gm.does("skip_time", amount=1)
    return t.gm, {"exposures": t.gm.section("ailments")["exposures"]}


def stopped(t):
    t.gm.does("skip_time", amount=2, unit="day")  # With no water.
    return t.gm, {}


def on_the_road(fields):
    def example(t):
        stock(t)
        t.gm.does("add_leg", name="The ridge", terrain="plains", km=100)
        return t.gm, fields(t)

    return example


def last_leg(t):
    return t.gm.section("journey")["legs"][-1]["id"]


def lost(t):
    t.gm.does("add_leg", terrain="plains", km=100)
    t.gm.does("set_journey", position=18, believed=36, shown=True)
    return t.gm, {}


EXAMPLES = {
    "add_leg": [lambda t: (t.gm, {"name": "Canary pass", "terrain": "swamp", "km": "12,5"})],
    "clear_route": [lost],
    "cure_disease": [treating],
    "cut_air": [lambda t: (t.gm, {"creatures": both(t)})],
    "drop_skip": [stopped],
    "edit_infection": [lambda t: (t.gm, treating(t)[1] | {"damage": 2, "hours": 30})],
    "edit_leg": [on_the_road(lambda t: {"leg": last_leg(t), "terrain": "jungle", "toxic": 2})],
    "end_exposure": [leaving_the_reactor],
    "end_risk": [lambda t: (t.gm, {"risk": sickened(t, "risks", daily=True)})],
    "fall": [lambda t: (t.gm, {"creatures": both(t), "metres": 6})],
    "hasten_disease": [treating],
    "irradiate": [lambda t: (t.gm, {"creatures": both(t), "source": "megaton_blast"})],
    "jump": [lambda t: (t.gm, {"creatures": both(t), "metres": 9, "depth": 3, "rough": True})],
    "light_torch": [lighting],
    "reveal_position": [lost],
    "risk_contagion": [
        lambda t: (t.gm, {"creatures": both(t), "disease": "glass_lung", "daily": True})
    ],
    "roll_orientation": [lambda t: (t.gm, {"familiar": True})],
    "roll_survival": [lambda t: (t.gm, {"terrain": "arctic", "ask": True})],
    "set_absent": [lambda t: (t.gm, {"creature": t.id("Ilan"), "absent": True})],
    "set_clock": [lambda t: (t.gm, {"day": 2, "time": "23:30"})],
    "set_days_without": [
        lambda t: (t.gm, {"creature": t.id("Maëlle"), "need": "thirst", "days": 3})
    ],
    "set_dose": [lambda t: (t.gm, {"creature": t.id("Maëlle"), "dose": "1,5"})],
    "set_journey": [on_the_road(lambda t: {"pace": "fast", "shown": True, "position": 10})],
    "set_light": [lambda t: (t.gm, {"light": "dark", "creatures": both(t)})],
    "set_stock": [lambda t: (t.gm, {"need": "hunger", "quantity": 12})],
    "skip_time": [skipping],
    "sneak": [lambda t: (t.gm, {"creatures": [t.id("Maëlle")], "past": [t.id(LURKER)]})],
    "take_meal": [eating],
    "travel": [on_the_road(lambda t: {"ask": True})],
    "travel_far": [on_the_road(lambda t: {"days": 2})],
}
