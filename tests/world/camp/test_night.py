import pytest

from campaign.table import numbering
from tests.cast import game_state, soup
from tests.world.camp.nights import (
    CRABS,
    ECHO,
    HIVE,
    PARTY,
    begin,
    camp,
    event,
    leaves,
    said,
    stored,
    undone,
)
from tests.world.time.passing import stock, time

STEPS = {
    "apply_outcome": {"outcome": "gone"},
    "close_event": {},
    "dawn": {},
    "fight_hunter": {},
    "offer_ways": {"offered": True},
    "pick_victim": {},
    "rest": {},
    "reveal_event": {},
    "script_event": {"event": CRABS},
    "set_silence": {"silence": False},
}


def marks(table):
    return [(each["retired"], each["met"]) for each in camp(table.gm)["table"]]


def test_the_night_roll_and_its_draw(table):
    drawn = [CRABS, CRABS, HIVE, HIVE, ECHO, ECHO]
    rolls = [([face], "") for face in (1, 2, 3, 4)]
    rolls += [([5 + face % 2, face], key) for face, key in enumerate(drawn, 1)]
    table.gm.does("make_camp")
    for faces, key in rolls:
        with undone(table):
            table.gm.does("call_night", faces=faces)
            assert stored(table).event == key


def test_the_event_reaches_players_only_when_revealed(table):
    table.gm.does("call_night", faces=[5, 3])
    assert event(table.gm)["name"] == "The anemone hive"
    assert table.maelle.heard == "Night 1 falls on the camp"
    table.gm.does("reveal_event")
    assert "A soft glow swells" in soup(table.maelle.get()).select_one("#night").text
    assert "Une lueur douce" in table.ilan.journal("fr")[-1]["text"]
    assert "no event left" in table.gm.is_refused("reveal_event")


def test_players_cannot_tell_an_unrevealed_event_from_a_quiet_night(table, lots, later):
    def blocks(seq):
        return seq // numbering.BLOCK - start // numbering.BLOCK

    def seen():
        view = table.ilan.view
        cards = [(blocks(e["seq"]), e["text"]) for e in table.ilan.journal() if e["seq"] > start]
        return view | {"seq": blocks(view["seq"])}, cards

    lots.face, nights = 3, []
    table.gm.does("say", text="Dusk")
    for faces in ([1], [6, 1], [6, 3], [6, 6]):
        start = table.gm.last_seq
        night = table.gm.does("call_night", faces=faces)["seq"]
        at_night = seen()
        dawn = table.gm.does("dawn", with_rest=True)["seq"]
        nights.append((at_night, seen()))
        table.gm.does("undo", entry=dawn)
        table.gm.does("undo", entry=night)
    assert nights[1:] == nights[:1] * 3


@pytest.mark.parametrize(
    ("face", "moment"), [(1, (1, "21:40")), (2, (2, "01:00")), (3, (2, "04:20"))]
)
def test_the_clock_moves_to_the_events_watch_on_reveal(table, lots, face, moment):
    lots.face = face
    table.gm.does("call_night", script=CRABS)
    assert (time(table), event(table.gm)["watch"]) == ((1, "20:00"), face)
    with undone(table):
        table.gm.does("reveal_event")
        assert time(table) == moment


def test_an_event_never_falls_in_a_watch_that_is_over(table):
    table.gm.does("set_clock", day=2, time="02:00")
    begin(table, CRABS)
    assert (time(table), event(table.gm)["watch"]) == ((2, "02:00"), 2)


def test_a_retired_event_is_not_drawn_and_met_is_another_fact(table):
    table.gm.does("retire_event", event=CRABS, retired=True)
    assert table.gm.tries("call_night", faces=[5]).json()["needs"] == {"count": 1, "sides": 4}
    table.gm.does("call_night", faces=[5, 1])
    assert marks(table) == [(True, False), (False, False), (False, False)]
    table.gm.does("reveal_event")
    with undone(table):
        table.gm.does("close_event", retire=True)
        assert marks(table)[1] == (True, True)
    table.gm.does("close_event")
    table.gm.does("retire_event", event=CRABS, retired=False)
    assert marks(table) == [(False, False), (False, True), (False, False)]
    assert "table" not in camp(table.ilan)


def test_an_empty_table_is_a_quiet_night_but_an_event_can_still_be_forced(table):
    for key in (CRABS, HIVE, ECHO):
        table.gm.does("retire_event", event=key, retired=True)
    table.gm.does("call_night", faces=[6])
    assert event(table.gm) is None
    table.gm.does("script_event", event=HIVE)
    assert event(table.gm)["name"] == "The anemone hive"
    table.gm.does("script_event")
    assert event(table.gm) is None
    assert "anemone" not in said(table.ilan)


def test_a_second_event_starts_afresh_even_if_it_is_the_same(table):
    begin(table, CRABS, offered=True)
    table.maelle.does("take_way", way="sacrifice", item=table.id("Sling"))
    assert "Close the event" in table.gm.is_refused("script_event", event=CRABS)
    table.gm.does("close_event")
    assert event(table.ilan) is None
    table.gm.does("script_event", event=CRABS)
    assert event(table.ilan) is None
    table.gm.does("reveal_event")
    assert (event(table.ilan)["safe"], event(table.ilan)["tries"]) == (False, [])


def test_with_no_real_camp_there_is_no_roll(table):
    table.gm.does("edit_camp", proper=False)
    table.gm.does("call_night", faces=[])
    assert "With no real camp, there is no roll and no rest." in table.gm.heard
    table.gm.does("dawn")
    assert camp(table.gm)["proper"]


def test_an_event_that_dawn_overtakes_is_not_met_and_the_gm_is_told(table):
    table.gm.does("call_night", script=ECHO)
    table.gm.does("skip_time", amount=11, unit="hour")
    assert (time(table), marks(table)[2]) == ((2, "06:00"), (False, False))
    assert "never revealed, and is dropped: The echo-echo hunts" in said(table.gm)
    assert "echo" not in table.ilan.everything()


def test_taps_from_a_night_that_is_over_change_nothing(table):
    begin(table, ECHO, offered=True)
    assert "already fallen" in table.gm.is_refused("call_night")
    table.gm.does("dawn")
    before = game_state(table)
    for name, fields in (STEPS | {"mark_noise": {"creature": table.id("Ilan")}}).items():
        assert table.gm.is_refused(name, **fields) == "It is not night."
    assert table.ilan.is_refused("take_way", way="keep_still") == "It is not night."
    assert game_state(table) == before


def test_the_module_can_be_switched_off_in_the_middle_of_an_event(table):
    stock(table)
    begin(table, ECHO, offered=True)
    table.gm.does("set_options", night=False)
    assert camp(table.ilan) == camp(table.gm) == {"off": True}
    assert not soup(table.ilan.get()).select("#silence, #night, #ways")
    others = {"call_night": {}, "make_camp": {}, "retire_event": {"event": ECHO, "retired": True}}
    for name, fields in (STEPS | others).items():
        assert "switched off" in table.gm.is_refused(name, **fields)
    table.gm.does("set_options", night=True)
    assert event(table.ilan)["silence"]


def test_a_night_left_behind_by_the_clock_ends_without_costing_a_day(table):
    stock(table)
    table.gm.does("call_night", script="quiet")
    table.gm.does("set_options", night=False)
    table.gm.does("skip_time", amount=14, unit="hour")
    table.gm.does("set_options", night=True)
    table.gm.does("dawn")
    assert (time(table), camp(table.ilan)["pitched"]) == ((2, "10:00"), False)


@pytest.mark.parametrize(("key", "outcome"), [(CRABS, "rude_awakening"), (HIVE, "lost_hp")])
def test_a_night_with_nobody_in_it(table, key, outcome):
    for name, how in zip(PARTY, ("removed", "absent", "dead", "removed"), strict=True):
        leaves(table, name, how)
    begin(table, key, offered=True)
    assert table.gm.get(tab="camp")
    assert table.maelle.get()
    assert table.gm.is_refused("apply_outcome", outcome=outcome) == "Choose a character first."
    assert "Nobody is left to rest" in table.gm.is_refused("rest")
    table.gm.does("dawn", with_rest=True)
    assert time(table) == (2, "06:00")


def test_no_order_of_undos_shows_an_unrevealed_event(table):
    stock(table)
    first = table.gm.does("call_night", script=CRABS)["seq"]
    table.gm.does("reveal_event")
    table.gm.does("rest")
    table.gm.does("undo", entry=first)
    table.gm.does("call_night", script=ECHO)
    assert (camp(table.ilan)["night"], event(table.ilan)) == (1, None)

    dawn = table.gm.does("dawn")["seq"]
    begin(table, HIVE)
    table.gm.does("undo", entry=dawn)
    assert "echo" not in table.ilan.everything()
