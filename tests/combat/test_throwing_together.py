"""A group's attacks, proposed and thrown at once. Goblins have +4, and 1d6+2 in melee."""

import pytest

from tests.board.maps import add_token, add_walls, centre, lay_map
from tests.cast import game_state, soup
from tests.combat.goblins import ambushed, heroes, printed, spec
from tests.combat.playing import next_turn, set_hp, texts

pytestmark = pytest.mark.django_db


class Card:
    """As a browser holds it."""

    def __init__(self, table):
        self.table, self.fields = table, {}
        self.drawn()

    def drawn(self):
        self.page = soup(self.table.gm.get("part/together", **self.fields).replace("\u00a0", " "))
        self.fields = {}
        for field in self.page.select("input, select"):
            chosen = field.select_one("[selected]") or field
            self.fields.setdefault(field["name"], []).append(chosen["value"])
        return self

    def choose(self, line, column, value):
        self.fields[column][line] = value
        return self.drawn()

    @property
    def lines(self):
        parts = (line.select("[selected], small, .lands") for line in self.page.select(".blows li"))
        return [" ".join(" ".join(it.text for it in each).split()) for each in parts]

    def throw(self, **more):
        sent = {name: self.fields[name] for name in ("attackers", "targets", "weapons")}
        return self.table.gm.does("attack_together", **sent, **more)


def blows(answer):
    return [each.split(" · ")[0] for each in texts(answer) if "against AC" in each]


def test_with_no_map_they_spread_out_and_a_chosen_line_stays_until_its_target_falls():
    table = ambushed(3, lurking=1)
    card = Card(table)
    # They need 8 against AC 12, and 12 against AC 16.
    odon, brune, hidden = "Odon Scimitar 65%", "Brune Scimitar 45%", "No attack stays hidden"
    assert card.lines == [odon, brune, odon, hidden]
    bow = str(table.creature("Goblin 1").gear[1].pk)
    card.choose(0, "weapons", bow).choose(1, "targets", table.id("Odon"))
    assert card.choose(2, "targets", "none").lines == ["Odon Bow 65%", odon, "No attack", hidden]
    set_hp(table, "Odon", 0)
    assert card.drawn().lines == ["Brune Bow 45%", brune, "No attack", hidden]
    card.choose(1, "targets", table.id("Odon")).drawn()
    thrown = card.throw(faces=[2, 2])
    assert blows(thrown) == ["Goblin 1 shoots at Brune", "Goblin 2 strikes Odon"]
    assert card.drawn().page.select_one(".main").text == "Next turn"


def test_on_a_map_they_go_by_reach():
    table = ambushed(5)
    crypt = lay_map(table, width=4000)
    add_walls(table, crypt, (0, 300, 4000, 300))
    places = {"Brune": (0, 0), "Odon": (4, 0), "Goblin 1": (1, 0), "Goblin 2": (8, 0)}
    places |= {"Goblin 3": (15, 0), "Goblin 4": (30, 0), "Goblin 5": (4, 4)}
    for name, cell in places.items():
        add_token(table, crypt, name, centre(*cell))
    assert Card(table).lines == [
        "Brune Scimitar 45%",
        "Odon Bow 6 m 65%",
        "Odon Bow 16.5 m 65%",
        *["No attack nobody within reach"] * 2,
    ]


def test_no_blow_is_wasted_on_the_fallen_and_each_is_corrected_apart_with_its_own_dice():
    table = ambushed(3)
    before = game_state(table)
    card = Card(table).choose(1, "targets", table.id("Odon"))
    thrown = card.throw(faces=[10, 6, 14, 1, 13, 3])
    assert blows(thrown) == [
        "Goblin 1 strikes Odon",
        "Goblin 2 strikes Brune",
        "Goblin 3 strikes Brune",
    ]
    assert (table.hp("Odon"), table.hp("Brune")) == (0, 30 - 3 - 5)
    assert "no attack left" in table.gm.is_refused("attack_together")
    first = next(each["seq"] for each in thrown["entries"] if each["kind"] == "attack")
    table.gm.does("correct", entry=first, bonus=-5, faces=[])  # It misses, so Odon still stands.
    assert (table.hp("Odon"), table.hp("Brune")) == (0, 30)
    told = [each["text"] for each in table.odon.journal() if not each["undone"]]
    assert any("Odon: 8 → 5" in each for each in told)
    table.gm.does("undo", entry=table.gm.section("undo")["seq"])
    table.gm.does("undo", entry=table.gm.section("undo")["seq"])
    assert game_state(table) == before


def test_a_lone_foe_throws_its_several_attacks_and_stops_when_nobody_stands():
    table = heroes()
    table.gm.does("set_options", grouped_turns=False)
    club = printed("Club", 6, "20")
    table.has(spec("Troll", printed("Nip", 6, "1"), club, attacks_per_turn=4))
    table.gm.does("start_fight", faces=[10, 5, 15])
    assert Card(table).lines == ["Odon Club 75%"] * 4
    thrown = table.gm.does("attack_together", faces=[10, 10, 10])
    assert blows(thrown) == ["Troll strikes Odon", *["Troll strikes Brune"] * 2]
    assert "reaction" not in " ".join(texts(thrown))


def test_a_printed_routine_is_kept_whatever_hurts_most_and_whoever_falls():
    table = heroes()
    bite, claw = printed("Bite", 6, "9", per_turn=1), printed("Claw", 6, "2", per_turn=2)
    table.has(spec("Drake", claw, printed("Tail", 6, "5"), bite, attacks_per_turn=3))
    table.gm.does("start_fight", faces=[10, 5, 15])
    card = Card(table)
    assert card.lines == ["Odon Bite 75%", "Odon Claw 75%", "Odon Claw 75%"]
    card.throw(faces=[10, 10, 10])
    assert (table.hp("Odon"), table.hp("Brune")) == (0, 30 - 2 - 2)


def test_lines_past_those_on_the_card_go_as_proposed():
    table = heroes()
    for name in ("Swarm 1", "Swarm 2"):
        table.has(spec("Swarm", printed("Sting", -20, "0"), attacks_per_turn=11), name=name)
    table.gm.does("start_fight", faces=[10, 5, 15])
    card = Card(table).choose(0, "targets", "none")
    assert card.page.select_one(".main").text == "Throw the 21 attacks"
    assert len(blows(card.throw(others=True))) == 21


def test_bad_lines_are_refused_and_so_is_a_throw_out_of_turn():
    table = ambushed(1)
    goblin, odon = table.id("Goblin 1"), table.id("Odon")
    line = {"attackers": [goblin], "targets": [odon], "weapons": ["melee"]}
    for changed, cause in (
        ({"targets": ["Odon"]}, "by their ids"),
        ({"weapons": []}, "by their ids"),
        ({"attackers": [goblin] * 101}, "at most 100"),
    ):
        assert cause in table.gm.is_refused("attack_together", **line | changed)
    next_turn(table)
    assert "no attack left" in table.gm.is_refused("attack_together", **line)
