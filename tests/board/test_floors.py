"""Stairs between maps, and a party that is split between them."""

import base64

from campaign.models import Bookmark
from campaign.table.signals import passed_on
from tests.board.floors import FOOT, map_seen_by, split, two_floors
from tests.board.maps import add_token, centre, change, put
from tests.board.seeing import has, names_on
from tests.board.test_secrecy import Socket
from tests.cast import picture
from tests.combat import fights


def enemies_of(person):
    return {each["name"] for each in person.view["enemies"]}


def test_each_player_gets_their_own_floor_and_nothing_of_the_other(table):
    floors, gm = two_floors(table), table.gm
    upstairs, cellar = str(floors.rooms.map.pk), str(floors.cellar.pk)
    gm.does("set_map_picture", map=cellar, file=base64.b64encode(picture((60, 40))).decode())
    floors.cellar.refresh_from_db()
    gm.does("use_door", door=str(floors.rooms.door.pk), is_open=True)
    put(table, floors.rooms.ilan, centre(2, 2))
    add_token(table, floors.cellar, "Ilan", centre(5, 3))  # Only set in advance.
    assert enemies_of(table.maelle) == {"Prowler 1"}
    table.maelle.does("take_link", **floors.going(table, "Maëlle"))

    everyone = table.maelle, table.ilan, table.screen, gm
    assert [map_seen_by(each) for each in everyone] == [cellar, upstairs, None, upstairs]
    assert names_on(table.maelle) == {"Maëlle", "Prowler 2"}
    assert names_on(table.ilan) == {"Ilan", "Prowler 1"}
    assert (enemies_of(table.maelle), enemies_of(table.ilan)) == ({"Prowler 2"}, {"Prowler 1"})
    for person in (table.ilan, table.screen):
        received = person.everything()
        assert [it for it in (cellar, "Canary", table.id("Prowler 2")) if it in received] == []
    tile = f"board/tile/{floors.cellar.picture_id}/0/0/0"
    assert [it.client.get(it.home + tile).status_code for it in everyone] == [200, 404, 404, 200]
    where = {it["name"]: [who["name"] for who in it["party"]] for it in gm.section("floors")}
    assert where == {"Canary cellar": ["Maëlle"], "Crypt": ["Ilan"]}

    ping = {"map": cellar, "x": 50, "y": 50}
    frame = {"signal": "ping", "seat": table.maelle.id, "role": "player", "value": ping}
    got = passed_on(frame, [(each.seat_now(), "en") for each in everyone[1:]])
    assert [each is not None for each in got] == [False, False, True]
    assert table.ilan.is_refused("draw_freehand", map=cellar, points="1,1 5,5")
    sockets = [Socket(each) for each in (table.ilan, table.screen)]
    gm.does("move_token", token=str(floors.prowler.pk), x=350, y=150)
    assert [each.frame() for each in sockets] == [None, None]


def test_the_table_follows_the_last_to_leave_and_an_undo_brings_it_back(table):
    floors = split(table, cellar={"fog": "sight"})
    upstairs, cellar = str(floors.rooms.map.pk), str(floors.cellar.pk)
    assert has(table.maelle, "known", centre(5, 3)) == [True]
    followed = table.ilan.does("take_link", **floors.going(table, "Ilan"))
    everyone = table.maelle, table.ilan, table.screen, table.gm
    assert {map_seen_by(each) for each in everyone} == {cellar}
    assert enemies_of(table.ilan) == {"Prowler 2"}
    places = {(it["x"], it["y"]) for it in table.ilan.section("tokens")} - {centre(4, 1)}
    assert [abs(x - FOOT[0]) + abs(y - FOOT[1]) for x, y in places] == [100, 100]
    # Hers is undone first: his then leaves her alone upstairs.
    table.gm.does("undo", entry=floors.descent["seq"])
    assert [map_seen_by(each) for each in everyone] == [upstairs, cellar, None, upstairs]
    table.gm.does("undo", entry=followed["seq"])
    assert {map_seen_by(each) for each in everyone} == {upstairs}
    assert names_on(table.screen) == {"Maëlle", "Ilan"}


def test_a_player_with_two_characters_sees_the_map_of_the_one_in_hand(table):
    floors = split(table)
    table.gm.does("reseat", creature=table.id("Noé"), player=table.maelle.id)
    for name, seen in (("Noé", floors.rooms.map), ("Maëlle", floors.cellar)):
        table.maelle.tries("take_character", creature=table.id(name))
        assert map_seen_by(table.maelle) == str(seen.pk)
    assert map_seen_by(table.screen) == str(floors.rooms.map.pk)  # Both players know that one.


def test_a_player_takes_only_known_open_stairs_from_next_to_them(table):
    floors = two_floors(table, secret=True, far_secret=True)
    link, hers = str(floors.stairs.pk), floors.going(table, "Maëlle")
    assert link not in table.maelle.everything()
    assert "not at the table" in table.maelle.is_refused("take_link", **hers)
    table.gm.does("edit_link", link=link, secret=False, locked=True)
    assert table.maelle.section("sight")["links"] == [
        {"id": link, "far": False, "kind": "stairs", "x": 350, "y": 250}
    ]
    assert "not at the table" in table.maelle.is_refused("take_link", **hers | {"far": True})
    assert "locked" in table.maelle.is_refused("take_link", **hers)
    put(table, floors.rooms.maelle, centre(1, 2))
    assert "next to it" in table.maelle.is_refused("take_link", **hers)
    table.gm.does("take_link", **hers)
    assert [each["far"] for each in table.maelle.section("sight")["links"]] == [True]
    assert table.maelle.heard == "Maëlle takes the stairs"
    assert "stairs" not in str(table.ilan.journal())


def test_a_fight_goes_on_over_two_floors_each_in_its_own_light(table):
    floors, gm = split(table, cellar={"light": "dim"}), table.gm
    change(table, floors.rooms.map, light="bright")
    lights = [each.section("light_here")["light"] for each in (table.maelle, table.ilan)]
    assert lights == ["dim", "bright"]
    fights.start(table)
    fights.go_to(table, "Maëlle")
    below = table.id("Prowler 2")
    assert table.ilan.is_refused("attack", target=below)
    table.maelle.does("attack", target=below, faces=[1, 2, 2])
    across = gm.does("attack", attacker=table.id("Prowler 1"), target=table.id("Maëlle"))
    assert "Maëlle is on another map." in across["warnings"]
    fights.following(table, len(fights.order(gm)))
    assert "Prowler 2" in fights.order(table.maelle)
    for person in (table.ilan, table.screen):
        assert "Prowler 2" not in person.everything()


def test_putting_the_maps_away_keeps_a_split_and_showing_one_to_all_ends_it(table):
    floors = split(table)
    upstairs, cellar = str(floors.rooms.map.pk), str(floors.cellar.pk)
    for action, seen in (
        ("hide_map", [None, None]),
        ("show_map", [cellar, upstairs]),
        ("show_map", [upstairs, upstairs]),
    ):
        table.gm.does(action, map=upstairs)
        assert [map_seen_by(each) for each in (table.maelle, table.ilan)] == seen


def test_placing_a_character_moves_them_only_to_a_map_in_play(table):
    floors, ilan = two_floors(table), [table.id("Ilan")]
    table.gm.does("place_tokens", map=str(floors.cellar.pk), creatures=ilan)
    assert map_seen_by(table.ilan) == str(floors.rooms.map.pk)
    table.maelle.does("take_link", **floors.going(table, "Maëlle"))
    table.gm.does("place_tokens", map=str(floors.cellar.pk), creatures=ilan)
    assert map_seen_by(table.ilan) == map_seen_by(table.screen) == str(floors.cellar.pk)


def test_a_return_to_a_bookmark_splits_the_party_as_it_was(table):
    floors = split(table)
    table.gm.does("add_bookmark", name="Apart")
    table.maelle.does("take_link", **floors.going(table, "Maëlle", far=True))
    assert map_seen_by(table.screen) == str(floors.rooms.map.pk)
    table.gm.does("return_to_bookmark", bookmark=str(Bookmark.objects.get(name="Apart").pk))
    assert (map_seen_by(table.maelle), map_seen_by(table.screen)) == (str(floors.cellar.pk), None)


def test_an_area_catches_only_those_on_the_casters_floor(table):
    """Seen from above, Ilan stands between Noé and the prowler."""
    floors, lullaby = two_floors(table), table.id("Lullaby")
    token = add_token(table, floors.cellar, "Noé", centre(1, 1))
    put(table, floors.rooms.ilan, centre(3, 1))
    table.gm.does("send_to_token", token=str(token.pk))
    effect = {"status": "", "harm": "4", "saving": "agi", "difficulty": 40, "area": "cone"}
    table.gm.does("edit_item", item=lullaby, **effect)
    before = [table.hp(name) for name in ("Ilan", "Prowler 2")]
    table.gm.does("use_item", item=lullaby, aim="450,150")
    assert [table.hp("Ilan"), table.hp("Prowler 2")] == [before[0], before[1] - 4]
