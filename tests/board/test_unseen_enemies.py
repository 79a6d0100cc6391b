"""An enemy out of a player's sight is, to that player, like a hidden one."""

import pytest

from tests.board.maps import add_token, centre, change, lay_map, put, two_rooms
from tests.board.test_secrecy import Socket
from tests.combat import fights
from tests.world.time.passing import said

LURKER = "Prowler 3"


def enemies_of(person):
    return [each["name"] for each in person.section("enemies")]


def test_nothing_names_an_enemy_that_nobody_has_seen(table):
    rooms, gm, lurker = two_rooms(table), table.gm, table.id(LURKER)
    add_token(table, rooms.map, LURKER, centre(8, 4))
    gm.does("show_enemy", creature=lurker, hidden=False)
    fights.start(table, {LURKER: [10, 10]})
    for name in ("Ilan", "Prowler 1"):
        gm.does("attack", attacker=lurker, target=table.id(name), faces=[6, 7])
    for faces in ([6, 7], [1, 2]):
        gm.does("attack", attacker=table.id("Noé"), target=lurker, faces=faces)
    table.afflict(LURKER, "burning")
    table.afflict("Maëlle", "terrified", source=lurker)
    gm.does("request_roll", creatures=[lurker, table.id("Ilan")], test="agi")
    fights.go_to(table, LURKER)
    gm.does("leave_fight", creature=lurker)
    for person in (table.maelle, table.screen):
        received = person.everything()
        assert (LURKER in received, lurker in received) == (False, False)
    gm.does("end_fight")
    gm.does("leave_enemies")
    assert table.ilan.heard == "The party leaves behind: Prowler 2"
    assert LURKER in gm.heard


def test_an_unseen_enemy_is_revealed_hurt_and_hidden_without_a_frame(table):
    rooms, gm, lurker = two_rooms(table), table.gm, table.id(LURKER)
    add_token(table, rooms.map, LURKER, centre(8, 4))
    fights.start(table)
    sockets = [Socket(each) for each in (table.maelle, table.screen)]
    gm.does("show_enemy", creature=lurker, hidden=False)
    table.afflict(LURKER, "burning")
    gm.does("attack", attacker=lurker, target=table.id("Prowler 1"), faces=[6, 7])
    assert [each.frame() for each in sockets] == [None, None]
    gm.does("show_enemy", creature=lurker, hidden=True)
    assert [each.frame() for each in sockets] == [None, None]


def test_an_open_page_follows_an_enemy_into_sight_and_out(table):
    rooms = two_rooms(table)
    fights.start(table)
    sockets = [Socket(each) for each in (table.maelle, table.screen)]
    opened = table.maelle.does("use_door", door=str(rooms.door.pk), is_open=True)
    for socket in sockets:
        assert "Prowler 1" in socket.frame()["panels"]
        assert socket.cursor.digests == Socket(socket.person).cursor.digests
    table.gm.does("undo", entry=opened["seq"])
    for socket in sockets:
        assert "Prowler 1" not in socket.frame()["panels"]
        assert socket.cursor.digests == Socket(socket.person).cursor.digests


def test_with_their_own_sight_only_those_who_see_an_enemy_hear_of_it(table):
    rooms, prowler = two_rooms(table, shared_sight=False), table.id("Prowler 1")
    put(table, rooms.maelle, centre(8, 2))
    assert enemies_of(table.maelle) == ["Prowler 1", "Prowler 2"]
    assert enemies_of(table.ilan) == enemies_of(table.screen) == ["Prowler 2"]
    assert "Prowler 1" in said(table.maelle.does("attack", target=prowler, faces=[6, 7]))
    table.afflict("Prowler 1", "burning")
    assert "Prowler 1" in table.maelle.heard
    table.gm.does("attack", attacker=prowler, target=table.id("Ilan"), faces=[6, 7])
    assert table.ilan.journal()[-1]["kind"] == "attack"
    assert "Prowler 1" not in str(table.ilan.journal())


def test_a_player_still_commands_a_charmed_enemy_that_is_out_of_sight(table):
    rooms = two_rooms(table)
    table.afflict("Prowler 1", "charmed", source=table.id("Ilan"))
    assert ("Prowler 1" in enemies_of(table.ilan), enemies_of(table.maelle)) == (
        True,
        ["Prowler 2"],
    )
    fights.start(table)
    fights.next_turn(table)
    table.ilan.does("next_turn", moment=fights.fight(table.ilan)["moment"])
    assert fights.turn(table) == ("Maëlle", 1)
    change(table, rooms.map, fog="none")
    assert "Prowler 1" in enemies_of(table.maelle)


@pytest.mark.parametrize("way", ["hide_map", "remove_map", "show_map"])
def test_leaving_a_map_gives_away_nobody_that_it_kept_out_of_sight(table, way):
    rooms, gm = two_rooms(table), table.gm
    add_token(table, rooms.map, LURKER, centre(8, 4))
    gm.does("show_enemy", creature=table.id(LURKER), hidden=False)
    named = lay_map(table, shown=False) if way == "show_map" else rooms.map
    assert LURKER in gm.does(way, map=str(named.pk))["warnings"][0]
    assert LURKER not in table.maelle.everything() + table.screen.everything()
    if way != "remove_map":
        gm.does("show_map", map=str(rooms.map.pk))
        table.maelle.does("use_door", door=str(rooms.door.pk), is_open=True)
        assert "Prowler 1" in enemies_of(table.maelle)
