import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.table.past.rewrites import Preview, lose


def test_an_earlier_loss_is_undone_and_a_later_one_stands(table):
    first = lose(table, 7)
    lose(table, 4)
    table.gm.does("undo", entry=first)
    assert table.hp("Maëlle") == 14
    assert table.ilan.heard == "Undone: The GM adjusts the HP of Maëlle · Maëlle: 7 → 14 HP"
    assert table.ilan.journal()[-1]["undoes"] == first
    assert [entry["undone"] for entry in table.ilan.journal()[-3:]] == [True, False, False]


def test_a_second_undo_of_the_same_entry_does_nothing(table):
    lose(table, 4)
    entry = lose(table, 7)
    table.gm.does("undo", entry=entry)
    assert table.gm.tries("undo", entry=entry).status_code == 409
    assert table.hp("Maëlle") == 14


def test_a_field_that_was_set_again_since_keeps_that_value(table):
    ilan = table.id("Ilan")
    first = table.gm.does("edit_sheet", creature=ilan, strength=2, speed=3)["seq"]
    table.ilan.does("edit_sheet", creature=ilan, strength=4)
    table.gm.does("undo", entry=first)
    assert (table.creature("Ilan").strength, table.creature("Ilan").speed) == (4, 9)


def test_an_enemy_that_was_hidden_again_since_stays_hidden(table):
    prowler = table.id("Prowler 1")
    first, *_ = [
        table.gm.does("show_enemy", creature=prowler, hidden=h) for h in (True, False, True)
    ]
    table.gm.does("undo", entry=first["seq"])
    assert table.creature("Prowler 1").hidden


def test_undoing_a_creation_warns_of_the_work_put_into_it(table):
    made = table.ilan.does("make_character", name="Zed")["seq"]
    table.ilan.does("add_item", creature=table.id("Zed"), name="Rope")
    assert "Sheet of Zed" in Preview(table, "undo", entry=made).failures[0]


def test_healing_that_followed_an_undone_loss_stops_at_the_maximum(table):
    loss = lose(table, 7)
    table.gm.does("adjust_hp", creature=table.id("Maëlle"), amount=5, way="gain")
    table.gm.does("undo", entry=loss)
    assert table.hp("Maëlle") == 18


def test_one_tap_undo_passes_over_a_players_chatter(table):
    entry = lose(table, 7)
    table.ilan.does("say", text="Wrong target!")
    assert table.gm.section("undo")["seq"] == entry


def test_a_change_to_a_column_that_is_gone_is_refused(table):
    entry = table.campaign.entries.get(seq=lose(table, 7))
    entry.changes[0]["fields"] = {"luck": [1, 2]}
    entry.save()
    assert "earlier version" in table.gm.is_refused("undo", entry=entry.seq)


def test_an_undo_can_be_undone_and_done_again(table):
    entry = lose(table, 7)
    table.gm.does("undo", entry=table.gm.does("undo", entry=entry)["seq"])
    assert table.hp("Maëlle") == 11
    assert table.ilan.heard.startswith("Restored: ")
    assert table.gm.section("undo")["seq"] == entry
    table.gm.does("undo", entry=entry)
    assert table.hp("Maëlle") == 18


def test_an_undo_line_has_its_targets_audience(table):
    seen = table.ilan.last_seq
    table.gm.does("undo", entry=table.maelle.does("roll", expression="d6", audience="gm")["seq"])
    assert table.maelle.heard == "Undone: Maëlle rolls 1d6"
    assert table.ilan.last_seq == seen


def test_words_taken_back_leave_the_players_history(table):
    table.gm.does("undo", entry=table.gm.does("say", text="Noé is the traitor")["seq"])
    table.afflict("Noé", "charmed", cause="The traitor")
    table.gm.does("undo", entry=table.gm.last_seq)
    assert "traitor" not in table.ilan.everything()
    assert table.ilan.finds("traitor") == []
    assert len(table.gm.finds("traitor")) == 2


def test_game_rows_cannot_be_saved_outside_an_action(table):
    with pytest.raises(TypeError, match=r"Play\.change"):
        table.creature("Ilan").save()


NAMES = st.sampled_from(["Maëlle", "Ilan", "Prowler 1", "Prowler 3"])
FACE = st.integers(1, 10)


@settings(
    max_examples=8,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(st.lists(st.tuples(NAMES, NAMES, FACE, FACE), min_size=4, max_size=10))
def test_one_tap_undo_unwinds_any_fight(table, blows):
    start = table.gm.section("sheets")
    for attacker, target, *faces in blows:
        table.gm.tries("attack", attacker=table.id(attacker), target=table.id(target), faces=faces)
    while latest := table.gm.section("undo"):
        table.gm.does("undo", entry=latest["seq"])
    assert table.gm.section("sheets") == start
