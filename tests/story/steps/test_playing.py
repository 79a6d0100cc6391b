"""What steps do. The demo's tests play those of the road, the night and the map."""

from campaign.models import Clock, Item
from campaign.story.steps.conditions import holds
from rules.durations import HOUR
from tests.cast import game_state, sole
from tests.combat.playing import gear, kinds, prompts, statuses, write
from tests.library.drafts import save


def plays(table, step, *who, **more):
    return table.gm.does("play_step", step=step, creatures=[table.id(it) for it in who], **more)


def is_refused(table, step):
    return table.gm.is_refused("play_step", step=step)


def fighters(table):
    return sorted(each["name"] for each in table.gm.section("fight")["order"] if each["enemy"])


def test_a_chain_is_one_undo_and_a_refusal_leaves_nothing_of_it(table):
    before = game_state(table)
    assert "No clock named “Doom”" in is_refused(table, "/time 1 h; /advance Doom")
    assert "already done" in is_refused(table, "/end fight; /air everyone; /no map")
    assert game_state(table) == before
    plays(table, "/temps 1 h; /fait La cloche; /status Poisoned, everyone; /fight 4 prowlers")
    assert (sole(Clock, table).now, statuses(table, "Noé")) == (9 * HOUR, ["poisoned"])
    table.gm.does("undo", entry=table.gm.section("undo")["seq"])
    assert game_state(table) == before


def test_who_is_named_or_everyone_present_or_chosen(table):
    table.gm.does("set_absent", creature=table.id("Sacha"), absent=True)
    assert "Choose a character" in is_refused(table, "/fall 3 m")
    plays(table, "/fall 3 m, everyone", faces=[1, 2, 3])
    plays(table, "/fall 3 m", "Ilan", faces=[4])
    plays(table, "/heal 1d4+1, Noé", faces=[1])
    plays(table, "/damage 2d6, Maëlle", faces=[2, 3])
    assert [table.hp(name) for name in ("Maëlle", "Ilan", "Sacha", "Noé")] == [12, 9, 16, 11]
    assert "Mud lurker is not at the table" in is_refused(table, "/fall 3 m, mud lurker")


def test_a_step_asks_for_real_dice_and_its_roll_is_corrected(table):
    answer = table.gm.tries("play_step", step="/fall 3 m, Ilan", faces=[]).json()
    assert (answer["needs"], answer["asking"]) == ({"count": 1, "sides": 6}, "Ilan")
    entries = plays(table, "/fact The ledge; /fall 3 m, Ilan", faces=[6])["entries"]
    fall = next(entry["seq"] for entry in entries if entry["kind"] == "fall")
    table.gm.does("correct", entry=fall, dice=[2])
    assert (table.hp("Ilan"), len(table.gm.section("story")["facts"])) == (13, 1)


def test_healing_passes_over_the_dead_and_names_nobody_hidden(table):
    write(table, "Sacha", hp=0, dead=True)
    assert "is dead" in is_refused(table, "/heal 3, Sacha")
    answer = plays(table, "/heal 3, Sacha, Hollow, Ilan")
    assert (table.hp("Sacha"), len(answer["warnings"])) == (0, 1)
    assert ("Ilan" in table.ilan.heard, "Hollow" in table.ilan.heard) == (True, False)


def test_a_check_goes_to_the_phone_unless_it_is_secret(table):
    plays(table, "/save Dex DC 12, Ilan")
    assert len(prompts(table.ilan)) == 1
    heard = table.maelle.journal()
    assert "check" in kinds(plays(table, "/test Perception DD 12, Maëlle, secret"))
    assert table.maelle.journal() == heard


def test_a_fight_takes_those_at_the_table_then_the_library_then_the_cast(table):
    table.gm.does("add_person", name="Aldric", alias="The man in grey")
    plays(table, "/fight Prowler, 2 mud lurkers")
    assert fighters(table) == ["Mud lurker 1", "Mud lurker 2", "Prowler 1"]
    plays(table, "/fight Prowler, Aldric")
    assert fighters(table)[2:] == ["Prowler 1", "Prowler 2", "The man in grey"]
    assert "Aldric" not in table.ilan.everything()


def test_a_prepared_encounter_and_prepared_loot_go_by_their_names(table):
    plays(table, "/fight Ambush at the ford")
    assert len(fighters(table)) == 3
    plays(table, "/loot The prowlers’ nest")
    plays(table, "/butin Le coffre : 2 épées, Une lettre")
    nest, chest = table.ilan.section("loot")
    assert (table.gm.section("fight")["on"], len(nest["finds"]), len(chest["finds"])) == (
        False,
        3,
        2,
    )
    assert Item.objects.get(name="Sword", kind="melee").quantity == 2


def test_gifts_supplies_and_statuses(table):
    plays(table, "/give 2 swords, A letter; /supplies 6 water; /supplies -2 water", "Ilan")
    assert {"Sword", "A letter"} <= set(gear(table, "Ilan"))
    assert Item.objects.get(kind="water").quantity == 4
    plays(table, "/status Dazed, 2 rounds; /status Poisoned, 10 min", "Ilan")
    lasting = [(it.turns, it.seconds) for it in table.creature("Ilan").current_afflictions]
    assert lasting == [(2, 0), (0, 600)]
    plays(table, "/cure Dazed, everyone")
    assert statuses(table, "Ilan") == ["poisoned"]


def test_the_cast_the_clocks_and_a_timed_event(table):
    table.gm.does("add_person", name="Aldric", alias="The man in grey")
    plays(table, "/stage Aldric; /say Aldric: Go home.; /clock Doom, 4, open; /advance doom, 3")
    assert "Aldric" not in table.ilan.everything()
    assert "3 of 4" in table.ilan.heard
    plays(table, "/name Aldric; /side Aldric, ally; /event 10:00, The bell; /time 5 h")
    assert (table.creature("Aldric").side, sole(Clock, table).now) == ("ally", 10 * HOUR)


def test_a_condition_follows_facts_and_night_events(table):
    def holding(*conditions):
        with table.reading():
            return [holds(each) for each in conditions]

    bell, night = (
        ("/if the bell", "/sauf si La cloche", "/unless The bell"),
        "/si l’écho-écho traque",
    )
    assert holding(*bell, night, "") == [False, True, True, False, True]
    plays(table, "/fact The bell: it rang.; /night The echo-echo hunts")
    assert holding(*bell, night) == [True, True, False, False]
    table.gm.does("reveal_event")
    assert holding(f"{night}; /if The bell", f"{night}; /unless The bell") == [True, False]
    assert "already done" in is_refused(table, "/fact The bell: it rang.")


def test_players_get_a_table_s_results_and_not_its_name(table):
    rows = [{"text": "An oar %%cursed%%"}]
    save(table, "tables", key="lies", name="Canary lies", rows=rows)
    plays(table, "/table Canary lies, 2")
    assert table.ilan.heard.count("An oar") == 2
    table.gm.does("undo", entry=table.gm.section("undo")["seq"])
    assert [word for word in ("Canary", "cursed") if word in table.ilan.everything()] == []


def test_the_undo_button_offers_a_step_whose_action_is_quiet(table):
    plays(table, "/time 1 h")
    plays(table, "/weather poor weather")
    assert table.gm.section("undo")["title"] == "Change the weather: poor weather"


def test_an_encounter_and_loot_are_prepared_out_of_sight(table):
    plays(table, "/encounter Canary: mud lurker, mud lurker (hidden); /cache Canary box: Sword")
    assert "already done" in is_refused(table, "/encounter Canary: mud lurker")
    assert [it for it in ("Canary", "Mud lurker") if it in table.ilan.everything()] == []
    plays(table, "/fight Canary")
    hidden = [table.creature(name).hidden for name in fighters(table)]
    assert hidden == [False, True]
