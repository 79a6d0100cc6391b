"""Examples of the camp and its night, for the test of every action."""


def night(event, *steps, then=None):
    """The night is called with this event, then the GM runs these steps."""

    def example(t):
        t.gm.does("call_night", script=event)
        for name, fields in steps:
            t.gm.does(name, **fields)
        return then(t) if then else (t.gm, {})

    return example


def gm(**fields):
    return lambda t: (t.gm, fields)


def resting(t):
    t.gm.does("adjust_hp", creature=t.id("Maëlle"), amount=5, way="lose")
    return t.gm, {"denied": [t.id("Noé")]}


def noisy(t):
    return t.gm, {"creature": t.id("Ilan"), "at_once": True, "faces": [7, 6, 5, 5]}


def decoy(t):
    t.gm.does("add_item", creature=t.id("Maëlle"), name="Rattle", kind="decoy")
    t.gm.does("mark_noise", creature=t.id("Ilan"))
    return t.maelle, {"item": t.id("Rattle")}


def climbing(t):
    return t.maelle, {"way": "climb"}


CRABS, HIVE, ECHO = "hermit_crabs", "anemone_hive", "echo_echo"
REVEAL = ("reveal_event", {})
OFFER = ("offer_ways", {"offered": True})

EXAMPLES = {
    "apply_outcome": [night(CRABS, REVEAL, then=gm(outcome="damaged_gear"))],
    "call_night": [gm(faces=[6, 6]), gm(faces=[2])],
    "choose_watch": [lambda t: (t.maelle, {"creature": t.id("Maëlle"), "watch": 2})],
    "close_event": [night(CRABS, REVEAL, then=gm(retire=True))],
    "dawn": [night(CRABS, REVEAL, then=gm(with_rest=True))],
    "edit_camp": [gm(dome="torn")],
    "fight_hunter": [night(ECHO, REVEAL)],
    "make_camp": [gm(place="Under the arch")],
    "mark_noise": [night(ECHO, REVEAL, then=noisy)],
    "offer_ways": [night(CRABS, REVEAL, then=gm(offered=True))],
    "pick_victim": [night(HIVE, then=gm(pool="sleeper"))],
    "rest": [night("quiet", then=resting)],
    "retire_event": [gm(event=ECHO, retired=True)],
    "reveal_event": [night(CRABS)],
    "script_event": [night("quiet", then=gm(event=HIVE))],
    "set_silence": [night(ECHO, REVEAL, then=gm(silence=False))],
    "take_way": [night(CRABS, REVEAL, OFFER, then=climbing)],
    "use_decoy": [night(ECHO, REVEAL, then=decoy)],
}
