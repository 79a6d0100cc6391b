"""What a GM writes works as ours does, and may change or go while it is in play."""

import pytest

from tests.combat.fights import prompt
from tests.library.drafts import save
from tests.library.reference.reading import rows, text, topics, whole_copy
from tests.world.camp.nights import begin

SOAKED = {"key": "soaked", "name": "Soaked"}
HOWL = {"key": "howl", "name": "Howl", "aloud": "It howls."}


def modify(**terms):
    return {"effect": "modify", "when": "roll", **terms}


def remove(table, kind, key):
    return table.gm.does("remove_content", kind=kind, key=key)


def turns(table, name):
    return [each.turns for each in table.creature(name).current_afflictions]


@pytest.mark.parametrize(("face", "left"), [(4, 2), (1, 1)])
def test_a_status_that_lasts_some_dice_lasts_at_least_a_turn(table, face, left):
    save(table, "statuses", **SOAKED, lasts="1d4-2")
    table.afflict("Ilan", "soaked", faces=[face])
    assert turns(table, "Ilan") == [left]


def test_a_line_with_no_save_gives_its_status_for_as_long_as_that_lasts(table):
    save(table, "statuses", **SOAKED, lasts=3)
    line = {"unless_saved": {"effect": "status", "status": "soaked"}}
    save(table, "damage_types", key="brine", name="Brine", base=line)
    trap = {"target": table.id("Ilan"), "damage_type": "brine"}
    table.gm.does("spring_trap", **trap, faces=[5, 5, 1, 1])
    assert turns(table, "Ilan") == [3]
    assert [row[1] for row in rows(table.ilan, "type-brine")] == ["Soaked, 3 turns.", "–", "–"]


def test_the_effects_of_a_status_and_of_its_degree_add_up(table):
    degrees = [{"key": "through", "name": "Through", "effects": [modify(value=-2)]}]
    effects = [modify(value=-1), modify(edge=-3)]
    save(table, "statuses", **SOAKED, effects=effects, degrees=degrees, remedy="Dry off")
    table.afflict("Maëlle", "soaked", degree="through")
    table.afflict("Maëlle", "soaked")
    answer = table.maelle.does("check", ability="str", faces=[9, 8, 5, 4])
    assert answer["entries"][0]["total"] == 5 + 4 + 3 - 1 - 2
    assert rows(table.maelle, "status-soaked") == [
        ["Effect", "All rolls: −1. All rolls: disadvantage × 3."],
        ["Through", "All rolls: −2."],
        ["To end it", "Dry off"],
    ]


def test_a_status_may_have_the_key_of_a_circumstance(table):
    save(table, "statuses", key="light", name="Light", effects=[modify(value=2)])
    table.afflict("Noé", "light")
    table.gm.does("risk_contagion", creatures=[table.id("Noé")], disease="reed_fever", faces=[3, 3])
    assert "6 + 0 CON + 2 Light = 8" in table.gm.heard


def test_players_learn_of_own_content_only_as_they_meet_it(table):
    save(table, "statuses", key="canary_s", name="Canary status")
    save(table, "damage_types", key="canary_t", name="Canary type")
    save(table, "terrains", key="canary_g", name="Canary ground")
    save(table, "radiation_sources", key="canary_r", name="Canary core", after=1)
    save(table, "diseases", key="canary_d", name="Canary pox", symptoms="Canary spots")
    save(table, "night_events", key="canary_e", name="Canary night", aloud="Hm", notes="Unsaid")
    save(table, "items", key="canary_i", name="Axe", kind="melee", damage_types={"canary_t": 0})
    table.gm.does("add_leg", terrain="canary_g", km=5)
    assert "canary" not in (table.ilan.everything() + whole_copy(table.ilan)).lower()
    typed = {"item": table.id("Wrench"), "damage_type": "canary_t", "rank": 0}
    assert "no damage type" in table.ilan.is_refused("set_damage_type", **typed)

    table.gm.does("give_item", key="canary_i")
    table.gm.does("set_journey", shown=True)
    table.afflict("Noé", "canary_s")
    begin(table, "canary_e")
    assert {"type-canary_t", "status-canary_s", "event-canary_e"} <= topics(table.ilan)
    assert "Canary ground" in text(table.ilan, "survival")
    assert "Unsaid" not in whole_copy(table.ilan)
    table.ilan.does("set_damage_type", **typed)


def test_an_event_may_be_named_like_a_choice_of_the_night(table):
    save(table, "night_events", key="quiet", name="Quiet", aloud="Too quiet.")
    assert 'value="event:quiet"' in table.gm.get()
    called = table.gm.does("call_night", script="quiet")["seq"]
    assert "event" not in table.gm.section("camp")
    table.gm.does("undo", entry=called)
    begin(table, "event:quiet")
    assert table.ilan.section("camp")["event"]["aloud"] == "Too quiet."


def test_only_the_victim_reads_what_the_event_tells_them(table):
    save(table, "night_events", **HOWL, victim=["sleeper"], to_victim="It knows your name.")
    begin(table, "howl")
    table.gm.does("pick_victim", creature=table.id("Ilan"))
    assert "It is you. It knows your name." in table.ilan.get()
    assert "your name" not in table.maelle.everything()


def test_a_fact_that_is_a_milestone_suggests_its_branch(table):
    fact = {"effect": "fact", "key": "tamed", "text": "They fed it"}
    branch = {"day": 99, "milestone": "tamed", "milestone_text": "Tamed"}
    ways = [{"key": "feed", "name": "Feed it", "effects": [fact]}]
    save(
        table, "night_events", **HOWL, ways=ways, branch=branch | {"met": "Friend", "unmet": "Foe"}
    )
    begin(table, "howl")
    table.gm.does("offer_ways", offered=True)
    table.ilan.does("take_way", way="feed")
    assert [each["text"] for each in table.gm.section("story")["facts"]] == [
        "They fed it",
        "Friend",
    ]
    assert "Friend" not in table.ilan.everything()


def test_an_event_that_goes_before_its_reveal_leaves_a_quiet_night(table):
    save(table, "night_events", **HOWL)
    table.gm.does("call_night", script="howl")
    assert "It was in play" in remove(table, "night_events", "howl")["warnings"][0]
    assert "This event is not in the library any more." in table.gm.get()
    assert "not in the library" in table.gm.is_refused("reveal_event")
    assert "event" not in table.ilan.section("camp")
    table.gm.does("script_event")
    assert "event" not in table.gm.section("camp")


def test_an_event_may_lose_its_ways_and_steps_while_it_is_played(table):
    save(table, "creatures", key="wolf", name="Wolf", blindsight=True)
    hunt, ways = {"creature": "wolf", "steps": list("ABC")}, [{"key": "run", "name": "Run"}]
    save(table, "night_events", **HOWL, hunt=hunt, ways=ways)
    begin(table, "howl")
    table.gm.does("take_way", way="run", creature=table.id("Ilan"))
    table.gm.does("mark_noise", creature=table.id("Noé"), at_once=True, faces=[7, 5])
    assert table.hp("Noé") == 12 - 2  # It has no weapon, and so strikes barehanded.
    save(table, "night_events", **HOWL, hunt=hunt | {"steps": ["A"]})
    event = table.ilan.section("camp")["event"]
    assert (event["tries"], event["hunt"]["nearness"], event["hunt"]["is_here"]) == ([], 0, True)
    remove(table, "night_events", "howl")
    table.gm.does("close_event", retire=True)
    heard = {entry["text"] for entry in table.ilan.journal()[-2:]}
    assert heard == {"The night is calm again", "Wolf leaves the story"}


def test_a_removed_status_sleeps_until_the_removal_is_undone(table):
    save(table, "statuses", **SOAKED)
    asked = {"affliction": table.afflict("Ilan", "soaked"), "ability": "con"}
    table.gm.does("request_recovery", **asked)
    removal = remove(table, "statuses", "soaked")
    assert removal["warnings"] == ["It was in play, and no longer has any effect there: Ilan."]
    assert table.ilan.section("playing")["statuses"] == []
    assert table.ilan.section("prompts") == []
    table.gm.does("undo", entry=removal["seq"])
    table.ilan.does("answer_prompt", prompt=prompt(table.ilan), faces=[1, 1])
    assert [each["name"] for each in table.ilan.section("playing")["statuses"]] == ["Soaked"]


def test_the_journey_goes_on_without_its_terrain_its_disease_and_its_source(table):
    gm, who = table.gm, [table.id("Noé")]
    save(table, "terrains", key="salt", name="Salt")
    save(table, "diseases", key="pox", name="Pox", symptoms="Spots", incubation_hours=1)
    save(table, "radiation_sources", key="core", name="Core", after=1)
    gm.does("add_leg", terrain="salt", km=50)
    gm.does("risk_contagion", creatures=who, disease="pox", certain=True, daily=True)
    gm.does("irradiate", creatures=who, source="core")
    [infection] = gm.section("ailments")["infections"]
    for kind, key in (("terrains", "salt"), ("diseases", "pox"), ("radiation_sources", "core")):
        assert remove(table, kind, key)["warnings"]
    assert gm.section("journey")["legs"][-1]["terrain_name"] == "Unknown terrain"
    assert "not in the library" in gm.is_refused("hasten_disease", infection=infection["id"])
    gm.does("skip_time", amount=2, unit="hour")
    gm.does("end_exposure", exposures=gm.section("ailments")["exposures"])
    assert (table.hp("Noé"), gm.section("ailments")["doses"]) == (12, [])
