"""A first day and night that use every part of the product, for a release's stored data."""

from tests.board.maps import centre
from tests.library.drafts import save
from tests.world.time.passing import stock

OWN_CONTENT = {
    "statuses": {
        "key": "salted",
        "name": {"en": "Salted", "fr": "Salé"},
        "effects": [{"effect": "tick", "amount": 1}],
    },
    "damage_types": {
        "key": "brine",
        "name": "Brine",
        "base": {"at_once": [{"effect": "status", "status": "salted", "turns": 2}]},
    },
    "items": {"key": "gaff", "name": "Gaff", "kind": "melee", "damage_types": {"brine": 0}},
    "creatures": {"key": "reef_eel", "name": "Reef eel", "hp": 9, "carries": ["gaff"]},
    "terrains": {"key": "mudflats", "name": "Mudflats", "survival": 3},
    "diseases": {"key": "tide_cough", "name": "Tide cough", "symptoms": "A wet cough."},
    "radiation_sources": {"key": "green_pool", "name": "Green pool", "after": 400},
    "night_events": {"key": "fog_bell", "name": "Fog bell", "aloud": "A bell rings at sea."},
    "counters": {"key": "grit", "name": "Grit", "start": 5},
    "tables": {
        "key": "flotsam",
        "name": "Flotsam",
        "no_repeat": True,
        "rows": [{"text": "An oar"}, {"text": "A crate %%it is trapped%%"}],
    },
}


def play_a_day(table):
    """It ends at dawn on day 2. Maëlle's Grit is 4, and only the crate is left in Flotsam."""
    gm, maelle, ilan, noe = table.gm, *map(table.id, ("Maëlle", "Ilan", "Noé"))
    for kind, entry in OWN_CONTENT.items():
        save(table, kind, **entry)
    table.maelle.does("adjust_counter", creature=maelle, counter="grit", by=-1)
    gm.does("draw_table", table="flotsam", faces=[1])
    gm.does("give_item", key="gaff", creature=ilan)

    stock(table)
    gm.does("add_leg", name="The flats", terrain="mudflats", km=100)
    gm.does("set_journey", position=18, believed=36, shown=True)
    gm.does("risk_contagion", creatures=[noe], disease="tide_cough", certain=True)
    gm.does("risk_contagion", creatures=[noe], disease="glass_lung", daily=True)
    gm.does("irradiate", creatures=[noe], source="green_pool")
    gm.does("note_fact", text="Noé owes the ferryman")
    gm.does("make_camp", place="Under the arch")
    gm.does("call_night", script="fog_bell")
    gm.does("reveal_event")
    gm.does("dawn", with_rest=True)
    gm.does("set_light", light="bright")

    hoard = gm.section("loot")[0]
    gm.does("open_loot", loot=hoard["id"])
    table.maelle.does("roll_loot", loot=hoard["id"], faces=[3])
    table.maelle.does("take_loot", find=hoard["finds"][0]["id"])
    table.maelle.does("send_sketch", strokes="10,10 90,40 240,0")
    table.ilan.does("roll", expression="1d1+40 # unseen", audience="blind")
    table.afflict("Ilan", "anosmic", cause="A hidden spore", secret=True)

    gm.does("undo", entry=gm.does("adjust_hp", creature=noe, amount=4, way="lose")["seq"])
    check = table.ilan.does("check", ability="str", faces=[2, 3])
    gm.does("correct", entry=check["entries"][0]["seq"], bonus=2)


def leave_marks(table, on):
    """On the map, and a poisoned dart whose save against death Ilan still owes."""
    gm, named = table.gm, {"map": str(on.pk)}
    gm.does("paint_fog", paint="reveal", points="{},{}".format(*centre(0, 4)), radius=60, **named)
    gm.does("paint_terrain", points="50,50 350,50", **named)
    table.maelle.does("draw_freehand", points="10,10 300,90", colour="red", **named)
    gm.does("spring_trap", target=table.id("Ilan"), damage_type="poison", faces=[6, 5, 1, 1])


def as_read(people):
    """What the public API promises of each seat's journal, and of the creatures that it sees."""
    read = {}
    for name, person in people.items():
        view, entries = person.reads("table"), person.reads("journal")["entries"]
        read[name] = {
            "journal": [[it["seq"], it["kind"], it["undone"], it.get("total")] for it in entries],
            "party": [[it["name"], it.get("hp"), it.get("hp_max")] for it in view["party"]],
        }
    return read
