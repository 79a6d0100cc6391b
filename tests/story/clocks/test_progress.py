from tests.story.clocks.examples import clock


def counts(person):
    return [(each["name"], each["count"]) for each in person.section("progress_clocks")]


def test_a_clock_fills_says_so_and_is_set_back(table):
    flood = clock(table, "The flood", size=4, shown=True)
    assert "empty" in table.gm.is_refused("advance_clock", clock=flood, by=-1)
    table.gm.does("advance_clock", clock=flood)
    assert table.ilan.heard == "The flood · 1 of 4"
    table.gm.does("advance_clock", clock=flood, by=5)
    assert counts(table.ilan) == counts(table.screen) == [("The flood", "4 of 4: full")]
    assert "full" in table.gm.is_refused("advance_clock", clock=flood)
    table.gm.does("advance_clock", clock=flood, by=-1)
    assert counts(table.ilan) == [("The flood", "3 of 4")]
    table.gm.does("edit_clock", clock=flood, size=2)
    assert counts(table.ilan) == [("The flood", "2 of 2: full")]
    assert "already a clock" in table.gm.is_refused("add_clock", name="the FLOOD")
    table.gm.does("remove_clock", clock=flood)
    assert counts(table.gm) == []


def test_players_hear_of_a_clock_only_while_it_is_open(table):
    last = table.ilan.last_seq
    ritual = clock(table, "The ritual")
    table.gm.does("advance_clock", clock=ritual, by=2)
    assert (table.ilan.last_seq, counts(table.ilan)) == (last, [])
    opened = table.gm.does("show_clock", clock=ritual, shown=True)["seq"]
    assert counts(table.ilan) == [("The ritual", "2 of 6")]
    table.gm.does("undo", entry=opened)
    assert "The ritual" not in table.ilan.everything() + table.screen.everything()
