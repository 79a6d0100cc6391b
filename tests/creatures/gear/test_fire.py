"""Objects on fire."""

from tests.cast import soup
from tests.combat.playing import decides, gear, next_turn, skirmish
from tests.world.time.passing import give, proposals, seconds, skip


def ignite(table, name, rounds):
    return table.gm.does("edit_item", item=table.id(name), fire_rounds=rounds)


def test_what_a_character_carries_burns_until_the_gm_has_to_decide(table):
    ignite(table, "Compass", 3)
    assert table.ilan.heard == "On fire: Compass"
    skip(table, 1)
    assert (seconds(table), proposals(table)[0]["title"]) == (18, "Destroyed: Compass")
    decides(table, "confirm")
    assert [name for name, it in gear(table, "Maëlle").items() if it.destroyed] == ["Compass"]


def test_what_is_nobodys_or_an_enemys_is_destroyed_at_once(table):
    give(table, None, "Tent", "other")
    give(table, "Prowler 1", "Net", "other")
    ignite(table, "Tent", 1)
    ignite(table, "Net", 2)
    skip(table, 1)
    assert (seconds(table), proposals(table)) == (3600, [])
    assert gear(table, "Prowler 1")["Net"].destroyed
    assert table.gm.section("bag")[0]["destroyed"]


def test_in_a_fight_it_burns_by_rounds_and_an_action_puts_it_out(table):
    skirmish(table)
    ignite(table, "Wrench", 2)
    out = {"item": table.id("Wrench"), "fire_rounds": 0}
    assert "not Ilan’s turn" in table.ilan.is_refused("edit_item", **out)
    next_turn(table, 4)
    assert "1 round left" in soup(table.ilan.get()).select_one(f"#fire-{out['item']}").text
    table.ilan.does("edit_item", **out)
    next_turn(table, 3)
    assert (proposals(table), gear(table, "Ilan")["Wrench"].destroyed) == ([], False)
