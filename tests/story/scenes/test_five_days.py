"""The scenario, played by a GM who only follows the orange button, and by one who does not."""

import pytest

from campaign.models import Camp, Clock, Creature, Item, Journey
from rules.durations import DAY, HOUR, day_of
from tests.cast import game_state, sole, soup
from tests.combat.playing import gear, kinds, statuses, write

WHOLE_ROUTE = 132_000


def told(story):
    return set(story.campaign.entries.values_list("kind", flat=True))


def enemies(story):
    return [each["name"] for each in story.gm.section("enemies")]


def now(story):
    return sole(Clock, story).now


@pytest.mark.sweep
@pytest.mark.parametrize(("language", "core"), [("en", "2d10"), ("fr", "2d6"), ("fr", "d20")])
def test_five_days_touch_every_module(new_story, language, core):
    story = new_story(language)
    story.plays_on(core)
    story.plays_to_the_end()
    assert told(story) >= {
        *("fight_started", "attack", "loot_rolled", "duel", "march", "orientation", "survival"),
        *("meals", "light_set", "lights", "contagion", "exposure_ended", "camp_made"),
        *("night_event", "rest", "dawn", "branch"),
    }
    assert sole(Journey, story).position == WHOLE_ROUTE
    assert day_of(now(story)) in (5, 6)
    assert story.party.count() == 4
    assert story.gm.section("fight")["on"] is False
    last_read = story.campaign.entries.filter(kind="scene", public=True).latest("seq")
    assert last_read.facts["title"] == {"en": "High tide", "fr": "Marée haute"}
    assert 'id="story-over"' in story.gm.get()


@pytest.mark.slow
def test_it_goes_on_without_an_absent_a_dead_and_a_removed_character(story):
    story.gm.does("set_absent", creature=story.id("Ilan"), absent=True)
    story.gm.does("remove_creature", creature=story.id("Noé"))
    write(story, "Sacha", hp=0, dead=True)
    story.plays_to_the_end()
    assert sole(Journey, story).position == WHOLE_ROUTE
    assert (story.hp("Ilan"), story.creature("Ilan").hunger) == (15, 0)


def test_a_lost_party_still_reaches_the_ship(story):
    story.skips_to("The marsh")
    # Orientation on a double 1, then four survival tests on a double 10.
    story.taps("Walk all day", faces=[1, 1, *[10] * 8])
    journey = sole(Journey, story)
    assert (journey.position, journey.believed) == (9000, 18_000)
    assert story.urged == "finish"
    story.skips_to("The Halcyon")
    story.gm.does("set_stock", need="thirst", quantity=40)
    story.gm.does("set_stock", need="hunger", quantity=40)
    story.plays_the_scene()
    assert sole(Journey, story).position == WHOLE_ROUTE


def test_a_march_that_is_halted_is_urged_again(story):
    story.skips_to("The marsh")
    # A gram of plutonium burns after 15 minutes, which stops the clock.
    dose = {"source": "plutonium_swallowed", "amount": 15}
    story.gm.does("irradiate", creatures=[story.id("Maëlle")], **dose)
    story.taps("Walk all day")
    assert (now(story), story.urged) == (8.25 * HOUR, "Walk all day")
    story.taps("Walk all day")
    assert (now(story), story.urged) == (16 * HOUR, "finish")
    assert "already done" in story.gm.is_refused("play_cue", **story.fields("Walk all day"))


def test_the_next_morning_closes_a_night_left_open(story):
    story.skips_to("A voice at dusk")
    story.taps("Call the night: the anemone hive")
    story.gm.does("reveal_event")
    story.skips_to("The glass prairie")
    assert {"event_closed", "rest", "dawn"} <= set(kinds(story.taps("The rain sets in")))
    assert (now(story), sole(Camp, story).pitched) == (DAY + 6 * HOUR, False)


def test_a_night_played_in_the_camp_tab_is_not_urged_again(story):
    story.skips_to("A voice at dusk")
    story.gm.does("read_scene", scene=story.scene["id"])
    story.gm.does("call_night", script="quiet")
    assert story.urged == "Rest until dawn"
    story.gm.does("dawn", with_rest=True)
    assert story.urged == "finish"
    assert "behind you" in story.gm.is_refused("play_cue", **story.fields("Make camp"))


def test_an_ambush_started_in_the_combat_tab_is_not_urged_again(story):
    story.gm.does("read_scene", scene=story.scene["id"])
    story.gm.does("start_fight", encounter=story.gm.section("encounters")[0]["id"])
    assert story.urged == "They flee: search the nest"
    assert "fight_ended" in kinds(story.taps(story.urged))
    assert enemies(story) == ["Hollow"]


def test_the_hint_of_a_cue_follows_the_gm_to_its_tab(story):
    def guide():
        return soup(story.gm.get()).select_one("#guide").get_text()

    assert "Next turn" not in guide()
    story.taps("Start the ambush")
    assert "Next turn" in guide()


def test_leaving_the_sinkhole_by_any_way_brings_back_air_and_daylight(story):
    story.skips_to("The sinkhole")
    story.taps("Go down into the dark")
    story.taps("Who dives?", "Ilan")
    assert statuses(story, "Ilan") == ["airless"]
    story.skips_to("The hills listen")
    story.taps("Make camp")
    assert (statuses(story, "Ilan"), story.hp("Ilan")) == ([], 15)
    assert sole(Clock, story).light == ""


def test_creatures_enter_with_their_scene_and_an_undo_takes_them_away(story):
    story.skips_to("The spring")
    before = game_state(story)
    assert "Lantern eel" not in enemies(story)
    story.taps("The eel attacks")
    assert "Lantern eel" in [each["name"] for each in story.maelle.section("enemies")]
    undo = story.gm.section("undo")
    assert undo["title"] == "The eel attacks"
    story.gm.does("undo", entry=undo["seq"])
    assert game_state(story) == before


def test_creatures_yet_to_enter_follow_a_change_of_core(story):
    story.plays_on("d20")
    assert story.creature("Lantern eel").strength == 10 + 2 * 2


@pytest.mark.parametrize(
    ("night", "urged", "foe"),
    [
        ("On the ridge: the echo-echo", "Third force: Hollow", "Hollow"),
        ("By the sinkhole: a quiet night", "Third force: the echo-echo", "The tuning-fork spectre"),
    ],
)
def test_the_corridors_follow_the_third_night(story, night, urged, foe):
    story.skips_to("The hills listen")
    story.taps(night)
    story.keeps_watch()
    story.skips_to("The corridors")
    story.gm.does("read_scene", scene=story.scene["id"])
    assert story.urged == urged
    forces = [each["label"] for each in story.scene["cues"][:2] if each["ready"]]
    assert len(forces) == 2
    story.taps(urged)
    fighters = {each["name"] for each in story.gm.section("fight")["order"] if each["enemy"]}
    assert fighters == {"Sleepwalking cook", "Sleepwalking pilot", foe}
    for force in forces:
        assert "already done" in story.gm.is_refused("play_cue", **story.fields(force))


def test_the_optional_steps_play_too(story):
    story.skips_to("The marsh")
    assert "contagion" in kinds(story.taps("Who swims for the kit?", "Noé"))
    assert "Medical kit" in gear(story, "Noé")
    story.skips_to("The glass prairie")
    # 2d10 + power 1 − 10, on Ilan, who has no RES; then effect dice that fire nothing.
    story.taps("Who leads the way through the glass?", "Ilan", faces=[6, 7, 6, 6])
    assert story.hp("Ilan") == 15 - 4
    story.skips_to("The plain falls silent")
    story.taps("They sleep on the road: the crabs")
    assert sole(Camp, story).event == "hermit_crabs"
    story.skips_to("The salt")
    story.taps("The salt storm rises")
    story.taps("Hug the cliffs instead")
    assert sole(Journey, story).weather == "poor"
    assert sum(leg.metres for leg in story.legs) == WHOLE_ROUTE + 9000
    story.skips_to("The corridors")
    assert not story.cue("Someone pulls the alarm")["ready"]
    story.taps("Third force: the echo-echo")
    story.taps("Someone pulls the alarm")
    assert statuses(story, "The tuning-fork spectre") == ["deafened"]
    story.skips_to("Cryogenics")
    story.taps("Who goes for the crown?", "Noé")
    story.taps("Hollow fights")
    assert [e["name"] for e in story.gm.section("fight")["order"] if e["enemy"]] == ["Hollow"]
    story.skips_to("High tide")
    story.taps("Hollow fell")
    assert "died at his post" in story.gm.section("story")["facts"][-1]["text"]
    assert story.gm.section("fight")["on"] is False


def test_two_hours_by_the_reactor_bring_level_one(story):
    story.skips_to("The severed engine")
    story.taps("Who goes in for the cell?", "Ilan")
    # A burn of 3, then a Resistance test that keeps the nausea away.
    story.taps("Two hours later, the cell is free", faces=[3, 9, 9])
    ilan = story.creature("Ilan")
    assert (ilan.dose, ilan.scratches, story.creature("Noé").dose) == ("1", 3, "0")


def test_without_its_scenario_the_demo_has_only_the_ford(table):
    assert table.gm.section("scenes") is None
    assert table.gm.section("journey")["legs"] == []
    assert not Item.objects.filter(pile="bag").exists()
    assert Creature.objects.count() == 8
