"""What each side means, and changing sides."""

import pytest

from tests.board.maps import add_token, centre, two_rooms
from tests.cast import soup
from tests.combat import fights
from tests.world.time.passing import skip


def names(person, section):
    return [each["name"] for each in person.section(section)]


def card(person, name):
    cards = (*person.section("party"), *person.section("outsiders"))
    return next(each for each in cards if each["name"] == name)


def turn_to(table, name, side, **fields):
    return table.gm.does("set_side", creature=table.id(name), side=side, **fields)


def innkeeper(table, *, revealed=True):
    table.gm.does("add_person", name="Perrine")
    if revealed:
        table.gm.does("show_enemy", creature=table.id("Perrine"), hidden=False)
    return table.id("Perrine")


def targets(person, **query):
    """Those offered first, and all of them."""
    form = soup(person.get("part/attack", **query))
    first, everyone = form.select("#targets > .row label"), form.select("#targets label")
    return [[each.get_text().split(" ·")[0] for each in it] for it in (first, everyone)]


@pytest.mark.parametrize(
    ("side", "listed_in", "eats", "invited"),
    [
        ("hero", "party", True, True),
        ("companion", "party", True, False),
        ("ally", "others", False, False),
        ("neutral", "others", False, False),
    ],
)
def test_what_a_side_means(table, side, listed_in, eats, invited):
    turn_to(table, "Prowler 1", side)
    view = table.ilan.view
    lists = [it for it in ("party", "others", "enemies") if "Prowler 1" in str(view[it])]
    assert lists == [listed_in]
    assert ("hp" in card(table.ilan, "Prowler 1")) == (listed_in == "party")
    assert ("Prowler 1" in table.visitor().page.text) == invited
    skip(table, 2)
    assert table.creature("Prowler 1").hunger == 2 * 3600 * eats
    table.gm.does("adjust_hp", creature=table.id("Prowler 1"), amount=5, way="lose")
    assert ("12 → 7" in table.ilan.heard) == (listed_in == "party")


def test_a_companion_is_given_to_a_player_and_has_no_watch_nor_share(table):
    table.gm.does("choose_watch", creature=table.id("Noé"), watch=2)
    turn_to(table, "Noé", "companion")
    noe = table.id("Noé")
    assert table.creature("Noé").watch == 0
    assert "not yours" in table.ilan.is_refused("take_character", creature=noe)
    table.gm.does("reseat", creature=noe, player=table.ilan.id)
    table.ilan.does("take_character", creature=noe)
    table.ilan.does("check", creature=noe, ability="str")
    assert "keeps no watch" in table.ilan.is_refused("choose_watch", watch=1)

    table.gm.does("set_options", loot="player")
    table.gm.does("open_loot", loot=(loot := table.gm.section("loot")[0]["id"]))
    shares = table.gm.section("loot")[0]["shares"]
    assert [each["name"] for each in shares] == ["Maëlle", "Ilan", "Sacha"]
    assert "no share" in table.ilan.is_refused("roll_loot", loot=loot)


def test_a_hero_who_turns_is_taken_from_their_player_until_they_come_back(table):
    ilan = table.id("Ilan")
    turned = turn_to(table, "Ilan", "foe")["seq"]
    assert table.maelle.heard == "Ilan turns against the party"
    assert (table.ilan.section("sheets"), "hp" in card(table.ilan, "Ilan")) == ([], False)
    assert "not yours" in table.ilan.is_refused("edit_sheet", creature=ilan, name="Mine")
    table.gm.does("undo", entry=turned)
    assert names(table.ilan, "sheets") == ["Ilan"]
    turn_to(table, "Ilan", "neutral")
    turn_to(table, "Ilan", "hero")
    assert names(table.ilan, "sheets") == ["Ilan"]


def test_undoing_a_recruitment_takes_the_sheet_back_from_the_player(table):
    joined = turn_to(table, "Prowler 1", "companion")["seq"]
    table.gm.does("reseat", creature=table.id("Prowler 1"), player=table.ilan.id)
    table.gm.does("undo", entry=joined)
    assert names(table.ilan, "sheets") == ["Ilan"]


def test_nobody_is_offered_an_attack_on_the_innkeeper_but_the_gm_has_the_last_word(table):
    perrine = innkeeper(table)
    turn_to(table, "Prowler 2", "ally")
    first, everyone = targets(table.maelle)
    assert (first, "Perrine" in everyone) == (["Prowler 1"], False)
    assert "not a foe" in table.maelle.is_refused("attack", target=perrine)

    first, everyone = targets(table.gm, attacker=table.id("Prowler 1"))
    assert (first, "Perrine" in everyone) == (["Maëlle", "Ilan", "Sacha", "Noé", "Prowler 2"], True)
    assert targets(table.gm, attacker=table.id("Prowler 2"))[0] == ["Prowler 1"]
    answer = table.gm.does("attack", attacker=table.id("Maëlle"), target=perrine)
    assert answer["warnings"] == ["Perrine is not a foe. The GM can change that."]


def test_allies_join_a_fight_and_a_change_of_sides_can_end_it(table):
    innkeeper(table)
    turn_to(table, "Prowler 2", "ally")
    table.gm.does("start_fight")
    assert sorted(fights.order(table.ilan)) == sorted(fights.ORDER)
    assert not fights.fight(table.gm)["won"]
    turn_to(table, "Prowler 1", "neutral")
    assert fights.fight(table.gm)["won"]
    assert "Perrine" not in fights.order(table.gm)
    turn_to(table, "Perrine", "foe", faces=[10, 10])
    assert not fights.fight(table.gm)["won"]
    places = {each["name"]: each["initiative"] for each in fights.fight(table.ilan)["order"]}
    assert places["Perrine"] == 10 + 10 + 0


def test_a_hidden_person_turns_in_secret_unless_a_fight_finds_them_on_stage(table):
    perrine = innkeeper(table, revealed=False)
    table.gm.does("put_on_stage", creature=perrine)
    before = table.ilan.view, table.ilan.section("on_stage"), table.ilan.section("people_met")
    turn_to(table, "Perrine", "foe")
    after = table.ilan.view, table.ilan.section("on_stage"), table.ilan.section("people_met")
    assert after == before
    fights.start(table)
    turn_to(table, "Perrine", "ally")
    assert "Perrine" in fights.order(table.ilan)


def test_only_the_party_sees_for_the_party(table):
    rooms = two_rooms(table)
    add_token(table, rooms.map, "Prowler 2", centre(8, 2))
    turn_to(table, "Prowler 1", "ally")
    assert names(table.ilan, "outsiders") == []
    assert "sides with" not in str(table.ilan.journal())
    turn_to(table, "Prowler 1", "companion")
    assert names(table.ilan, "outsiders") == ["Prowler 2"]
    turn_to(table, "Prowler 2", "neutral")
    assert table.ilan.section("pieces")[table.id("Prowler 2")]["hue"] == "neutral"
