from tests.cast import soup


def test_the_event_reaches_players_only_when_revealed(table):
    table.gm.does("call_night", faces=[5, 3])
    assert table.gm.view["camp"]["event"]["name"] == "The anemone hive"
    assert table.maelle.heard == "Night 1 falls on the camp"
    table.gm.does("reveal_event")
    assert "A soft glow swells" in soup(table.maelle.get()).select_one("#night").text
    assert "Une lueur douce" in table.ilan.journal("fr")[-1]["text"]
    assert "sucker marks" in table.gm.get()
    assert "sucker marks" not in table.maelle.everything()


def test_players_cannot_tell_an_unrevealed_event_from_a_quiet_night(table):
    seen = []
    for faces in ([1], [6, 6]):
        before = table.ilan.view["seq"]
        night = table.gm.does("call_night", faces=faces)["seq"]
        seen.append((table.ilan.view["camp"], table.ilan.view["seq"] - before, night - before))
        table.gm.does("undo", entry=night)
    assert seen[0] == seen[1]


def test_each_character_rests_once(table):
    for name in ("Maëlle", "Ilan", "Sacha", "Noé"):
        table.gm.does("adjust_hp", creature=table.id(name), amount=2, way="lose")
    assert table.gm.is_refused("rest") == "It is not night."
    table.gm.does("call_night", script="quiet")
    table.gm.does("rest", denied=[table.id("Sacha")], faces=[2, 6, 3])
    assert [table.hp(name) for name in ("Maëlle", "Ilan", "Sacha", "Noé")] == [17, 15, 14, 12]
    assert "already rested" in table.gm.is_refused("rest")
    assert "already fallen" in table.gm.is_refused("call_night")
    table.gm.does("dawn")
    table.gm.does("call_night", script="quiet")
    assert table.ilan.view["camp"] == {"night": 2, "is_night": True, "rested": False}


def test_a_retired_event_is_not_drawn_and_met_is_another_fact(table):
    table.gm.does("retire_event", event="hermit_crabs", retired=True)
    assert table.gm.tries("call_night", faces=[5]).json()["needs"] == {"count": 1, "sides": 4}
    table.gm.does("call_night", faces=[5, 1])
    table.gm.does("reveal_event")
    marks = [(each["retired"], each["met"]) for each in table.gm.view["camp"]["table"]]
    assert marks == [(True, False), (False, True), (False, False)]


def test_no_order_of_undos_shows_an_unrevealed_event(table):
    first = table.gm.does("call_night", script="hermit_crabs")["seq"]
    table.gm.does("reveal_event")
    table.gm.does("rest")
    assert "The party rests" in table.gm.is_refused("undo", entry=first)
    table.gm.does("undo", entry=first, anyway=True)
    table.gm.does("call_night", script="echo_echo")
    assert table.ilan.view["camp"] == {"night": 1, "is_night": True, "rested": False}

    dawn = table.gm.does("dawn")["seq"]
    table.gm.does("call_night", script="anemone_hive")
    table.gm.does("reveal_event")
    assert "Night 2 falls" in table.gm.is_refused("undo", entry=dawn)
    table.gm.does("undo", entry=dawn, anyway=True)
    assert "echo" not in table.ilan.everything()
