"""What of the board reaches each seat, by the page, its frames and the API."""

import json

import pytest
from PIL import ImageChops

from tests.board.maps import add_door, add_lamp, add_token, centre, change, lay_map, put, two_rooms
from tests.board.seeing import has, names_on, picture_of
from tests.cast import soup
from tests.table.watchers import OpenPage


class Socket:
    def __init__(self, person):
        self.person, self.cursor = person, person.cursor()
        self.frame()

    def frame(self):
        return self.person.next_frame(self.cursor)


def data_in(html):
    """As the page's script reads it: a section's rows come after it, each under its key."""
    found = {}
    for it in soup(html).select("[data-json]"):
        name, value = it["data-board"], json.loads(it["data-json"])
        if not it.has_attr("data-key"):
            found[name] = value
        elif isinstance(found[name], list):
            found[name].append(value)
        else:
            found[name][it["data-key"]] = value
    return found


@pytest.mark.sweep
@pytest.mark.parametrize("shared_sight", [True, False])
def test_nothing_unseen_reaches_a_player_or_the_screen(table, shared_sight):
    rooms = two_rooms(table, name="Canary crypt", light="dark", shared_sight=shared_sight)
    hidden = [
        put(table, rooms.prowler, (777.25, 250)),
        add_token(table, rooms.map, "Prowler 3", (333.25, 250)),
        add_door(table, rooms.map, (400, 311.25, 500, 311.25), secret=True),
        add_door(table, rooms.map, (888.25, 0, 888.25, 100), is_open=True),
        add_lamp(table, rooms.map, (666.25, 250)),
        prepared := lay_map(table, shown=False, name="Canary tower", width=4444.25),
        add_token(table, prepared, "Maëlle", (222.25, 50)),
    ]
    secrets = ["Canary", table.id("Prowler 3"), *(str(each.pk) for each in hidden)]
    secrets += [f"{digit * 3}.25" for digit in "2346788"] + ["311.25"]
    for person in (table.maelle, table.ilan, table.screen):
        received = person.everything()
        assert str(rooms.maelle.pk) in received
        assert [each for each in secrets if each in received] == []
    seen_by_gm = table.gm.everything()
    table.gm.does("open_map", map=str(rooms.map.pk))
    seen_by_gm += table.gm.everything()
    assert [each for each in secrets if each not in seen_by_gm] == []


def test_what_happens_out_of_sight_sends_no_frame_at_all(table):
    rooms = two_rooms(table, light="dark")
    far_door = add_door(table, rooms.map, (900, 0, 900, 100))
    pages = [OpenPage(each, fragments=[]) for each in (table.maelle, table.screen)]
    gm, map_id = table.gm, str(rooms.map.pk)
    gm.does("move_token", token=str(rooms.prowler.pk), x=550, y=250)
    gm.does("use_door", door=str(far_door.pk), is_open=True)
    gm.does("place_tokens", map=map_id, creatures=[table.id("Prowler 3")], x=350, y=250)
    gm.does("edit_token", token=str(rooms.prowler.pk), size=2)
    gm.does("undo", entry=gm.section("board_undo")["seq"])
    add_lamp(table, rooms.map, (510, 250))
    change(table, rooms.door, locked=True)
    assert [each.catch_up() for each in pages] == [{}, {}]
    gm.does("use_door", door=str(rooms.door.pk), is_open=True)
    for page in pages:
        page.catch_up()
        sent = data_in(page.panels.text)
        assert [each["x"] for each in sent["tokens"]] == [450, 250, 550]
        assert sent["sight"]["doors"][0].keys() == {"id", "ends", "is_open", "window"}


def test_a_blow_or_a_move_sends_only_the_rows_of_its_creature(table):
    rooms, prowler = two_rooms(table, fog="none"), table.id("Prowler 1")
    page = OpenPage(table.gm, fragments=[])

    def rows_sent():
        sent = soup(page.catch_up()["panels"]).select("[data-board][data-key]")
        return [(each["data-board"], each["data-key"]) for each in sent]

    change(table, table.creature("Prowler 1"), hp=3)
    assert rows_sent() == [("pieces", prowler)]
    put(table, rooms.prowler, centre(8, 0))
    assert rows_sent() == [("tokens", str(rooms.prowler.pk))]


def test_with_their_own_sight_players_differ_and_the_screen_has_what_is_common(table):
    rooms, idle = two_rooms(table, shared_sight=False), table.joins("Noé")
    put(table, rooms.maelle, centre(8, 0))
    places = centre(0, 0), centre(9, 4)
    assert "Prowler 1" in names_on(table.maelle)
    assert has(table.maelle, "known", *places) == [True, True]
    for person in (table.ilan, table.screen, idle):
        assert names_on(person) == {"Maëlle", "Ilan"}
        assert has(person, "known", *places) == [True, False]
    assert has(table.screen, "seen", *places) == [False, False]
    for name in ("known", "seen"):
        for person in (table.maelle, table.ilan):
            beyond = ImageChops.subtract(picture_of(table.screen, name), picture_of(person, name))
            assert beyond.getbbox() is None
    assert [each["seen"] for each in table.gm.section("tokens")] == [True] * 3

    change(table, rooms.map, shared_sight=True)
    for person in (table.ilan, table.screen, idle):
        assert "Prowler 1" in names_on(person)
        assert has(person, "seen", *places) == [True, True]


def test_a_player_who_takes_a_character_gets_its_sight(table):
    rooms = two_rooms(table, shared_sight=False)
    add_token(table, rooms.map, "Noé", centre(9, 0))
    assert "Prowler 1" not in names_on(table.ilan)
    table.gm.does("reseat", creature=table.id("Noé"), player=table.ilan.id)
    assert "Prowler 1" in names_on(table.ilan)
    assert "Prowler 1" not in names_on(table.maelle)


def test_the_page_carries_what_the_api_gives_whatever_the_names(table):
    change(table, two_rooms(table).door, is_open=True)
    table.gm.does("edit_sheet", creature=table.id("Ilan"), name="""<'&quot;">""")
    with_map_tab = OpenPage(table.gm, tabs=["board"], fragments=[]).panels.text
    for person, html in ((table.gm, with_map_tab), (table.maelle, table.maelle.get())):
        page, view = data_in(html), person.view
        assert {"map", "pieces", "tokens", "sight"} <= page.keys()
        assert page == {name: view[name] for name in page}
    pieces = table.maelle.section("pieces")
    assert "hp" not in pieces[table.id("Prowler 1")]
    assert [each["name"] for each in pieces.values() if each["movable"]] == ["Maëlle"]
