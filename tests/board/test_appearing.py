from tests.board.maps import add_token, centre, two_rooms


def test_foes_that_appear_together_share_a_line_which_names_only_those_in_sight(table):
    rooms, gm = two_rooms(table), table.gm
    foes = ["Prowler 1", "Prowler 2", "Prowler 3"]  # The first is behind the door.
    for name in foes[:2]:
        gm.does("show_enemy", creature=table.id(name), hidden=True)
    for row, name in enumerate(foes[1:]):
        add_token(table, rooms.map, name, centre(0, row))
    gm.does("prepare_encounter", name="All three", enemies=[table.id(name) for name in foes])
    gm.does("start_fight", encounter=gm.section("encounters")[-1]["id"])

    def arrivals(person):
        return [each["text"] for each in person.journal() if " appear" in each["text"]]

    assert arrivals(table.ilan) == ["Prowler 2 and Prowler 3 appear"]
    assert arrivals(gm) == ["Prowler 1 appears", "Prowler 2 and Prowler 3 appear"]
