"""window.dd2vtt is 6 cells by 4, split by a wall with an open portal in its second row."""

import base64
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps

from campaign.board.models import Door, Map, Token
from tests.board.maps import add_door, add_token, centre
from tests.board.seeing import names_on

FILE = Path(__file__).with_name("window.dd2vtt").read_bytes()
[MIGRATION] = Path("campaign/migrations").glob("*_find_windows_and_spots.py")
bring_forward = import_module(f"campaign.migrations.{MIGRATION.stem}").bring_forward


@pytest.fixture
def window(table):
    answer = table.gm.does("add_map", file=base64.b64encode(FILE).decode())
    assert "1 opening is taken for a window" in answer["warnings"][0]
    laid = Map.objects.get()
    add_token(table, laid, "Maëlle", centre(2, 1))
    add_token(table, laid, "Prowler 1", centre(5, 1))
    table.gm.does("show_map", map=str(laid.pk))
    return str(Door.objects.get().pk)


def gets_through(table):
    token = Token.objects.get(creature=table.id("Maëlle"))
    table.maelle.tries("move_token", token=str(token.pk), x=450, y=150)
    return Token.objects.get(pk=token.pk).x > 300


def test_a_player_sees_and_shoots_through_an_open_portal_but_does_not_walk_through(table, window):
    assert "Prowler 1" in names_on(table.maelle)
    shot = {"target": table.id("Prowler 1"), "weapon": table.id("Sling")}
    assert table.maelle.does("attack", **shot)["warnings"] == []
    assert not gets_through(table)
    assert table.maelle.is_refused("use_door", door=window, is_open=False) == "This is a window."


def test_one_tap_of_the_gms_makes_it_a_door_and_an_undo_a_window_again(table, window):
    made = table.gm.does("use_door", door=window, is_open=True)
    table.gm.does("undo", entry=made["seq"])
    assert not gets_through(table)
    table.gm.does("use_door", door=window, is_open=True)
    assert gets_through(table)


def test_a_window_has_no_lock_and_a_lock_makes_a_door(table, window):
    def traits():
        return Door.objects.values_list("window", "is_open", "locked").get()

    table.gm.does("edit_door", door=window, locked=True)
    assert traits() == (False, False, True)
    table.gm.does("edit_door", door=window, window=True)
    assert traits() == (True, True, False)
    table.gm.does("edit_door", door=window, window=False)
    assert traits() == (False, True, False)


def test_a_party_placed_by_a_window_does_not_spill_through_it(table, window):
    party = [table.id(name) for name in ("Ilan", "Noé", "Sacha")]
    table.gm.does("place_tokens", map=str(Map.objects.get().pk), creatures=party, x=250, y=150)
    assert all(each.x < 300 for each in Token.objects.filter(creature__in=party))


def test_of_the_open_doors_stored_before_only_those_that_nobody_opened_are_windows(table, window):
    Door.objects.update(window=False)
    laid = Map.objects.get()
    opened, _shut = (add_door(table, laid, (x, 300, x, 400)) for x in (100, 200))
    table.gm.does("use_door", door=str(opened.pk), is_open=True)
    bring_forward(apps)
    assert [str(each.pk) for each in Door.objects.filter(window=True)] == [window]
