"""Effects in a fight: statuses that follow their source's turns, recharges and reactions."""

import pytest

from campaign.creatures.resources.models import Resource
from tests.combat.playing import active, answers, hand, next_turn, prompts, statuses, texts, write
from tests.creatures.effects.scene import burns, spec


@pytest.fixture
def fight(table):
    """In the order Ysolde, Odon, Goblin. It is Ysolde's turn."""
    for name in ("Imp", "Mummy", "Shade"):
        write(table, name, archived=True)
    table.gm.does("start_fight", faces=[20, 10, 1])
    return table


def dazes(table, by, target, until, **terms):
    hex_ = hand(table, by, "Hex", "spell", status="dazed", until=until, **terms)
    table.gm.does("use_item", item=hex_, target=table.id(target))


def turns_with_it(table, name="Goblin"):
    """Whose turns pass before it ends."""
    turns = []
    while statuses(table, name) and len(turns) < 9:
        turns.append(active(table))
        next_turn(table)
    return turns


def test_until_the_start_of_its_next_turn(fight):
    dazes(fight, "Ysolde", "Goblin", "source_start")
    assert turns_with_it(fight) == ["Ysolde", "Odon", "Goblin"]


def test_until_the_end_of_its_next_turn_which_it_delays(fight):
    dazes(fight, "Ysolde", "Goblin", "source_end")
    next_turn(fight, 3)
    fight.gm.does("delay_turn", moment=fight.gm.section("fight")["moment"])
    assert turns_with_it(fight) == ["Odon", "Ysolde"]


@pytest.mark.parametrize(
    ("fate", "turns"),
    [({"hp": 0, "dead": True}, ["Goblin", "Ysolde"]), ({"archived": True}, ["Goblin"])],
)
def test_a_source_that_is_dead_or_gone(fight, fate, turns):
    next_turn(fight)
    dazes(fight, "Odon", "Goblin", "source_end")
    next_turn(fight)
    write(fight, "Odon", **fate)
    assert turns_with_it(fight) == turns


def test_a_turn_played_while_a_hidden_foe_has_its_own_is_not_the_next(table):
    for name in ("Imp", "Mummy"):
        write(table, name, archived=True)
    table.gm.does("start_fight", faces=[10, 20, 1])
    table.gm.does("join_fight", creature=table.id("Shade"), faces=[15])
    next_turn(table)
    assert active(table) == "Shade"
    dazes(table, "Ysolde", "Goblin", "source_start")
    assert turns_with_it(table) == ["Shade", "Ysolde", "Goblin", "Odon", "Shade"]


def test_a_source_that_shares_a_turn(table):
    table.gm.does("set_options", grouped_turns=True)
    for name in ("Goblin", "Imp", "Mummy", "Shade", "Odon"):
        write(table, name, archived=True)
    for name in ("Rat 1", "Rat 2"):
        table.has(spec(name), name=name)
    table.gm.does("start_fight", faces=[1, 20])
    dazes(table, "Rat 2", "Ysolde", "source_end")
    assert len(turns_with_it(table, "Ysolde")) == 3


def test_a_save_that_comes_too_late_costs_only_its_damage(fight):
    next_turn(fight, 2)
    dazes(fight, "Goblin", "Odon", "source_start", saving="con", harm="3")
    next_turn(fight, 3)
    answers(fight.odon, [1])
    assert (fight.hp("Odon"), statuses(fight, "Odon")) == (24 - 3, [])


def test_with_no_fight_it_lasts_a_round(table):
    dazes(table, "Ysolde", "Goblin", "source_end")
    table.gm.does("skip_time", amount=1, unit="round")
    assert statuses(table, "Goblin") == []


def test_it_ends_with_the_fight(fight):
    dazes(fight, "Ysolde", "Goblin", "source_end")
    fight.gm.does("end_fight")
    assert statuses(fight, "Goblin") == []


def test_a_repeated_save_keeps_its_difficulty(fight):
    dazes(fight, "Goblin", "Odon", "", saving="con", difficulty=15, repeats_save=True)
    answers(fight.odon, [14])
    next_turn(fight, 2)
    assert prompts(fight.odon)[0]["odds"] == "20%"  # 17 or more, since it is dazed.
    answers(fight.odon, [17])
    assert statuses(fight, "Odon") == []


def test_a_breath_recharges_on_5_or_6_in_secret(fight):
    own = {"campaign": fight.campaign, "creature": fight.creature("Goblin")}
    Resource.objects.bulk_create([Resource(**own, name="Breath", recharge=5)])
    breath = hand(fight, "Goblin", "Breath", "feature", harm="1", cost="Breath")
    fight.gm.does("use_item", item=breath, target=fight.id("Odon"))
    next_turn(fight)
    assert "Not yet" in texts(next_turn(fight, faces=[4]))[-1]
    next_turn(fight, 2)
    next_turn(fight, faces=[5])
    assert Resource.objects.get(name="Breath").left == 1
    assert not any(word in str(fight.odon.journal()) for word in ("recharge", "left"))


def test_out_of_turn_a_player_casts_as_a_reaction(fight):
    next_turn(fight)
    cast = {"item": fight.id("Burning hands"), "target": fight.id("Goblin")}
    assert "not Ysolde’s turn" in fight.ysolde.is_refused("use_item", **cast)
    assert "as a reaction" in texts(burns(fight, fight.ysolde, "Goblin", reaction=True))[0]
