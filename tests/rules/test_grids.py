import math
import random

import pytest

from rules.board.grids import Grid
from rules.board.placing import spread
from rules.board.walls import Barriers

SQUARES = Grid("square", 100, (10, 20), 1.5)
HEXAGONS = [Grid(kind, 80, (7, -3), 2) for kind in ("hex_rows", "hex_columns")]


def test_odd_sizes_rest_on_a_square_and_even_ones_on_a_corner():
    assert [SQUARES.snap((190, 130), size) for size in (1, 2, 3)] == [
        (160, 170),
        (210, 120),
        (160, 170),
    ]
    assert SQUARES.snap((-1, 0)) == (-40, -30)


def test_a_diagonal_counts_as_one_square_and_large_tokens_reach_from_their_edge():
    assert SQUARES.distance((60, 70), (360, 270)) == 4.5
    assert SQUARES.between((60, 70), 1, (210, 220), 2) == 1.5
    assert SQUARES.between((110, 120), 2, (560, 170), 3) == 4.5
    assert SQUARES.distance((60, 70), (60, 70)) == 0


def test_without_a_grid_nothing_snaps_and_lines_are_straight():
    free = Grid("none", 100, (0, 0), 2)
    assert (free.snap((3, 4)), free.distance((0, 0), (300, 400))) == ((3, 4), 10)
    assert free.units(3) == 150


def test_hexagons_in_rows_have_neighbours_beside_them_and_those_in_columns_above():
    assert (87, -3) in HEXAGONS[0].neighbours((7, -3))
    assert (7, 77) in HEXAGONS[1].neighbours((7, -3))


@pytest.mark.parametrize("grid", HEXAGONS)
def test_hexagons_agree_with_a_walk_from_one_to_the_next(grid):
    steps = {(7, -3): 0}
    for ring in range(1, 6):
        for centre in list(steps):
            for each in grid.neighbours(centre):
                assert math.dist(centre, each) == pytest.approx(80)
                steps.setdefault(each, ring)
    assert len(steps) == 91
    assert all(grid.distance((7, -3), centre) == 2 * ring for centre, ring in steps.items())
    chance = random.Random(1)
    for _ in range(100):
        point = chance.uniform(-200, 200), chance.uniform(-200, 200)
        assert grid.snap(point) == min(steps, key=lambda centre: math.dist(centre, point))


@pytest.mark.parametrize("grid", [SQUARES, *HEXAGONS, Grid("none", 100)])
def test_tokens_spread_without_touching_or_crossing_a_wall(grid):
    sizes = [1, 2, 1, 3, 1, 1, 1]
    places = spread(
        grid,
        Barriers([(500, -10, 500, 1010)]),
        (440, 500),
        sizes,
        taken=[(grid.snap((340, 500)), 1)],
        allowed=lambda point: all(0 <= value <= 1000 for value in point),
    )
    assert places[0] == grid.snap((440, 500))
    assert all(x < 500 for x, _y in places)
    placed = [*zip(places, sizes, strict=True), (grid.snap((340, 500)), 1)]
    for number, (place, size) in enumerate(placed):
        for other, other_size in placed[:number]:
            assert math.dist(place, other) > 0.94 * grid.cell * (size + other_size) / 2


def test_tokens_pile_up_in_a_full_closet():
    closet = Barriers(
        [(10, 20, 210, 20), (210, 20, 210, 120), (210, 120, 10, 120), (10, 120, 10, 20)]
    )
    places = spread(SQUARES, closet, (50, 50), [1, 1, 1], taken=[], allowed=lambda _point: True)
    assert places == [(60, 70), (160, 70), (60, 70)]
