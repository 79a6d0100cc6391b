"""What the card says that creatures do."""

import re
from collections import Counter
from math import comb

import pytest

from campaign.creatures.statuses.models import Affliction
from combat.rehearsals import fight_card, fights
from combat.rehearsals.figures import margin, quantile, share_words
from combat.rehearsals.scenes import Scene
from tests.combat.rehearsals.casts import heard, played, rehearsal_of, spec


def weapon(name, dice, **more):
    return {"name": name, "kind": "melee", "dice": dice, "to_hit": 50, "whole_damage": True, **more}


def blows_of(name, rehearsal):
    return [each for each in heard(rehearsal, "attack") if each["who"] == name]


def test_it_picks_the_weapon_that_hurts_this_target_most_and_makes_all_its_attacks():
    gear = [weapon("Dagger", "6"), weapon("Brand", "10", damage_types={"flame": 0})]
    hero = spec("Hero", 500, gear=gear, attacks_per_turn=2)
    for resistances, best in (([], "Brand"), (["flame"], "Dagger")):
        foe = spec("Foe", 60, resistances=resistances)
        rehearsal = rehearsal_of([hero], [foe], damage_lines=False)
        entries = heard(rehearsal, "attack")
        assert {each["weapon"] for each in entries if each["who"] == "Hero"} == {best}
        assert "Foe Hero Hero Foe" in " ".join(each["who"] for each in entries)


def test_it_keeps_to_a_routine_of_one_bite_and_two_claws():
    gear = [weapon("Bite", "9", per_turn=1), weapon("Claw", "2", per_turn=2)]
    dragon = spec("Dragon", 99, gear=gear, attacks_per_turn=3)
    blows = blows_of("Dragon", rehearsal_of([spec("Hero", 40)], [dragon]))
    assert [each["weapon"] for each in blows[:6]] == ["Bite", "Claw", "Claw"] * 2


def test_a_psychic_duels_and_its_fights_end():
    mind = spec("Mind", 20, psychic=True, modifiers={"wil": 4})
    rehearsal = rehearsal_of([spec("Hero", 30, gear=[weapon("Axe", "4")])] * 3, [mind])
    assert heard(rehearsal, "duel_begun")
    assert played(rehearsal, 10).ends["cut_off"] == 0
    alone = rehearsal_of([spec("Hero", 5)], [mind.model_copy(update={"hp": 999})])
    assert played(alone, 3).ends == {"lost": 3}


def test_it_spends_its_slots_the_higher_ones_too_and_the_card_counts_them():
    blast = {"name": "Blast", "kind": "spell", "harm": "20", "cost": "Level 1", "area": "cone"}
    slots = [{"name": "Level 1", "most": 2}, {"name": "Level 2", "most": 1}]
    gear = [blast | {"area_size": 4.5}, weapon("Staff", "5"), {"name": "Light", "kind": "spell"}]
    gear.append(blast | {"name": "Too high", "harm": "99", "cost": "Level 3"})
    foe = spec("Foe", 70, traits=[{"name": "Nimble", "text": "It slips away."}])
    rehearsal = rehearsal_of([spec("Mage", 500, gear=gear, resources=slots)], [foe, foe])
    tally = played(rehearsal, 2)
    with rehearsal.play.state.as_current():
        card = fight_card.values(rehearsal, tally, (0, 0))
    assert card["spent"][1:] == ["Level 1 (Mage) ×\u00a02", "Level 2 (Mage) ×\u00a01"]
    assert card["left_out"] == ["Nimble", "Light"]
    # Three blasts catch both, which leaves each 10 hit points: two blows of the staff.
    hits = [each for each in blows_of("Mage", rehearsal) if each["outcome"] == "hit"]
    assert len(hits) == 4


def test_a_fallen_friend_is_healed_first_and_still_counts_as_having_fallen():
    salve = {"name": "Salve", "kind": "consumable", "dice": "50", "quantity": 1}
    party = [spec("Frail", 1), spec("Medic", 500, gear=[salve, weapon("Saw", "5")])]
    rehearsal = rehearsal_of(
        party, [spec("Foe", 40, gear=[weapon("Claw", "2")])], Scene(gang_up=True)
    )
    assert [each["target"] for each in heard(rehearsal, "item_used")] == ["Frail"]
    tally = played(rehearsal, 3)
    assert (tally.ends, tally.fell, tally.spent) == ({"costly": 3}, {0: 3}, {0: 3})


@pytest.mark.parametrize(("gang_up", "struck"), [(False, [2, 2, 2]), (True, [6])])
def test_foes_spread_their_blows_or_gang_up(gang_up, struck):
    party = [spec(name, hp) for name, hp in (("Ann", 300), ("Bea", 200), ("Cal", 300))]
    foes = [spec("Foe", 30, gear=[weapon("Claw", "1")])] * 6
    rehearsal = rehearsal_of(party, foes, Scene(gang_up=gang_up), grouped_turns=True)
    first = [each for each in heard(rehearsal, "attack") if each["who"].startswith("Foe")][:6]
    targets = Counter(each["target"] for each in first)
    assert (list(targets.values()), len({each["who"] for each in first})) == (struck, 6)
    assert "Bea" in targets


def test_a_hero_at_zero_rolls_death_saves_and_may_die_of_them():
    party = [spec("Frail", 1), spec("Wall", 500, gear=[weapon("Pin", "1")])]
    foes = [spec("Foe", 12, gear=[weapon("Claw", "1")])]
    deaths = [
        played(rehearsal_of(party, foes, Scene(gang_up=True), at_zero=rule), 12).deaths
        for rule in ("down", "saves", "dead")
    ]
    assert 0 == deaths[0] < deaths[1] < deaths[2] == 12


def test_a_fight_in_which_nobody_can_do_harm_is_cut_off_at_once():
    tally = played(rehearsal_of([spec("Hero", defence=9)], [spec("Foe", defence=9)], core="2d6"), 2)
    assert (tally.ends, tally.rounds) == ({"cut_off": 2}, {2: 2})
    assert fight_card.verdict(tally)[0] == "Endless"


def test_so_is_one_that_would_take_too_long():
    tally = played(rehearsal_of([spec("Hero", 9999)], [spec("Foe", 9999)]), 1)
    assert (tally.ends, tally.rounds) == ({"cut_off": 1}, {fights.MOST_ROUNDS: 1})


def test_a_share_has_no_more_digits_than_its_margin_allows():
    assert [margin(runs) for runs in (30, 100, 1000)] == [23, 13, 4]
    shown = [share_words(*it) for it in ((11, 30), (37, 100), (372, 1000), (0, 1000), (30, 30))]
    assert shown == ["40%", "35%", "37%", "<\u00a01%", ">\u00a090%"]
    assert [share_words(0, runs) for runs in (5, 15)] == ["<\u00a050%", "<\u00a025%"]
    assert [quantile(Counter({1: 19, 2: 1}), 0.95), quantile(Counter({1: 18, 2: 2}), 0.95)] == [
        1,
        2,
    ]


@pytest.mark.parametrize("runs", [10, 67, 100, 400, 800])
def test_the_figure_shown_is_within_its_margin_19_times_in_20(runs):
    shown = [int(re.search(r"\d+", share_words(count, runs))[0]) for count in range(runs + 1)]
    for truth in (0.5, 0.505, 0.525, 0.55):
        near = (at for at, each in enumerate(shown) if abs(each - 100 * truth) <= margin(runs))
        assert sum(comb(runs, at) * truth**at * (1 - truth) ** (runs - at) for at in near) >= 0.95


def test_a_hero_who_gets_up_again_only_takes_their_turn_of_the_blows():
    salve = {"name": "Salve", "kind": "consumable", "dice": "500", "quantity": 1}
    slow = {"modifiers": {"agi": -5}}
    party = [spec("Medic", 500, gear=[salve], **slow), spec("Late", 500, **slow)]
    foe = spec("Foe", 12, gear=[weapon("Claw", "1")], attacks_per_turn=6, modifiers={"agi": 10})
    rehearsal = rehearsal_of(party, [foe])
    with rehearsal.play.state.as_current():
        rehearsal.play.change(rehearsal.party[1], hp=0)
        rehearsal.play.keep()
    targets = "".join(each["target"][0] for each in blows_of("Foe", rehearsal))
    assert targets.startswith("MMMMMM" + "LM" * 3)


def test_one_who_dares_not_attack_still_heals():
    salve = {"name": "Salve", "kind": "consumable", "dice": "5", "quantity": 1}
    rehearsal = rehearsal_of([spec("Medic", 9, gear=[salve]), spec("Frail")], [spec("Foe", 9)])
    medic, frail = rehearsal.party
    with rehearsal.play.state.as_current():
        rehearsal.play.create(Affliction, creature=medic, status="cowed")
        rehearsal.play.change(frail, hp=0)
        rehearsal.play.keep()
    assert [each["target"] for each in heard(rehearsal, "item_used")] == ["Frail"]
