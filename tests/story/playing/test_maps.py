"""Pins, and the foes of a sentence on a map."""

from campaign.board.models import Link, Map, Token
from tests.archive.archives import comes_back, exported, imported
from tests.board.floors import map_seen_by, split, two_floors
from tests.board.maps import add_walls, change, lay_map, two_rooms
from tests.combat import fights
from tests.story.adventures.authors import Author
from tests.story.playing.column import Column

TEXT = """# The bell

## 1. Porch

Rain drips from the canary eaves.

## 2. Canary vault

Six **goblins** and **Grishka** guard the bell.
"""


def pinned(table, laid):
    column = Column(table, TEXT).turns_to("2. Canary vault")
    table.gm.does("place_pin", map=str(laid.pk), part=column.part, x=777.25, y=50)
    return column


def test_a_pin_follows_its_passage_and_reaches_only_the_gm(table):
    column = pinned(table, two_rooms(table, fog="none").map)
    [pin] = table.gm.section("pins")
    assert (pin["title"], pin["number"], pin["part"]) == ("2. Canary vault", "2", column.part)
    for person in (table.maelle, table.screen):
        received = person.everything()
        assert [it for it in (pin["id"], "Canary", "777.25") if it in received] == []
    for title in ("1. Porch", "2. Canary vault"):
        table.gm.does("edit_pin", pin=pin["id"], part=column.scene(title).id)
        assert table.gm.section("pins")[0]["title"] == title
    column.edits("2. Canary vault", "2. Canary vault", "3. Belfry")
    assert table.gm.section("pins")[0]["title"] == "3. Belfry"
    column.saves(column.opens("3. Belfry"), "## 3. Belfry\n\n", "")
    [pin] = table.gm.section("pins")
    column.part = pin["part"]
    assert (pin["title"], column.passage("guard the bell")["data-part"]) == (
        "1. Porch",
        pin["part"],
    )


def test_pins_and_stairs_travel_in_the_adventures_zip(table):
    floors = two_floors(table, secret=True)
    column = pinned(table, floors.rooms.map)
    table.gm.does("take_link", **floors.going(table, "Maëlle"))
    files, other = {"bell.zip": column.downloads("zip")}, table.stranger()
    author = Author(table, other)
    author.drops(files)
    author.drops(files, adventure=author.adventure)  # An update doubles nothing.
    link = Link.objects.get(campaign=other.seat.campaign_id)
    assert (link.map.name, link.far_map.name) == ("Crypt", "Canary cellar")
    assert (link.x, link.far_x, link.secret, link.found) == (350, 150, True, False)
    other.does(
        "open_map", map=str(Map.objects.get(campaign=other.seat.campaign_id, name="Crypt").pk)
    )
    [pin] = other.section("pins")
    assert (pin["x"], pin["part"]) == (777.25, author.scene("2. Canary vault").id)


def test_an_export_keeps_pins_stairs_and_who_is_where(table):
    pinned(table, split(table).rooms.map)
    gm = imported(exported(table.gm))
    assert [each["title"] for each in gm.section("pins")] == ["2. Canary vault"]
    maelle, [stairs] = comes_back(gm, "Maëlle"), gm.section("sight")["links"]
    assert map_seen_by(maelle) == stairs["leads_to"]["id"]


def test_a_sentences_foes_fill_the_room_and_are_those_that_then_fight(table):
    """It has 3 cells by 3, and a doorway. The tap is in its corner, beside a wall."""
    rooms = two_rooms(table)
    change(table, rooms.door, is_open=True)
    add_walls(table, rooms.map, (500, 100, 800, 100), (800, 100, 800, 400), (500, 400, 800, 400))
    table.gm.does("make_foe", name="Grishka")
    column = Column(table, TEXT).turns_to("2. Canary vault")
    for y in (350, 150):  # A second time moves them.
        fields = column.would_send("goblins")[1]
        table.gm.does("place_foes", **fields, map=str(rooms.map.pk), x=510, y=y)
    tokens = Token.objects.filter(creature__hidden=True)
    places = {each.creature.name: (each.x, each.y) for each in tokens}
    assert set(places) == {"Grishka", *(f"Goblin {number}" for number in range(1, 7))}
    assert places["Grishka"] == (550, 150)
    room = {(x, y) for x in (550, 650, 750) for y in (150, 250, 350)} - {(750, 250)}
    assert len(set(places.values()) & room) == 7
    assert "Goblin" not in table.ilan.everything()
    column.presses("goblins")
    assert {it for it in fights.order(table.gm) if it.startswith("G")} == set(places)


def test_foes_placed_again_on_another_floor_leave_the_first(table):
    floors = two_floors(table)
    fields = Column(table, TEXT).turns_to("2. Canary vault").would_send("goblins")[1]
    for laid, x in ((floors.rooms.map, 750), (floors.cellar, 450)):
        table.gm.does("place_foes", **fields, map=str(laid.pk), x=x, y=250)
    tokens = Token.objects.filter(creature__name__startswith="Goblin", archived=False)
    assert [each.map.name for each in tokens] == ["Canary cellar"] * 6


def test_a_tap_beside_a_wall_that_cuts_a_cell_stays_on_its_side(table):
    laid = lay_map(table)
    add_walls(table, laid, (530, 0, 530, 500))
    table.gm.does("place_tokens", map=str(laid.pk), creatures=[table.id("Ilan")], x=520, y=250)
    assert [(it["x"], it["y"]) for it in table.gm.section("tokens")] == [(450, 250)]


def test_a_fight_that_starts_on_one_floor_names_nobody_on_the_other(table):
    floors = split(table)
    fields = Column(table, TEXT).turns_to("2. Canary vault").would_send("goblins")[1]
    table.gm.does("place_foes", **fields, map=str(floors.cellar.pk), x=450, y=250, fight=True)
    assert "Goblin 6" in fights.order(table.maelle)
    assert ["Goblin" in each.everything() for each in (table.ilan, table.screen)] == [False, False]
