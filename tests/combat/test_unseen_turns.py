"""Players are shown the same turns, whether or not an enemy that they do not see is fighting."""

import pytest

from combat.fights.models import Fight
from tests.board.maps import add_token, centre, two_rooms
from tests.board.test_secrecy import Socket
from tests.combat import fights
from tests.combat.fights import ORDER, fight, texts, turn

LURKER = "Prowler 3"
# Its initiative dice, and where they put it among the six others.
PLACES = {0: [10, 10], 1: [9, 8], 2: [7, 7], 3: [6, 6], 6: [1, 1]}


def ambush(table, place):
    faces = fights.faces_of(fights.FACES | {LURKER: PLACES[place]})
    table.gm.does("start_fight", encounter=table.gm.section("encounters")[0]["id"], faces=faces)


def shown(person):
    seen = fight(person)
    return seen["round"], seen["active_name"], seen["next_name"]


def lines(person):
    return [text for text in texts({"entries": person.journal()}) if text.startswith("Round")]


def ends(person, action="next_turn"):
    return person.does(action, moment=fight(person)["moment"])


@pytest.mark.sweep
@pytest.mark.parametrize("place", PLACES)
def test_a_round_reads_the_same_wherever_a_hidden_enemy_plays(table, place):
    ambush(table, place)
    players, played, seen = {"Ilan": table.ilan, "Maëlle": table.maelle}, [], []
    for _turn in range(7 if place else 8):
        played.append(turn(table)[0])
        seen.append(shown(table.ilan))
        ends(players.get(played[-1], table.gm))
        assert shown(table.screen) == shown(table.ilan)
    seen.append(shown(table.ilan))
    assert played[:7] == [*ORDER[:place], LURKER, *ORDER[place:]]
    turns = [*((1, name) for name in ORDER), (2, "Ilan")]
    following = [*ORDER[1:], *ORDER[:2]]
    assert list(dict.fromkeys(seen)) == [
        (*it, then) for it, then in zip(turns, following, strict=True)
    ]
    assert lines(table.ilan) == [f"Round {number} · {name}’s turn" for number, name in turns]


@pytest.mark.parametrize(("place", "silent_pass"), [(1, LURKER), (2, "Prowler 1")])
def test_one_of_the_two_passes_around_a_hidden_turn_sends_nothing(table, place, silent_pass):
    ambush(table, place)
    fights.go_to(table, silent_pass)
    sockets = [Socket(each) for each in (table.ilan, table.maelle, table.screen)]
    fights.next_turn(table)
    assert [each.frame() for each in sockets] == [None] * 3


def test_a_player_keeps_the_turn_that_they_were_shown_ahead(table):
    ambush(table, 0)
    moment, socket = fight(table.ilan)["moment"], Socket(table.ilan)
    assert "players are already shown: Round 1 · Ilan’s turn" in table.gm.heard
    fights.next_turn(table)
    assert socket.frame() is None
    assert texts(table.ilan.does("next_turn", moment=moment)) == ["Round 1 · Prowler 1’s turn"]


@pytest.mark.parametrize(("place", "number"), [(0, 1), (6, 2)])
def test_a_player_who_is_quicker_than_the_gm_costs_nobody_a_turn(table, place, number):
    ambush(table, place)
    if place:
        fights.go_to(table, "Sacha")
        table.gm.does("reseat", creature=table.id("Sacha"), player=table.maelle.id)
        ends(table.maelle)
    table.afflict("Ilan", "burning")
    table.ilan.does("attack", target=table.id("Prowler 1"), weapon="ranged", faces=[1, 2])
    hp, moment = table.hp("Ilan"), fight(table.ilan)["moment"]
    assert texts(ends(table.ilan))[-1] == f"Round {number} · Prowler 1’s turn"
    assert (turn(table), table.hp("Ilan")) == ((LURKER, 1), hp - 1)
    assert "already over" in table.ilan.is_refused("next_turn", moment=moment)
    assert "not Ilan’s turn" in table.ilan.is_refused("attack", target=table.id("Prowler 1"))
    assert (fights.following(table, 2), turn(table)[1]) == (ORDER[1:3], number)
    assert lines(table.ilan).count(f"Round {number} · Prowler 1’s turn") == 1


def test_a_player_delays_or_flees_while_a_hidden_enemy_plays(table):
    ambush(table, 0)
    assert texts(ends(table.ilan, "delay_turn"))[-1] == "Round 1 · Prowler 1’s turn"
    assert fights.following(table, 2) == ["Prowler 1", "Ilan"]
    table.gm.does("reorder_fight", creature=table.id("Maëlle"), before=table.id("Prowler 1"))
    table.gm.does("leave_fight", creature=table.id("Ilan"))
    fights.go_to(table, LURKER)
    fights.next_turn(table)
    fights.go_to(table, "Sacha")
    table.gm.does("reseat", creature=table.id("Sacha"), player=table.ilan.id)
    ends(table.ilan)
    fled = table.maelle.does("leave_fight", creature=table.id("Maëlle"))
    assert texts(fled) == ["Maëlle leaves the fight", "Round 3 · Prowler 1’s turn"]
    assert (turn(table), fights.following(table, 1)) == ((LURKER, 3), ["Prowler 1"])


def test_a_fight_stored_with_no_announced_turn_shows_the_next_one(table):
    ambush(table, 2)
    fights.go_to(table, LURKER)
    assert Fight.objects.filter(campaign=table.campaign).update(announced={})
    assert shown(table.ilan) == (1, "Maëlle", "Prowler 2")
    assert texts(ends(table.maelle)) == ["Round 1 · Prowler 2’s turn"]


def test_an_enemy_has_a_turn_on_the_phones_only_while_they_see_it(table):
    rooms = two_rooms(table)
    add_token(table, rooms.map, "Prowler 2", centre(0, 0))
    fights.start(table)
    ends(table.ilan)
    assert (turn(table)[0], shown(table.ilan)) == ("Prowler 1", (1, "Maëlle", "Prowler 2"))
    assert fights.order(table.ilan) == [name for name in ORDER if name != "Prowler 1"]
    table.gm.does("use_door", door=str(rooms.door.pk), is_open=True)
    assert (shown(table.ilan), fights.order(table.ilan)) == ((1, "Prowler 1", "Maëlle"), ORDER)
