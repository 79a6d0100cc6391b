"""Playing a night. The cast wakes at 08:00 on day 1, with no food or water."""

from contextlib import contextmanager

from campaign.models import Camp, Item
from campaign.story.facts.models import Fact
from tests.cast import game_state, sole

PARTY = ("Maëlle", "Ilan", "Sacha", "Noé")
CORES = ("2d10", "2d6", "d20")
CRABS, HIVE, ECHO = "hermit_crabs", "anemone_hive", "echo_echo"
# For anyone in the cast. Night is dim, which adds a die of disadvantage.
PASS = {"2d10": [9, 9, 9], "2d6": [1, 1, 1], "d20": [18, 18]}
FAIL = {"2d10": [9, 1, 2], "2d6": [1, 6, 6], "d20": [18, 2]}


def rations(table):
    items = Item.objects.filter(campaign=table.campaign, archived=False)
    return [sum(it.quantity for it in items.filter(kind=kind)) for kind in ("food", "water")]


def camp(person):
    return person.section("camp")


def event(person):
    return camp(person).get("event")


def stored(table):
    return sole(Camp, table)


def begin(table, key, *, offered=False):
    table.gm.does("call_night", script=key)
    table.gm.does("reveal_event")
    if offered:
        table.gm.does("offer_ways", offered=True)


def hurt(table, amount, *names):
    for name in names or PARTY:
        table.gm.does("adjust_hp", creature=table.id(name), amount=amount, way="lose")


def hit_points(table):
    return [table.hp(name) for name in PARTY]


def facts(table):
    return [each.key for each in Fact.objects.filter(campaign=table.campaign, archived=False)]


def leaves(table, name, how):
    if how == "absent":
        table.gm.does("set_absent", creature=table.id(name), absent=True)
    elif how == "removed":
        table.gm.does("remove_creature", creature=table.id(name))
    elif how == "dead":
        table.gm.does("edit_sheet", creature=table.id(name), dead=True)
    else:
        hurt(table, 99, name)


def said(person):
    return "\n".join(each["text"] for each in person.journal()).replace("\u00a0", " ")


@contextmanager
def undone(table):
    """The one action in this block is undone at its end, which must restore everything."""
    before = game_state(table)
    yield
    assert game_state(table) != before
    table.gm.does("undo", entry=table.gm.section("undo")["seq"])
    assert game_state(table) == before
