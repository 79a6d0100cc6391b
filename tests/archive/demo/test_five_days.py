"""The demo, played from its first line to its last, and out of order."""

import pytest

from campaign.models import Camp, Clock, Creature, Item, Journey, Leg, Map, Walls
from rules.durations import DAY, HOUR, day_of
from tests.archive.demo.playing import Story
from tests.cast import game_state, sole
from tests.combat.playing import gear, kinds, statuses, write

WHOLE_ROUTE = 132_000


def told(story):
    return set(story.campaign.entries.values_list("kind", flat=True))


def fighters(story):
    return {each["name"] for each in story.gm.section("fight")["order"] if each["enemy"]}


def now(story):
    return sole(Clock, story).now


@pytest.mark.sweep
@pytest.mark.parametrize(("language", "core"), [("en", "2d10"), ("fr", "2d6"), ("fr", "d20")])
def test_five_days_touch_every_module(db, language, core):
    story = Story(language)
    story.plays_on(core)
    story.plays_to_the_end()
    assert told(story) >= {
        *("fight_started", "loot_opened", "duel", "march", "orientation", "survival", "check"),
        *("meals", "light_set", "lights", "contagion", "exposure_ended", "camp_made", "effect"),
        *("night_event", "rest", "dawn", "branch", "map_shown", "on_stage", "clock_moved"),
    }
    assert sole(Journey, story).position == WHOLE_ROUTE
    assert day_of(now(story)) in (5, 6)
    assert story.party.count() == 4
    assert story.gm.section("fight")["on"] is False
    last_words = {"en": "Every hand goes up.", "fr": "Toutes les mains se lèvent."}[language]
    assert last_words in story.maelle.everything()


@pytest.mark.slow
def test_it_goes_on_without_an_absent_a_dead_and_a_removed_character(story):
    story.gm.does("set_absent", creature=story.id("Ilan"), absent=True)
    story.gm.does("remove_creature", creature=story.id("Noé"))
    write(story, "Sacha", hp=0, dead=True)
    story.plays_to_the_end()
    assert sole(Journey, story).position == WHOLE_ROUTE
    assert (story.hp("Ilan"), story.creature("Ilan").hunger) == (15, 0)


def test_it_starts_packed_with_a_map_and_a_cast_and_one_line_in_the_journal(story):
    bag = Item.objects.filter(pile="bag").values_list("kind", "quantity")
    stocks = {"food": 14, "water": 10, "partial_gear": 1, "light": 4, "kit": 4, "other": 1}
    assert dict(bag) == stocks
    assert sum(leg.metres for leg in Leg.objects.all()) == WHOLE_ROUTE
    assert Leg.objects.last().milestone == "ship_reached"
    assert (Map.objects.get().name, Walls.objects.exists()) == ("The ford", True)
    people = Creature.objects.filter(bond="neutral", hidden=True).values_list("name", flat=True)
    assert list(people) == ["The voice on the radio", "The cook"]
    assert story.campaign.entries.order_by("seq")[0].kind == "demo_opening"


def test_the_ambush_takes_those_who_wait_at_the_ford_and_they_leave_with_it(story):
    story.taps("The ford", "The prowlers attack")
    assert fighters(story) == {"Prowler 1", "Prowler 2", "Prowler 3"}
    assert len(story.maelle.section("enemies")) == 2
    assert "fight_ended" in kinds(story.taps("The ford", "They flee"))
    assert [each["name"] for each in story.gm.section("enemies")] == ["Hollow"]
    assert (story.gm.section("encounters"), len(story.gm.section("loot"))) == ([], 1)


def test_a_march_that_is_halted_goes_on_at_the_next_tap(story):
    # A gram of plutonium burns after 15 minutes, which stops the clock.
    dose = {"source": "plutonium_swallowed", "amount": 15}
    story.gm.does("irradiate", creatures=[story.id("Maëlle")], **dose)
    story.taps("The marsh", "walk all day")
    assert now(story) == 8.25 * HOUR
    story.taps("The marsh", "walk all day")
    assert now(story) == 16 * HOUR


def test_the_next_morning_closes_a_night_left_open(story):
    story.taps("A voice at dusk", "a glow lures")
    story.gm.does("reveal_event")
    morning = story.taps("The glass prairie", "The rain sets in")
    assert {"event_closed", "rest", "dawn"} <= set(kinds(morning))
    assert (now(story), sole(Camp, story).pitched) == (DAY + 6 * HOUR, False)


def test_leaving_the_sinkhole_by_any_way_brings_back_air_and_daylight(story):
    story.taps("The sinkhole", "Down in the dark")
    story.taps("The sinkhole", "dive", "Ilan")
    assert statuses(story, "Ilan") == ["airless"]
    story.taps("The hills listen", "Make camp")
    assert (statuses(story, "Ilan"), story.hp("Ilan")) == ([], 15)
    assert sole(Clock, story).light == ""


def test_a_foe_exists_only_from_its_fight_on(story):
    before = game_state(story)
    story.taps("The spring", "lantern eel")
    assert fighters(story) == {"Lantern eel"}
    story.gm.does("undo", entry=story.gm.section("undo")["seq"])
    assert game_state(story) == before


@pytest.mark.parametrize(
    ("night", "applies", "force", "foe"),
    [
        ("the echo-echo hunts", "They have met", "Hollow, unseen", "Hollow"),
        ("a quiet night", "They never met", "the echo-echo", "The echo-echo"),
    ],
)
def test_the_corridors_follow_the_third_night(story, night, applies, force, foe):
    story.taps("The hills listen", night)
    story.gm.tries("reveal_event")
    [passage] = story.applying("The corridors")
    assert passage.startswith(applies)
    story.taps("The corridors", "sleepwalkers")
    story.taps("The corridors", force)
    assert fighters(story) == {"Sleepwalker 1", "Sleepwalker 2", foe}
    assert story.creature(foe).hidden == (foe == "Hollow")


def test_the_choices_on_the_way(story):
    assert "contagion" in kinds(story.taps("The marsh", "swim for it", "Noé"))
    assert "Medical kit" in gear(story, "Noé")
    story.taps("The salt", "in the lee of the cliffs")
    assert sole(Journey, story).weather == "poor"
    assert sum(leg.metres for leg in Leg.objects.all()) == WHOLE_ROUTE + 9000
    story.taps("The severed engine", "goes in", "Ilan")
    assert story.applying("The Halcyon") == []
    # A burn of 3, then a Resistance test that keeps the nausea away.
    story.taps("The severed engine", "Two hours later", faces=[3, 9, 9])
    ilan = story.creature("Ilan")
    assert (ilan.dose, ilan.scratches, story.creature("Noé").dose) == ("1", 3, "0")
    assert story.applying("The Halcyon") == ["They carry the power cell, which buys two days."]


def test_without_its_scenario_the_demo_has_only_the_ford(table):
    assert table.gm.section("journey")["legs"] == []
    assert not Item.objects.filter(pile="bag").exists()
    assert Creature.objects.count() == 8
