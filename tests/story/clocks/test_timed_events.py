"""The clock starts on day 1 at 08:00."""

import pytest

from campaign.story.clocks.when import read_when
from tests.cast import soup
from tests.combat import fights
from tests.story.clocks.examples import timed
from tests.world.camp import nights
from tests.world.journey.test_travel import add_leg, km
from tests.world.time.passing import go_on, never_hungry, said, seconds, skip, time

MINUTE, HOUR, DAY = 60, 3600, 86400
NOW = DAY + 19 * HOUR + 40 * MINUTE  # Day 2, 19:40.
READINGS = {
    DAY + 22 * HOUR: ["22:00", "22 h", "22h00", "10 pm", "à 22 heures", "Jour 2, 22 h 00"],
    2 * DAY + 2 * HOUR + 30 * MINUTE: ["2h30", "02:30", "2:30am", "demain à 2 h 30"],
    2 * DAY: ["minuit", "12 am", "day 3 00:00"],
    4 * DAY + 6 * HOUR: ["day 5", "jour 5 à l’aube", "Day 5 · 06:00"],
    NOW: ["19:40"],
    NOW + 90 * MINUTE: ["+1h30", "90 min", "dans 1 h 30", "in 1 hour 30 minutes"],
    NOW + 2 * DAY: ["2 days", "+2j", "dans 48 h"],
    None: ["", "soon", "25 h", "22h75", "13 pm", "day 0 10:00", "+0h", "+5", "1" * 5000],
}


@pytest.fixture
def easy(table):
    never_hungry(table, survival=False)
    return table


def times_it_happened(table):
    return [it["text"] for it in table.gm.journal() if it["kind"] == "timed_event"]


def test_times_are_read_as_people_type_them():
    for moment, texts in READINGS.items():
        read = {text: (when := read_when(text)) and when.after(NOW) for text in texts}
        assert read == dict.fromkeys(texts, moment)


def test_it_stops_a_skip_at_its_minute_once_and_players_are_not_told_why(easy):
    timed(easy, "10:17", "Aldric leaves")
    assert soup(easy.gm.get()).select_one("#next-event").text == "10:17: Aldric leaves"
    stop = skip(easy, 5)["seq"]
    assert time(easy) == (1, "10:17")
    assert easy.ilan.heard == "2 h 17 min later: Day 1 · 10:17"
    assert "Aldric" not in easy.ilan.everything() + easy.screen.everything()
    easy.gm.does("undo", entry=stop)
    assert [it["happened"] for it in easy.gm.section("timed_events")] == [False]
    skip(easy, 5)
    assert [it["is_now"] for it in easy.gm.section("timed_events")] == [True]
    assert "Aldric" not in said(go_on(easy))
    assert time(easy) == (1, "13:00")
    skip(easy, 1, "day")
    assert time(easy) == (2, "13:00")


@pytest.mark.parametrize("skips", [1, 10])
def test_ten_short_skips_equal_a_long_one(easy, skips):
    for when in ("09:00", "09:00", "12:34", "18:00"):
        timed(easy, when, f"Bell {len(easy.gm.section('timed_events'))}")
    for _skip in range(skips):
        skip(easy, 10 // skips)
        while easy.gm.section("clock")["left"]:
            go_on(easy)
    assert time(easy) == (1, "18:00")
    assert times_it_happened(easy) == [
        f"It is time: Bell {number} · Day 1 · {when}"
        for number, when in enumerate(("09:00", "09:00", "12:34", "18:00"))
    ]


def test_it_stops_a_march_where_the_party_has_got_to(easy):
    add_leg(easy, 500)
    timed(easy, "10:00")
    easy.gm.does("travel_far", days=3)
    assert (time(easy), km(easy)) == ((1, "10:00"), (2 * 4.5, 2 * 4.5))
    easy.gm.does("travel")
    assert (time(easy), km(easy)) == ((1, "16:00"), (36, 36))


@pytest.mark.parametrize(("action", "fields"), [("dawn", {"with_rest": True}), ("rest", {})])
def test_it_cuts_the_night_short_and_the_rest_comes_only_after_it(easy, action, fields):
    nights.hurt(easy, 10, "Maëlle", "Ilan")
    timed(easy, "23:30")
    easy.gm.does("call_night", script="quiet")
    easy.gm.does(action, denied=easy.id("Ilan"), **fields)
    assert (time(easy), easy.hp("Maëlle")) == ((1, "23:30"), 8)
    go_on(easy)
    assert (time(easy), easy.hp("Maëlle") > 8, easy.hp("Ilan")) == ((2, "06:00"), True, 5)


def test_it_comes_before_a_later_event_of_the_night(easy):
    easy.gm.does("call_night", script=nights.CRABS)
    timed(easy, "20:05")
    type(camp := nights.stored(easy)).objects.filter(pk=camp.pk).update(event_watch=3)
    easy.gm.does("reveal_event")
    assert (time(easy), nights.event(easy.ilan)) == ((1, "20:05"), None)
    easy.gm.does("reveal_event")
    assert nights.event(easy.ilan)


def test_it_happens_in_a_fight_which_goes_on(easy):
    timed(easy, "08:00")
    fights.start(easy)
    fights.following(easy, 6)
    assert (len(times_it_happened(easy)), seconds(easy), fights.turn(easy)) == (1, 6, ("Ilan", 2))


def test_it_is_moved_removed_or_overdue(easy):
    moved, removed = timed(easy, "09:00", "Moved"), timed(easy, "09:30", "Removed")
    assert "already passed" in easy.gm.is_refused(
        "edit_timed_event", event=moved, when="day 1 7:00"
    )
    assert "or a delay" in easy.gm.is_refused("edit_timed_event", event=moved, when="later")
    easy.gm.does("edit_timed_event", event=moved, when="+3h")
    easy.gm.does("remove_timed_event", event=removed)
    skip(easy, 2)
    assert time(easy) == (1, "10:00")
    easy.gm.does("set_clock", day=1, time="15:00")
    skip(easy, 2)
    assert times_it_happened(easy) == ["It is time: Moved · Day 1 · 15:00"]
