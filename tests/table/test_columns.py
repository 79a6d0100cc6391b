"""After an action, a socket reads again what it touched, and no more."""

import pytest

from campaign.models import Creature
from campaign.table import auth, broadcast, columns, progress
from campaign.table.frames import Cursor, next_frame
from campaign.table.sharing import shared
from campaign.table.view import View


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """So that a slow machine does not make a hint old."""
    monkeypatch.setattr(progress, "FRESH_SECONDS", 600)


def test_a_reading_ends_only_with_a_column_that_it_read(table):
    readings, ilan = [], table.id("Ilan")

    @shared()
    def hit_points(campaign):
        readings.append(Creature.objects.values_list("hp", flat=True).get(pk=ilan))

    for name, fields in (
        ("say", {"text": "Hush"}),
        ("edit_sheet", {"creature": ilan, "notes": "Tired"}),
        ("adjust_hp", {"creature": ilan, "amount": 4, "way": "lose"}),
        ("roll", {"expression": "d6"}),
    ):
        table.gm.does(name, **fields)
        hit_points(table.gm.seat_now().campaign)
    assert readings == [15, 11]


def test_a_roll_costs_the_players_sockets_one_query_in_all(table, django_assert_num_queries):
    seats = [auth.seat_of_token(person.token) for person in (table.maelle, table.ilan)]
    cursors = [Cursor.of(View(seat)) for seat in seats]
    assert list(map(next_frame, seats, cursors)) == [None, None]
    table.ilan.does("roll", expression="d6")
    reached = progress.of(table.gm.seat_now().campaign)
    seats = [progress.applied(reached, seat) for seat in seats]
    with django_assert_num_queries(1):
        frames = list(map(next_frame, seats, cursors))
    assert [len(frame["cards"]) for frame in frames] == [1, 1]


@pytest.mark.parametrize(
    "happening",
    [
        lambda table: table.gm.does("remove_player", player=table.ilan.id),
        lambda table: table.gm.does("rename_campaign", name="Other shores"),
        lambda table: broadcast.announce_change(table.campaign.pk),  # As a new token does.
    ],
)
def test_a_seat_is_found_again_even_if_the_hint_that_concerned_it_was_lost(table, happening):
    seat = auth.seat_of_token(table.ilan.token)
    happening(table)
    table.gm.does("say", text="Later")
    assert progress.applied(progress.of(table.gm.seat_now().campaign), seat) is None


def test_a_hint_that_has_waited_vouches_for_nobody(table):
    seat = auth.seat_of_token(table.ilan.token)
    table.gm.does("say", text="Earlier")
    reached = progress.of(table.gm.seat_now().campaign)
    assert progress.applied(reached | {"at": reached["at"] - 601}, seat) is None


def test_an_action_reads_a_creatures_rows_again_after_any_write(table, django_assert_num_queries):
    ilan = table.creature("Ilan")
    with columns.noting_writes():
        with django_assert_num_queries(1):
            assert ilan.gear == ilan.gear != []
        ilan.items.update(archived=True)
        assert ilan.gear == []
