"""Identical things make one stack wherever they arrive, and still add up when the past changes."""

import pytest

from campaign.creatures.damage.consequences import apply
from campaign.models import Creature
from tests.cast import playing
from tests.table.bookmark_examples import marked
from tests.table.past.rewrites import as_the_first_release_stored, seq


def gives(t, owner, key="tonic", quantity=2):
    return seq(t.gm.does("give_item", key=key, creature=owner and t.id(owner), quantity=quantity))


def hands(t, giver, name="Tonic", **fields):
    return seq(getattr(t, giver.lower()).does("move_item", item=t.stack(giver, name), **fields))


def test_a_gift_a_purchase_loot_the_bag_and_the_library_make_one_stack(t):
    for owner in ("Odon", "Odon", "Brune", None):
        gives(t, owner)
    hands(t, "Brune", to=t.id("Odon"), quantity=1)
    hands(t, "Brune", pile="bag")
    assert t.stacks("bag") == [("Tonic", 3)]
    t.odon.does("move_item", item=t.odon.section("bag")[0]["id"], to=t.id("Odon"))
    t.odon.does("buy_item", ware=t.opens("Tonic")[1]["Tonic"]["id"])
    t.gm.does("give_loot", items="3 × Tonic", to_pick=True)
    [find] = t.odon.section("loot")[0]["finds"]
    t.odon.does("take_loot", find=find["id"])
    assert (t.stacks("Odon"), t.stacks("bag")) == ([("Tonic", 12)], [])
    t.gm.does("take_loot", find=find["id"], creature=t.id("Brune"))
    assert (t.stacks("Odon"), t.stacks("Brune")) == ([("Tonic", 9)], [("Tonic", 3)])


def test_a_purchase_joins_a_stack_that_was_given_in_another_language(t):
    sent = {"key": "tonic", "creature": t.id("Odon")}
    t.gm.client.post(f"{t.gm.home}act/give_item", sent, headers={"Accept-Language": "fr"})
    t.odon.does("buy_item", ware=t.opens("Tonic")[1]["Tonic"]["id"])
    assert t.stacks("Odon") == [("Élixir", 2)]


def test_things_that_differ_stay_apart(t):
    gives(t, "Odon", "taper")
    for edit in ({"destroyed": True}, {"text": "%%Cursed%%"}, {"status": "poisoned"}, {}):
        gives(t, "Brune", "taper", 1)
        taper = t.stack("Brune", "Taper (1 h)")
        t.gm.does("edit_item", item=taper, **edit) if edit else t.gm.does(
            "light_torch", item=taper, lit=True
        )
        hands(t, "Brune", "Taper (1 h)", to=t.id("Odon"))
    t.gm.does("skip_time", amount=10, unit="minute")
    t.gm.does("light_torch", item=taper, lit=False)
    t.gm.does("move_item", item=taper, pile="bag")
    gives(t, None, "taper", 1)
    assert [count for _name, count in t.stacks("Odon") + t.stacks("bag")] == [2, 1, 1, 1, 1, 1]
    gives(t, "Brune", "targe", 1)
    t.brune.does("buy_item", ware=t.opens("Targe")[1]["Targe"]["id"])
    assert [each.equipped for each in t.creature("Brune").gear] == [True, False]


def test_acid_destroys_one_shield_of_a_stack(t):
    gives(t, "Odon", "targe", 3)
    with playing(t.gm.seat) as play:
        apply(play, Creature.find(t.id("Odon")), {"effect": "gear_destroyed"})
    assert [(it.quantity, it.destroyed) for it in t.creature("Odon").gear] == [
        (1, True),
        (2, False),
    ]


def test_a_later_action_follows_its_things_when_their_stack_was_never_made(t):
    first = gives(t, "Odon")
    gives(t, "Brune", quantity=3)
    hands(t, "Brune", to=t.id("Odon"))
    hands(t, "Odon", to=t.id("Ysolde"), quantity=2)
    undone = t.gm.does("undo", entry=first)["seq"]
    assert (t.stacks("Odon"), t.stacks("Ysolde")) == ([("Tonic", 1)], [("Tonic", 2)])
    t.gm.does("undo", entry=undone)
    assert (t.stacks("Odon"), t.stacks("Ysolde")) == ([("Tonic", 3)], [("Tonic", 2)])


def test_a_later_action_follows_its_things_into_a_stack_that_a_correction_made(t):
    wrong = gives(t, "Ysolde")
    gives(t, "Brune", quantity=3)
    hands(t, "Brune", to=t.id("Odon"))
    hands(t, "Odon", pile="bag")
    t.gm.does("correct", entry=wrong, creature=t.id("Odon"))
    assert [t.stacks(it) for it in ("Ysolde", "Odon", "bag")] == [
        [],
        [("Tonic", 2)],
        [("Tonic", 3)],
    ]


def test_a_bookmark_parts_what_had_merged(t):
    gives(t, "Odon")
    gives(t, "Brune")
    mark = marked(t)
    hands(t, "Brune", to=t.id("Odon"))
    t.gm.does("return_to_bookmark", bookmark=mark)
    assert t.stacks("Odon") == t.stacks("Brune") == [("Tonic", 2)]


@pytest.mark.parametrize(("undone", "left"), [(0, 6), (1, 5)])
def test_a_merge_that_can_only_be_repeated_makes_and_loses_nothing(t, undone, left):
    gives(t, "Odon")
    gives(t, "Brune", quantity=3)
    steps = [hands(t, "Brune", pile="bag", quantity=1), gives(t, "Brune", quantity=1)]
    hands(t, "Brune", to=t.id("Odon"))
    as_the_first_release_stored(t)
    t.gm.does("undo", entry=steps[undone], keep=["all"])
    assert t.goods() == {"Tonic": left}
