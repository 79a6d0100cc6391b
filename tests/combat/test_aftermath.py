from tests.cast import soup


def offers_an_attack(person):
    return bool(soup(person.get()).select("#attack"))


def test_the_fallen_are_removed_and_the_others_hidden(table):
    table.gm.does("adjust_hp", creature=table.id("Prowler 1"), way="set", amount=0)
    assert offers_an_attack(table.ilan)

    table.gm.does("leave_enemies")

    assert table.ilan.heard == "The party leaves behind: Prowler 1, Prowler 2"
    assert not offers_an_attack(table.ilan)
    left = {each["name"]: each["hidden"] for each in table.gm.section("enemies")}
    assert left == {"Prowler 2": True, "Prowler 3": True, "Hollow": True}
    assert "no enemy to leave" in table.gm.is_refused("leave_enemies")


def test_nobody_is_left_behind_in_mid_fight(table):
    table.gm.does("start_fight")
    assert "still on" in table.gm.is_refused("leave_enemies")


def test_bodies_alone_offer_no_attack(table):
    for name in ("Prowler 1", "Prowler 2"):
        table.gm.does("adjust_hp", creature=table.id(name), way="set", amount=0)
    assert not offers_an_attack(table.ilan)


def test_the_lit_button_ends_a_fight_that_is_won(table):
    def lit():
        return soup(table.gm.get()).select_one(".fight-head .main").get_text()

    table.gm.does("start_fight")
    table.gm.does("leave_fight", creature=table.id("Prowler 1"))
    assert lit() == "Next turn"
    table.gm.does("adjust_hp", creature=table.id("Prowler 2"), way="set", amount=0)
    assert lit() == "End the fight"
