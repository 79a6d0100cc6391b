"""The echo-echo: STR +3, jaws +1, 22 HP. Ilan has 15 HP, AGI +3 and no defence."""

import pytest

from campaign.models import Creature
from tests.cast import soup
from tests.combat.fights import fight, order
from tests.combat.playing import gear
from tests.world.camp.nights import CORES, CRABS, ECHO, begin, event, facts, leaves, said, undone

BEAST = "The echo-echo"
# It needs no light, so no die is added. The last two are effect dice that fire nothing.
BITES = {"2d10": ([7, 5, 4, 4], 9), "2d6": ([2, 2, 4], 11), "d20": ([12, 4, 4, 2], 10)}


def noise(table, name="Ilan", **fields):
    return table.gm.does("mark_noise", creature=table.id(name), **fields)


def pounce(table):
    return noise(table, at_once=True, faces=BITES["2d10"][0])


def where(table):
    return soup(table.maelle.get()).select_one(".nearness [aria-current]").text


def in_sight(table):
    return BEAST in [each["name"] for each in table.ilan.section("enemies")]


def throw_decoy(table):
    return table.gm.does("use_decoy", item=table.id("Lung-bladder"))


def test_silence_falls_with_the_reveal_and_follows_the_gm(table):
    def silent():
        return bool(soup(table.ilan.get()).select("#silence"))

    table.gm.does("call_night", script=ECHO)
    assert not silent()
    table.gm.is_refused("set_silence", silence=True)
    table.gm.does("reveal_event")
    assert silent()
    table.gm.does("set_silence", silence=False)
    assert not silent()
    assert "already done" in table.gm.is_refused("set_silence", silence=False)
    table.gm.does("set_silence", silence=True)
    for ending in ("close_event", "rest", "dawn"):
        with undone(table):
            table.gm.does(ending)
            assert not silent()
    assert silent()


@pytest.mark.sweep
@pytest.mark.parametrize("core", CORES)
def test_it_comes_by_steps_then_attacks_whoever_spoke(table, core):
    faces, left = BITES[core]
    table.plays_on(core)
    begin(table, ECHO)
    places = [where(table)]
    for name in ("Maëlle", "Noé"):
        noise(table, name)
        places.append(where(table))
    assert places == ["Far off", "Close by", "In the camp"]
    with undone(table):
        noise(table, faces=faces)
        assert (table.hp("Ilan"), table.hp("Maëlle"), in_sight(table)) == (left, 18, True)
        assert "tuning-fork" not in table.ilan.everything()


def test_its_attack_is_corrected_like_any_other(table):
    begin(table, ECHO)
    entry = pounce(table)["seq"]
    assert (where(table), table.hp("Ilan")) == ("In the camp", 9)
    table.gm.does("correct", entry=entry, target=[table.id("Noé")])
    assert (table.hp("Ilan"), table.hp("Noé"), in_sight(table)) == (15, 6, True)
    pounce(table)
    assert Creature.objects.filter(name__startswith=BEAST).count() == 1


def test_darkness_and_blindness_do_nothing_to_it_and_deafness_blinds_it(table):
    def dice_asked():
        return table.gm.tries("mark_noise", creature=table.id("Ilan"), faces=[]).json()["needs"]

    begin(table, ECHO)
    pounce(table)
    table.gm.does("set_light", light="dark")
    table.afflict(BEAST, "blinded")
    assert dice_asked() == {"count": 2, "sides": 10}
    table.afflict(BEAST, "deafened")
    assert dice_asked() == {"count": 4, "sides": 10}
    assert "hunts blind" in noise(table, faces=[10, 10, 3, 3, 4, 4])["warnings"][0]
    assert table.hp("Ilan") == 9


def test_the_decoy_is_used_up_and_sends_it_back_to_far(table):
    sacha, decoy = table.joins("Sacha"), table.id("Lung-bladder")
    begin(table, ECHO)
    assert "still far off" in sacha.is_refused("use_decoy", item=decoy)
    pounce(table)
    assert event(table.ilan)["hunt"]["decoys"] == []
    table.ilan.is_refused("use_decoy", item=decoy)
    with undone(table):
        sacha.does("use_decoy", item=decoy)
        assert (where(table), in_sight(table)) == ("Far off", False)
        assert gear(table, "Sacha")["Lung-bladder"].quantity == 0
        sacha.is_refused("use_decoy", item=decoy)
    leaves(table, "Sacha", "down")
    assert "no hit points" in sacha.is_refused("use_decoy", item=decoy)
    leaves(table, "Sacha", "absent")
    table.gm.is_refused("use_decoy", item=decoy)


@pytest.mark.parametrize("how", ["absent", "dead", "removed"])
def test_one_who_is_not_there_makes_no_noise(table, how):
    begin(table, ECHO)
    leaves(table, "Ilan", how)
    table.gm.is_refused("mark_noise", creature=table.id("Ilan"))


@pytest.mark.sweep
@pytest.mark.parametrize("core", CORES)
def test_the_fight_is_against_it_alone(table, core):
    table.plays_on(core)
    begin(table, ECHO)
    with undone(table):
        table.gm.does("fight_hunter")
        assert sorted(order(table.ilan)) == ["Ilan", "Maëlle", "Noé", "Sacha", BEAST]
        assert (table.hp(BEAST), event(table.ilan)["silence"]) == (22, True)
        assert "already in the fight" in table.gm.is_refused("fight_hunter")


def test_it_can_come_back_to_a_fight_that_a_decoy_drew_it_from(table):
    begin(table, ECHO)
    table.gm.does("fight_hunter")
    throw_decoy(table)
    assert BEAST not in order(table.ilan)
    table.gm.does("fight_hunter")
    assert (order(table.ilan).count(BEAST), where(table)) == (1, "In the camp")


def test_struck_down_it_hunts_no_more(table):
    begin(table, ECHO)
    pounce(table)
    leaves(table, BEAST, "down")
    for name, fields in {
        "mark_noise": {"creature": table.id("Ilan")},
        "use_decoy": {"item": table.id("Lung-bladder")},
        "fight_hunter": {},
    }.items():
        assert "no hit points left" in table.gm.is_refused(name, **fields)
    table.gm.does("apply_outcome", outcome="dead")
    assert table.creature(BEAST).dead


@pytest.mark.sweep
@pytest.mark.parametrize("fought", [False, True])
@pytest.mark.parametrize("end", ["gone", "evaded", "dead"])
def test_the_three_ends(table, end, fought):
    begin(table, ECHO)
    if fought:
        table.gm.does("fight_hunter")
    with undone(table):
        table.gm.does("apply_outcome", outcome=end)
        assert (facts(table), event(table.ilan)["silence"]) == ([f"echo_{end}"], False)
        assert in_sight(table) == (fought and end == "dead")
        assert not fight(table.gm)["on"]
        assert "Remembered" not in said(table.ilan)
        for name, fields in {
            "apply_outcome": {"outcome": "dead" if end == "gone" else "gone"},
            "mark_noise": {"creature": table.id("Ilan")},
            "set_silence": {"silence": True},
        }.items():
            assert table.gm.is_refused(name, **fields) == "Nothing is hunting the party."


def test_a_fight_with_other_enemies_outlasts_it(table):
    begin(table, ECHO)
    table.gm.does("start_fight")
    table.gm.does("fight_hunter")
    table.gm.does("apply_outcome", outcome="gone")
    assert "Prowler 1" in order(table.ilan)


def test_nothing_hunts_in_another_event(table):
    begin(table, CRABS)
    assert not event(table.ilan)["silence"]
    assert "Nothing is hunting" in table.gm.is_refused("fight_hunter")


def test_the_gm_is_warned_that_the_muted_make_no_noise(table):
    begin(table, ECHO)
    table.afflict("Ilan", "muted")
    assert noise(table)["warnings"] == ["Ilan cannot do this: Muted."]
    assert where(table) == "Close by"


def slip_away(table):
    table.gm.does("take_way", way="slip_away", creature=table.id("Maëlle"), granted=True)


def test_a_way_out_ends_the_hunt_at_once_and_is_remembered(table):
    begin(table, ECHO)
    pounce(table)
    with undone(table):
        slip_away(table)
        assert facts(table) == ["echo_evaded"]
        assert not event(table.ilan)["silence"]
        assert not in_sight(table)
    slip_away(table)
    table.gm.does("close_event")
    table.gm.does("start_fight")
    assert facts(table) == ["echo_evaded"]
    assert BEAST not in str(table.gm.section("fight"))


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("action", "fields"),
    [("close_event", {}), ("rest", {}), ("dawn", {}), ("skip_time", {"to": "dawn"})],
)
def test_however_the_night_goes_on_the_hunter_leaves_with_its_fight(table, action, fields):
    begin(table, ECHO)
    table.gm.does("fight_hunter")
    with undone(table):
        table.gm.does(action, **fields)
        assert facts(table) == ["echo_gone"]
        assert not in_sight(table)
        table.gm.is_refused("end_fight")


def test_a_hunter_struck_down_lifts_the_silence_and_is_remembered_as_dead(table):
    begin(table, ECHO)
    pounce(table)
    table.gm.does("adjust_hp", creature=table.id(BEAST), amount=22, way="lose")
    assert not event(table.ilan)["silence"]
    table.gm.does("close_event")
    assert facts(table) == ["echo_dead"]
