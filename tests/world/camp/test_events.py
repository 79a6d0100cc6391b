"""The crabs and the hive, and what all events share."""

import pytest

from campaign.models import Infection
from rules.packs.built_in import built_in_pack
from tests.cast import soup
from tests.combat.fights import statuses
from tests.combat.playing import gear
from tests.table.past.rewrites import Preview
from tests.world.camp.nights import (
    CORES,
    CRABS,
    ECHO,
    FAIL,
    HIVE,
    PARTY,
    PASS,
    begin,
    camp,
    event,
    facts,
    hit_points,
    hurt,
    leaves,
    rations,
    said,
    undone,
)
from tests.world.time.passing import stock

EVENTS = {each.key: each for each in built_in_pack().night_events}
# Each way out that is rolled, and whether its success ends the danger.
ROLLED = {
    CRABS: {"strike_camp": True, "divert": True, "climb": False, "blind_spot": True},
    HIVE: {"hold_back": True, "wake": True, "contact": True, "study": False},
    ECHO: {"slip_away": True, "keep_still": True},
}
FACTS_LEFT = {
    "contact": ["hive_befriended"],
    "slip_away": ["echo_evaded"],
    "keep_still": ["echo_evaded"],
}


def victim(table):
    return (event(table.gm)["victim"] or {}).get("name")


def strikes(table, outcome, *names, **fields):
    creatures = [table.id(name) for name in names]
    return table.gm.does("apply_outcome", outcome=outcome, creatures=creatures, **fields)


@pytest.mark.sweep
@pytest.mark.parametrize("key", EVENTS)
def test_players_get_the_text_on_reveal_the_ways_once_offered_and_never_the_notes(table, key):
    def shown(texts):
        everything = table.ilan.everything()
        return [text["en"] in everything for text in texts]

    its = EVENTS[key]
    ways = [way.name for way in its.ways]
    notes = [{"en": line[:40]} for line in its.notes["en"].splitlines()]
    notes += [each.name for each in its.outcomes if each.key != "lost_hp"]
    table.gm.does("call_night", script=key)
    assert not any(shown([its.name, its.aloud, *ways, *notes]))
    table.gm.does("reveal_event")
    assert shown([its.name, its.aloud, *ways]) == [True, True, *[False] * len(ways)]
    assert all(each["en"] in table.gm.get(tab="camp") for each in notes)
    table.gm.does("offer_ways", offered=True)
    assert all(shown(ways))
    strikes(table, its.outcomes[1].key)
    assert shown([its.outcomes[1].text, *notes]) == [True, *[False] * len(notes)]


@pytest.mark.sweep
@pytest.mark.parametrize("core", CORES)
@pytest.mark.parametrize("key", EVENTS)
def test_every_way_out_that_is_rolled(table, core, key):
    table.plays_on(core)
    begin(table, key, offered=True)
    ways = {way.key: way for way in EVENTS[key].ways if way.ability}
    assert ways.keys() == ROLLED[key].keys()
    for way, saves in ROLLED[key].items():
        with undone(table):
            table.ilan.does("take_way", way=way, faces=PASS[core])
            assert event(table.maelle)["safe"] == saves
            assert ways[way].success["en"] in soup(table.maelle.get()).select_one("#feed").text
            assert facts(table) == FACTS_LEFT.get(way, [])
            assert ("Glowing bulb" in gear(table, "Ilan")) == (way == "study")
        with undone(table):
            table.ilan.does("take_way", way=way, faces=FAIL[core])
            assert ways[way].failure["en"] in table.maelle.heard
            assert (event(table.maelle)["safe"], facts(table)) == (False, [])
            assert "Glowing bulb" not in gear(table, "Ilan")


@pytest.mark.parametrize(("core", "odds"), [("2d10", "79"), ("2d6", "97"), ("d20", "70")])
def test_a_phone_shows_the_odds_of_its_own_character(table, core, odds):
    table.plays_on(core)
    table.gm.does("set_light", light="bright")
    begin(table, CRABS, offered=True)
    assert odds in soup(table.maelle.get()).select_one("#way-strike_camp").text


def test_one_try_for_each_character_and_each_offer(table):
    climb = {"way": "climb", "faces": FAIL["2d10"]}
    begin(table, CRABS)
    assert "not offering" in table.ilan.is_refused("take_way", **climb)
    table.gm.does("offer_ways", offered=True)
    table.ilan.is_refused("take_way", way="study")
    table.ilan.is_refused("take_way", way="climb", granted=True)
    table.ilan.does("take_way", **climb)
    assert table.ilan.is_refused("take_way", **climb) == "Ilan has already had a try."
    assert not soup(table.ilan.get()).select("form#ways")
    table.maelle.does("take_way", **climb)
    table.gm.does("offer_ways", offered=True)
    table.ilan.does("take_way", **climb)
    table.gm.does("offer_ways", offered=False)
    assert "not offering" in table.maelle.is_refused("take_way", **climb)
    table.gm.does("take_way", way="divert", creature=table.id("Noé"), granted=True, faces=[])
    leaves(table, "Ilan", "absent")
    assert [each["who"] for each in event(table.maelle)["tries"]] == [
        "Ilan",
        "Maëlle",
        "Ilan",
        "Noé",
    ]


def test_a_sacrifice_takes_one_object_and_only_while_it_can_help(table):
    stock(table)
    begin(table, CRABS, offered=True)
    assert table.maelle.is_refused("take_way", way="sacrifice") == "Choose what to give up."
    table.maelle.is_refused("take_way", way="sacrifice", item=table.id("Wrench"))
    for name in ("Claws", "Lullaby"):
        for_noe = {"creature": table.id("Noé"), "item": table.id(name)}
        table.gm.is_refused("take_way", way="sacrifice", **for_noe)
    with undone(table):
        table.maelle.does("take_way", way="sacrifice", item=table.id("Rations"))
        assert rations(table) == [15, 16]
    table.maelle.does("take_way", way="sacrifice", item=table.id("Sling"))
    assert "Sling" not in gear(table, "Maëlle")
    late = table.ilan.is_refused("take_way", way="sacrifice", item=table.id("Wrench"))
    assert late == "The danger is past."


@pytest.mark.sweep
@pytest.mark.parametrize("how", ["absent", "down", "dead", "removed"])
def test_one_who_cannot_act_gets_no_try(table, how):
    begin(table, CRABS, offered=True)
    leaves(table, "Ilan", how)
    table.ilan.is_refused("take_way", way="climb")
    assert table.ilan.get()


def test_a_corrected_try_gains_or_loses_what_it_earned(table):
    def correct(**changes):
        entries = table.campaign.entries.filter(undone=False).exclude(replay={})
        entry = entries.latest("seq").seq
        assert table.gm.get("part/correction", entry=entry)
        table.gm.does("correct", entry=entry, **changes)
        [attempt] = event(table.ilan)["tries"]
        return attempt["passed"], "Glowing bulb" in gear(table, "Ilan")

    begin(table, HIVE, offered=True)
    table.ilan.does("take_way", way="study", faces=[4, 4, 9])  # 8 + 2, against 11.
    assert correct(bonus=1) == (True, True)
    assert correct(bonus=0) == (False, False)
    assert correct(granted=True) == (True, True)
    assert correct(granted=False) == (False, False)
    assert "already had a try" in table.ilan.is_refused("take_way", way="wake")


def test_the_victim_is_on_watch_or_else_wounded_or_else_asleep(table, lots):
    def drawn():
        table.gm.does("script_event", event=HIVE)
        return victim(table)

    lots.face = 2
    table.gm.does("choose_watch", creature=table.id("Maëlle"), watch=1)
    table.gm.does("call_night", script="quiet")
    assert drawn() == "Ilan"
    hurt(table, 1, "Noé")
    assert drawn() == "Noé"
    table.gm.does("choose_watch", creature=table.id("Sacha"), watch=2)
    assert drawn() == "Sacha"
    leaves(table, "Sacha", "down")
    assert drawn() == "Noé"


def test_the_gm_can_draw_the_victim_again_or_choose(table):
    table.gm.does("call_night", script=HIVE)
    assert "Nobody fits" in table.gm.is_refused("pick_victim", pool="wounded")
    table.gm.does("pick_victim", creature=table.id("Ilan"))
    assert "has chosen" not in said(table.ilan)
    table.gm.does("reveal_event")
    table.gm.does("offer_ways", offered=True)
    assert "It is you." in table.ilan.get()
    assert "no state to act" in table.ilan.is_refused("take_way", way="wake")
    table.gm.does("pick_victim", pool="sleeper")
    assert table.ilan.heard == "The night has chosen Maëlle"
    table.gm.does("close_event")
    assert table.gm.is_refused("pick_victim") == "No event is under way."
    table.gm.does("script_event", event=CRABS)
    assert "no victim" in table.gm.is_refused("pick_victim")


@pytest.mark.parametrize("how", ["absent", "dead", "removed"])
def test_a_victim_who_is_gone_by_the_reveal_is_replaced(table, how):
    table.gm.does("call_night", script=HIVE)
    assert victim(table) == "Maëlle"
    leaves(table, "Maëlle", how)
    table.gm.does("reveal_event")
    assert victim(table) == "Ilan"


@pytest.mark.sweep
@pytest.mark.parametrize("core", CORES)
def test_every_outcome_of_the_crabs(table, core):
    table.plays_on(core)
    stock(table, food=13, water=12)
    begin(table, CRABS)
    with undone(table):
        strikes(table, "damaged_gear")
        assert (gear(table, "Maëlle")["Hatchet"].bonus, camp(table.ilan)["gear"]) == (0, "damaged")
    with undone(table):
        strikes(table, "shifted_dome")
        assert camp(table.ilan)["dome"] == "shifted"
    with undone(table):
        strikes(table, "rude_awakening")
        assert set(camp(table.ilan)["sleepless"]) == set(map(table.id, PARTY))
    with undone(table):
        strikes(table, "separation")
        assert statuses(table, "Maëlle") == [("separated", 0)]
    with undone(table):
        strikes(table, "crushed_supplies")
        assert rations(table) == [4, 4]
        assert "5 rations of food, 4 rations of water" in table.ilan.heard
    assert len(EVENTS[CRABS].outcomes) == 5


@pytest.mark.sweep
@pytest.mark.parametrize("core", CORES)
def test_every_outcome_of_the_hive(table, core):
    table.plays_on(core)
    hurt(table, 1, "Ilan")
    begin(table, HIVE)
    with undone(table):
        assert table.gm.tries("apply_outcome", outcome="lost_hp", faces=[]).json()["needs"] == {
            "count": 1,
            "sides": 3,
        }
        strikes(table, "lost_hp", faces=[3])
        assert hit_points(table) == [18, 11, 16, 12]
    with undone(table):
        strikes(table, "contamination")
        infection = Infection.objects.get(archived=False)
        assert (infection.creature.name, infection.disease) == ("Ilan", "lantern_rot")
        assert "Lantern" not in table.ilan.everything()
    with undone(table):
        strikes(table, "memory")
        assert "a thousand sisters" in table.ilan.heard
        assert "a thousand sisters" not in table.maelle.everything()
    with undone(table):
        strikes(table, "object")
        assert "eyelid" in gear(table, "Ilan")["Warm pearl"].text
    assert len(EVENTS[HIVE].outcomes) == 4


def test_damaged_gear_is_never_destroyed_by_lot(table, lots):
    lots.face = 2
    begin(table, CRABS)
    for _blow in range(2):
        strikes(table, "damaged_gear", "Sacha")
    items = gear(table, "Sacha").values()
    assert {it.name: it.bonus for it in items if it.bonus or it.destroyed} == {"Staff": -1}
    assert gear(table, "Sacha")["Medical kit"].quantity == 2


def test_a_climber_is_spared_and_so_rests(table):
    hurt(table, 5)
    begin(table, CRABS, offered=True)
    table.maelle.does("take_way", way="climb", faces=PASS["2d10"])
    strikes(table, "separation")
    assert [bool(statuses(table, name)) for name in PARTY] == [False, True, False, False]
    assert "not offering" in table.ilan.is_refused("take_way", way="climb")
    strikes(table, "rude_awakening")
    table.gm.does("dawn", with_rest=True, faces=[6])
    assert (hit_points(table), statuses(table, "Ilan")) == ([16, 10, 11, 7], [])


def test_an_outcome_is_applied_once_unless_the_gm_names_who_it_strikes(table):
    table.gm.does("call_night", script=HIVE)
    assert table.gm.is_refused("apply_outcome", outcome="lost_hp") == "No event is under way."
    table.gm.does("reveal_event")
    table.gm.is_refused("apply_outcome", outcome="shifted_dome")
    entry = strikes(table, "lost_hp", faces=[2])["seq"]
    assert "already done" in table.gm.is_refused("apply_outcome", outcome="lost_hp")
    table.gm.does("correct", entry=entry, dice=[1])
    strikes(table, "lost_hp", "Ilan", "Noé", faces=[1, 3])
    assert hit_points(table) == [17, 14, 16, 9]


@pytest.mark.parametrize(
    ("key", "outcome", "module"),
    [(HIVE, "contamination", "disease"), (CRABS, "separation", "statuses")],
)
def test_the_gm_is_warned_of_an_outcome_whose_module_is_off(table, key, outcome, module):
    table.gm.does("set_options", **{module: False})
    begin(table, key)
    [warning] = strikes(table, outcome, "Ilan", "Noé")["warnings"]
    assert "switched off" in warning
    assert (Infection.objects.count(), statuses(table, "Ilan")) == (0, [])


def test_a_reveal_is_not_undone_unawares_from_under_its_outcome(table):
    stock(table)
    table.gm.does("call_night", script=CRABS)
    revealed = table.gm.does("reveal_event")["seq"]
    table.gm.does("apply_outcome", outcome="shifted_dome")
    assert len(Preview(table, "undo", entry=revealed).failures) == 1
