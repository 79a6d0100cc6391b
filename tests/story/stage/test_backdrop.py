import pytest

from campaign.story.stage.places import PLACES, place_named_in
from tests.cast import PICTURE, soup
from tests.story.playing.column import Column


def place(person):
    return person.section("backdrop")["place"]


def look(person):
    return set(person.section("backdrop")["look"].split())


def on_the_road(table, **journey):
    table.gm.tries("clear_route")
    for terrain in ("swamp", "forest", "arctic"):
        table.gm.does("add_leg", terrain=terrain, km=10)
    table.gm.does("set_journey", **journey)


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("L’auberge du Gué", "inn"),
        ("3. The Crypts", "crypt"),
        ("The inn by the forest", "inn"),
        ("L’ÉPAVE", "wreck"),
        ("Les marais salants", "marsh"),
        ("Dinner with Inna", ""),
    ],
)
def test_a_title_suggests_its_place(title, expected):
    assert place_named_in(title) == expected


def test_every_place_has_its_own_drawing(table):
    choices = soup(table.gm.get("part/backdrops")).select("button[name=place] svg")
    assert len({str(each) for each in choices}) == len(PLACES) >= 12


def test_the_road_is_drawn_where_the_party_believes_it_is(table):
    on_the_road(table, shown=False, position=5, believed=15)
    assert (place(table.ilan), table.ilan.section("backdrop")["walkers"]) == ("plain", [])
    table.gm.does("set_journey", shown=True)
    assert {place(each) for each in (table.ilan, table.gm, table.screen)} == {"forest"}
    halfway = table.ilan.section("backdrop")["walkers"][0]
    table.gm.does("set_journey", believed=25, weather="terrible")
    assert look(table.ilan) == {"at-mountain", "weather-terrible", "snowy"}
    assert table.ilan.section("backdrop")["walkers"][0] > halfway


def test_a_choice_holds_until_the_party_travels_on(table):
    on_the_road(table, shown=True)
    table.gm.does("set_backdrop", place="crypt")
    table.gm.does("set_light", light="dark")
    assert look(table.ilan) == {"at-crypt", "indoors", "light-dark"}
    table.gm.does("add_item", creature=table.id("Ilan"), name="Flare", kind="light")
    table.ilan.does("light_torch", item=table.id("Flare"), lit=True)
    assert "by-flame" in look(table.maelle)
    table.gm.does("set_journey", position=1)
    assert place(table.ilan) == "marsh"


def test_a_title_sets_the_place_unless_the_gm_has_just_chosen(table):
    column = Column(table, "# The inn\n\nWarm.\n\n# The crypt\n\n[[/backdrop cave]]\n")
    column.shows("Warm")
    assert place(table.ilan) != "inn"  # Its heading is still the GM's.
    column.shows("The inn")
    assert place(table.ilan) == "inn"
    table.gm.does("set_backdrop", place="cave")
    column.turns_to("The crypt")
    column.shows("The crypt")
    assert place(table.ilan) == "cave"


def test_a_camp_shows_who_is_on_watch(table):
    table.gm.does("make_camp")
    table.gm.does("choose_watch", creature=table.id("Ilan"), watch=1)
    assert len(table.screen.section("backdrop")["camp"]["sitters"]) == 4
    table.gm.does("call_night", script="quiet")
    camp = table.maelle.section("backdrop")["camp"]
    assert ("Ilan" in camp["on_watch"], "Noé" in camp["on_watch"]) == (True, False)


def test_the_gms_picture_reaches_players_only_while_it_is_behind_the_stage(table):
    table.gm.does("picture_a_place", place="inn", picture=PICTURE)
    table.gm.does("set_backdrop", place="inn")
    key = table.ilan.section("backdrop")["picture"]

    def statuses():
        seats = table.ilan, table.screen
        return [each.client.get(f"{each.home}backdrop/{key}").status_code for each in seats]

    assert statuses() == [200, 200]
    table.gm.does("set_backdrop", place="cave")
    assert (statuses(), key in table.ilan.everything()) == ([404, 404], False)
