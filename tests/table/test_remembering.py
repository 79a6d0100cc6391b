"""What is worked out from the state runs again only when something that it read has changed."""

import random
from collections import Counter

import pytest
from django.utils.safestring import SafeString

from campaign.models import Affliction, Creature, Item
from campaign.table.state import storage, writing
from campaign.table.state.remembering import remembered
from campaign.table.state.rows import current
from campaign.table.state.state import STEPS_KEPT
from campaign.table.view import View, per_audience


@pytest.fixture
def runs():
    return Counter()


def counted(runs, name, work, decorator=remembered):
    def function(*arguments):
        runs[name] += 1
        return work(*arguments)

    return decorator(function)


def test_only_what_read_the_changed_column_of_the_changed_row_runs_again(table, runs):
    hp = counted(runs, "hp", lambda creature: creature.hp)
    names = counted(runs, "names", lambda: [each.name for each in Creature.where()])
    fallen = counted(runs, "fallen", lambda: sum(not hp(each) for each in Creature.where()))
    title = counted(runs, "title", lambda: f"{fallen()} of {len(names())}")
    with table.reading():
        assert title() == "0 of 8"
    runs.clear()
    table.gm.does("adjust_hp", creature=table.id("Ilan"), amount=1, way="lose")
    with table.reading():
        assert (title(), runs) == ("0 of 8", {"hp": 1, "fallen": 1})
    runs.clear()
    table.gm.does("roll", expression="d6")
    with table.reading():
        assert (title(), runs) == ("0 of 8", {})


def test_a_list_follows_only_the_rows_that_point_at_its_own(table, runs):
    statuses = counted(runs, "statuses", lambda it: [a.status for a in it.current_afflictions])
    with table.reading():
        ilan, maelle = (Creature.where(name=name)[0] for name in ("Ilan", "Maëlle"))
        assert (statuses(ilan), statuses(maelle)) == ([], [])
    table.afflict("Ilan", "poisoned")
    with table.reading():
        assert (statuses(ilan), statuses(maelle), runs) == (["poisoned"], [], {"statuses": 3})


def test_a_long_run_of_other_changes_makes_nothing_run_again(table, runs):
    hp = counted(runs, "hp", lambda creature: creature.hp)
    total = remembered(lambda: sum(map(hp, Creature.where())))
    state = storage.state_of(table.campaign.pk)
    for step in range(3 * STEPS_KEPT):
        with state.copy().as_current() as state:
            before = total()
            writing.assign(state.campaign, name=str(step))
        state.settle()
    with state.copy().as_current():
        writing.assign(Creature.where(name="Ilan")[0], hp=5)
        assert (total(), runs) == (before - 10, {"hp": 8 + 1})


@pytest.mark.parametrize(
    ("first", "second"),
    [([{"a": 1, "b": 2}], [{"b": 2, "a": 1}]), ("<b>", SafeString("<b>")), ({"a": 1}, {"a": True})],
)
def test_a_value_that_is_equal_but_looks_different_counts_as_changed(table, first, second):
    value = remembered(lambda: second if current.state.campaign.locked else first)
    shown = remembered(lambda: (repr(value()), type(value())))
    with table.reading() as state:
        shown()
        writing.assign(state.campaign, locked=True)
        assert shown() == (repr(second), type(second))


ASKING = {
    "its id": lambda view: str(view.seat.pk),
    "its name": lambda view: view.seat.name or str(view.seat.id),
    "equality": lambda view: [it.name for it in Creature.where() if it.holder == view.seat],
    "inequality": lambda view: [it.name for it in Creature.where() if it.holder != view.seat],
    "a set": lambda view: [it.name for it in Creature.where() if view.seat in {it.holder, None}],
    "a filter": lambda view: [it.name for it in Creature.where(holder=view.seat)],
}


@pytest.mark.parametrize("work", ASKING.values(), ids=ASKING)
def test_whatever_asks_which_seat_it_is_stays_that_seats_own(table, work):
    function = per_audience(work)
    with table.reading():
        views = [View(storage.held_seat(each.seat)) for each in (table.ilan, table.maelle)]
        assert [function(view) for view in views] == [work(view) for view in views]
        assert function(views[0]) != function(views[1])


def test_players_share_what_asks_only_their_role_once_for_each_language(table, runs):
    function = counted(runs, "all", lambda view: (view.seat.is_gm, view.language), per_audience)
    people = [(table.ilan, "en"), (table.maelle, "en"), (table.maelle, "fr"), (table.gm, "en")]
    with table.reading():
        values = [function(View(storage.held_seat(it.seat), language)) for it, language in people]
    assert values == [(False, "en"), (False, "en"), (False, "fr"), (True, "en")]
    assert runs == {"all": 3}


def carried(creature):
    return [(item.name, item.quantity) for item in Item.where(creature=creature, equipped=True)]


def overview(of):
    return [(each.name, each.hp > 5 and of(each)) for each in Creature.where(hidden=False)]


def change_at_random(luck):
    creature, item = luck.choice(Creature.where()), luck.choice(Item.where())
    match luck.randrange(7):
        case 0:
            writing.assign(creature, hp=luck.randrange(12))
        case 1:
            writing.assign(creature, hidden=not creature.hidden)
        case 2:
            writing.assign(item, creature_id=creature.pk)
        case 3:
            writing.assign(item, equipped=not item.equipped, quantity=luck.randrange(3))
        case 4:
            writing.add(Item, creature=creature, name="New")
        case 5:
            writing.assign(item, archived=True)
        case 6:
            writing.add(Affliction, creature=creature)


@pytest.mark.parametrize("seed", range(3))
def test_it_always_equals_a_fresh_reading_on_states_that_branch_and_are_dropped(table, seed):
    luck, states = random.Random(seed), [storage.state_of(table.campaign.pk)]
    kept_carried = remembered(carried)
    kept = remembered(lambda: overview(kept_carried))
    for _ in range(400):
        with luck.choice(states[-3:]).copy().as_current() as state:
            for _change in range(luck.choice([0, 1, 1, 9])):
                if len(Item.where()) > 3:
                    change_at_random(luck)
                if luck.random() < 0.4:
                    assert kept() == overview(carried)
        if luck.random() < 0.7:
            state.settle()
        states.append(state)
