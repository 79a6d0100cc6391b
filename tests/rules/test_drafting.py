"""Templates, erasers and doorways, with a cell of 100."""

import math
import random

import pytest

from rules.board.areas import Area
from rules.board.drafting import Sweep, around_door, cell_outline, runs_within
from rules.board.grids import Grid
from rules.board.walls import Barriers


@pytest.mark.parametrize(
    ("shape", "end", "drawn"),
    [
        ("circle", (450, 250), ["..#..", ".###.", "#####", ".###.", "..#.."]),
        ("cone", (550, 250), [".....", "....#", "...##", "....#", "....."]),
        ("line", (450, 50), ["....#", "...#.", ".....", ".....", "....."]),
        ("square", (50, 350), [".....", ".....", "###..", "###..", "....."]),
    ],
)
def test_the_cells_of_each_shape(shape, end, drawn):
    area, centres = Area(shape, (250, 250), end, 100), range(50, 500, 100)
    assert ["".join(".#"[bool(area.touches((x, y), 1))] for x in centres) for y in centres] == drawn


def test_a_large_token_is_caught_by_one_cell_but_not_by_its_own_breath():
    assert Area("circle", (50, 50), (250, 50), 100).touches((300, 100), 2) == [(250, 50)]
    assert Area("cone", (100, 100), (500, 500), 100).touches((100, 100), 2) == []


def test_a_stroke_is_cut_where_it_leaves_a_region():
    runs = runs_within([(0, 0), (100, 0), (100, 40), (0, 40)], lambda it: it[0] <= 30, 10)
    assert runs == [[(0, 0), (30, 0)], [(30, 40), (0, 40)]]


def test_a_sweep_touches_what_a_dense_sampling_of_it_does():
    dice = random.Random(4)

    def samples(a, b):
        return [(a[0] + (b[0] - a[0]) * n / 40, a[1] + (b[1] - a[1]) * n / 40) for n in range(41)]

    for _ in range(150):
        a, b, c, d = ((dice.uniform(0, 100), dice.uniform(0, 100)) for _ in range(4))
        gap = min(math.dist(p, q) for p in samples(a, b) for q in samples(c, d))
        if abs(gap - 10) > 3:
            assert Sweep([a] * 25 + [b], 10).touches((c, d)) == (gap < 10)


@pytest.mark.parametrize(
    ("wall", "left"),
    [
        (((0, 0), (500, 0)), [((0, 0), (100, 0)), ((200, 0), (500, 0))]),
        (((150, 0), (0, 0)), [((0, 0), (100, 0))]),
        (((100, 0), (200, 0)), []),
        (((150, -50), (150, 50)), None),
        (((0, 60), (500, 60)), None),
        (((200, 0), (300, 0)), None),
    ],
)
def test_a_door_cuts_only_the_wall_under_it(wall, left):
    assert around_door(wall, ((100, 0), (200, 0)), 25) == ([wall] if left is None else left)


def test_a_door_drawn_askew_leaves_no_gap_when_shut_and_a_way_when_open():
    dice = random.Random(9)
    for _ in range(100):
        door = (100, dice.uniform(-20, 20)), (200, dice.uniform(-20, 20))
        stumps = [(*a, *b) for a, b in around_door(((-900, 0), (900, 0)), door, 25)]
        shut = Barriers([*stumps, (*door[0], *door[1])])
        assert not Barriers(stumps).blocks((150, -50), (150, 50))
        for _ in range(20):
            assert shut.blocks((dice.uniform(-200, 500), -30), (dice.uniform(-200, 500), 30))


@pytest.mark.parametrize("kind", ["square", "hex_rows", "hex_columns"])
def test_a_cell_s_corners_are_where_snapping_changes_its_mind(kind):
    grid = Grid(kind, 100, (7, 11))
    x, y = centre = grid.snap((300, 300))
    for corner_x, corner_y in cell_outline(grid, centre):
        just_in, just_out = ((x + (corner_x - x) * k, y + (corner_y - y) * k) for k in (0.98, 1.02))
        assert grid.snap(just_in) == centre != grid.snap(just_out)
