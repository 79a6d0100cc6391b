"""Areas on a map of 10 cells by 5, split by a wall after the fifth column. A cell is 1.5 m.

. O . . . | . . . . .
. . S . . | . . . . .
Y . G . I | M . . . .      Ysolde, Odon, the Shade, the Goblin, the Imp and the Mummy
"""

import pytest

from tests.board import maps
from tests.board.maps import centre
from tests.cast import soup
from tests.combat.playing import hand, write
from tests.creatures.effects.scene import hps, ids, slots_left

PLACES = {"Ysolde": (0, 2), "Odon": (1, 0), "Shade": (2, 1), "Goblin": (2, 2), "Imp": (4, 2)}
EVERYONE = ("Ysolde", "Odon", "Shade", "Goblin", "Imp", "Mummy")


@pytest.fixture
def board(table):
    laid = maps.lay_map(table, fog="sight")
    maps.add_walls(table, laid, (500, 0, 500, 500))
    for name, cell in (PLACES | {"Mummy": (5, 2)}).items():
        maps.add_token(table, laid, name, centre(*cell))
    return laid


def at(column, row):
    return "{},{}".format(*centre(column, row))


def blast(table, **terms):
    area = {"harm": "2", "area": "circle", "area_size": 1.5, "range": 9}
    return hand(table, "Ysolde", "Blast", "spell", **area | terms)


def test_a_cone_burns_a_hidden_foe_and_says_nothing_of_it(table, board):
    cast = {"item": table.id("Burning hands"), "aim": at(3, 2)}
    preview = table.ysolde.get("part/aimed", **cast)
    assert soup(preview).b.text == "Goblin"
    answer = table.ysolde.does("use_item", **cast, faces=[2, 2, 2])
    assert [hp < 12 for hp in hps(table, "Shade", "Goblin", "Imp")] == [True, True, False]
    received = preview + str(answer) + table.ysolde.get() + table.screen.get()
    assert "Shade" not in received
    assert table.id("Shade") not in received
    table.gm.does("correct", entry=answer["entries"][0]["seq"], target=ids(table, "Goblin"))
    assert (table.hp("Shade"), slots_left(table)) == (12, [1, 1])


def test_a_wall_shelters_and_the_range_holds(table, board):
    spell = blast(table)
    table.ysolde.does("use_item", item=spell, aim=at(4, 2))
    assert hps(table, *EVERYONE) == [17, 24, 12, 12, 10, 12]
    assert "in the way" in table.ysolde.is_refused("use_item", item=spell, aim=at(5, 2))
    assert "range is 9" in table.ysolde.is_refused("use_item", item=spell, aim=at(7, 2))
    assert "two numbers" in table.ysolde.is_refused("use_item", item=spell, aim="listed")


def test_against_a_wall_that_nobody_has_seen_it_bursts_early(table, board):
    maps.change(table, board, fog="painted")
    table.ysolde.does("use_item", item=blast(table), aim=at(6, 2))
    assert hps(table, "Imp", "Mummy") == [10, 12]


def test_around_its_caster_harm_spares_them_and_healing_spares_foes(table, board):
    table.ysolde.does("use_item", item=blast(table, range=0, area_size=4.5), aim=at(0, 2))
    assert hps(table, *EVERYONE) == [17, 22, 10, 10, 12, 12]
    write(table, "Ysolde", hp=1)
    cure = blast(table, range=0, area_size=4.5, harm="", dice="1")
    table.ysolde.does("use_item", item=cure, aim=at(0, 2))
    assert hps(table, *EVERYONE) == [2, 23, 10, 10, 12, 12]


def test_the_gm_s_template_picks_the_targets_of_a_trap(table, board):
    points = f"{at(2, 2)} {at(3, 2)}"
    laid = table.gm.does("place_area", map=str(board.pk), shape="circle", points=points)
    table.gm.does("make_effect", harm="3", template=laid["entries"][0]["mark"])
    assert hps(table, *EVERYONE) == [17, 24, 9, 9, 12, 12]
