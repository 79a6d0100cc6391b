"""Light and distance in an attack or a check. A cell is 1.5 m; sheets are in tests/cast.py."""

import pytest

from tests.board.maps import add_lamp, add_token, centre, change, lay_map, put, two_rooms
from tests.cast import soup
from tests.world.hazards.test_light import extra_dice, torch_for_ilan
from tests.world.time.passing import CORES, never_hungry, said, skip, time


@pytest.fixture
def night(table):
    """A dark corridor with no fog: Ilan at one end, and Prowler 1 at 12 m."""
    laid = lay_map(table, width=3000, light="dark")
    ilan = add_token(table, laid, "Ilan", centre(0, 0))
    return laid, ilan, add_token(table, laid, "Prowler 1", centre(8, 0))


def card(table, person, attacker, target="Prowler 1", **asked):
    by = table.id(attacker)
    asked = {"attacker": by, "aimed": "true", "target": table.id(target), **asked}
    return soup(person.get("part/attack", **asked).replace("\u00a0", " "))


def weapon_on(page):
    return page.select_one("[name=weapon][checked]").find_next("span").text


def text_of(page):
    return " ".join(page.get_text().split())


@pytest.mark.parametrize("core", CORES)
def test_an_attack_takes_the_light_at_its_target_and_a_check_its_own(table, night, core):
    laid, ilan, prowler = night
    table.plays_on(core)
    add_lamp(table, laid, centre(8, 0), bright=3, dim=6)
    assert (extra_dice(table, "attack"), extra_dice(table, sense="sight")) == (0, 2)
    put(table, prowler, centre(11, 0))
    put(table, ilan, centre(7, 0))
    assert (extra_dice(table, "attack"), extra_dice(table, sense="sight")) == (1, 0)
    put(table, prowler, centre(13, 0))
    assert extra_dice(table, "attack") == 2


@pytest.mark.parametrize(
    ("core", "bright", "dim"),
    [
        # 2d10 + 3 AGI + 1 − 2 RES > 10 needs 9: 72 pairs of 100, or 474 worst pairs of 1000.
        ("2d10", "72%", "47.4%"),
        # d20 + 3 + 1 against 10 + 2 + 2 needs 10: 11/20, or its square.
        ("d20", "55%", "30.2%"),
        # Both dice at or under 5: 25/36, or all three: 125/216.
        ("2d6", "69.4%", "57.9%"),
    ],
)
def test_the_odds_follow_the_light(table, night, core, bright, dim):
    laid, _ilan, prowler = night
    table.plays_on(core)
    add_lamp(table, laid, centre(8, 0), bright=3, dim=6)
    assert f"{bright} hit" in text_of(card(table, table.ilan, "Ilan"))
    put(table, prowler, centre(11, 0))
    shown = text_of(card(table, table.ilan, "Ilan"))
    assert "Dim light: disadvantage" in shown
    assert f"{dim} hit" in shown


def test_darkvision_ends_at_its_range_and_blindsight_does_not(table, night):
    prowler = night[2]
    table.gm.does("edit_sheet", creature=table.id("Ilan"), darkvision=18)
    put(table, prowler, centre(12, 0))
    assert extra_dice(table, "attack") == 0
    put(table, prowler, centre(13, 0))
    assert extra_dice(table, "attack") == 2
    result = said(table.ilan.does("attack", target=table.id("Prowler 1"), weapon="ranged"))
    assert "Darkness, beyond darkvision: double disadvantage" in result
    table.gm.does("edit_sheet", creature=table.id("Ilan"), blindsight=True)
    assert extra_dice(table, "attack") == 0


def test_the_gms_word_beats_the_map_and_a_check_with_no_token_ignores_it(table, night):
    table.gm.does("set_light", light="dim", creatures=[table.id("Prowler 1")])
    assert extra_dice(table, "attack") == 1
    table.gm.does("set_light", light="", creatures=[table.id("Prowler 1")])
    assert extra_dice(table, "attack", by="maelle") == 2
    assert extra_dice(table, by="maelle", sense="sight") == 0
    table.gm.does("set_options", hazards=False)
    assert (extra_dice(table, "attack"), extra_dice(table, sense="sight")) == (0, 0)


def test_a_target_with_no_token_is_in_its_attackers_light(table, night):
    laid, _ilan, prowler = night
    table.gm.does("remove_token", token=str(prowler.pk))
    assert extra_dice(table, "attack") == 2
    assert "Darkness: double disadvantage" in text_of(card(table, table.ilan, "Ilan"))
    add_lamp(table, laid, centre(3, 0), bright=3, dim=6)
    assert extra_dice(table, "attack") == 1
    torch_for_ilan(table)
    table.gm.does("set_light", light="dark")
    assert extra_dice(table, "attack") == 0


def test_a_phone_tells_the_light_at_its_token(table, night):
    laid, ilan, _prowler = night
    add_lamp(table, laid, centre(8, 0), bright=3, dim=6)

    def header(person):
        return soup(person.get()).select_one("#clock").text

    assert "Darkness" in header(table.ilan)
    assert "Darkness" not in header(table.maelle)
    put(table, ilan, centre(5, 0))
    assert "Dim light" in header(table.ilan)


@pytest.mark.parametrize(("lamp", "stops"), [(centre(20, 0), True), (centre(1, 0), False)])
def test_a_torch_that_leaves_its_bearer_in_the_dark_stops_a_skip(table, night, lamp, stops):
    never_hungry(table)
    add_lamp(table, night[0], lamp)
    torch_for_ilan(table)
    skip(table, 3, "hour")
    assert table.gm.section("clock")["time"] == ("09:00" if stops else "11:00"), time(table)


def test_the_card_picks_the_weapon_by_distance_unless_the_user_did(table):
    rooms = two_rooms(table, fog="none")
    change(table, rooms.door, is_open=True)
    far = card(table, table.maelle, "Maëlle")
    assert (weapon_on(far), "Prowler 1 · 4.5 m" in text_of(far)) == ("Sling", True)
    put(table, rooms.prowler, centre(5, 2))
    sling, hatchet = table.id("Sling"), table.id("Hatchet")
    assert (
        weapon_on(card(table, table.maelle, "Maëlle", weapon=sling, offered=sling)) == "Hatchet +1"
    )
    assert weapon_on(card(table, table.maelle, "Maëlle", weapon=sling, offered=hatchet)) == "Sling"
    change(table, rooms.door, is_open=False)
    walled = card(table, table.maelle, "Maëlle")
    assert (weapon_on(walled), "closed door shields" in text_of(walled)) == ("Sling", True)


def test_one_with_only_a_gun_keeps_it_at_close_quarters(table, night):
    put(table, night[2], centre(1, 1))
    assert weapon_on(card(table, table.ilan, "Ilan")) == "Wrench"
    table.ilan.does("edit_item", item=table.id("Wrench"), equipped=False)
    assert weapon_on(card(table, table.ilan, "Ilan")) == "Rivet gun +1"


def test_the_card_opens_on_the_nearest_foe(table, night):
    add_token(table, night[0], "Prowler 2", centre(3, 0))
    chosen = soup(table.ilan.get("part/attack")).select_one("[name=target][checked]")
    assert chosen["value"] == table.id("Prowler 2")


def test_melee_out_of_reach_is_said_to_the_attacker_and_the_gm(table, night):
    warning = "Prowler 1 is 12 m away: out of reach in melee."
    assert warning in text_of(card(table, table.ilan, "Ilan", weapon="melee"))
    answer = table.ilan.does("attack", target=table.id("Prowler 1"), weapon="melee")
    assert [each.replace("\u00a0", " ") for each in answer["warnings"]] == [warning]
    assert warning in table.gm.heard
    assert "12 m" not in table.maelle.heard


def test_nothing_tells_where_an_unseen_target_is(table):
    rooms = two_rooms(table, light="dark")
    add_lamp(table, rooms.map, centre(9, 4), bright=1.5, dim=3)

    def answers(place):
        put(table, rooms.prowler, place)
        fields = {"target": table.id("Prowler 1"), "weapon": table.id("Hatchet")}
        return str(card(table, table.maelle, "Maëlle")), table.maelle.is_refused("attack", **fields)

    behind_the_door = answers(centre(5, 2))
    assert "Prowler 1" not in behind_the_door[0]
    assert answers(centre(9, 4)) == answers(centre(0, 4)) == behind_the_door
    table.gm.does("show_enemy", creature=table.id("Prowler 1"), hidden=True)
    assert answers(centre(3, 2)) == behind_the_door


def test_a_correction_keeps_the_light_of_the_moment(table, night):
    laid, _ilan, prowler = night
    add_token(table, laid, "Prowler 2", centre(9, 0))
    answer = table.ilan.does("attack", target=table.id("Prowler 1"), weapon="ranged")
    add_lamp(table, laid, centre(8, 0))
    put(table, prowler, centre(7, 0))
    answer = table.gm.does("correct", entry=answer["entries"][0]["seq"], bonus=1)
    assert ("Darkness" in said(answer), answer["warnings"]) == (True, [])
    again = next(each["seq"] for each in answer["entries"] if each["kind"] == "attack")
    answer = table.gm.does("correct", entry=again, target=table.id("Prowler 2"))
    assert "Darkness" in said(answer)
