"""Ways over a field of 8 cells by 8, of 100 units and 1.5 m each."""

import math
import random
from itertools import pairwise, product

import pytest

from campaign.board.maps.uvtt import read_uvtt
from rules.board.grids import Grid
from rules.board.paths import MOST_PLACES, Ground, find_way
from rules.board.walls import Barriers
from tests.board.map_files import sample

KINDS = ("square", "hex_rows", "hex_columns", "none")
CELLS = list(product(range(8), repeat=2))


def field(walls=(), *, kind="square", difficult=(), side=800, blocks=None):
    return Ground(
        Grid(kind, 100),
        1,
        blocks or Barriers(walls).blocks,
        lambda point: 0 <= min(point) <= max(point) <= side,
        lambda point: (point[0] // 100, point[1] // 100) in difficult,
    )


def centre(cell):
    return cell[0] * 100 + 50, cell[1] * 100 + 50


def cheapest(ground, start, mud):
    """Cells by their cost from the start, relaxed until nothing changes."""
    steps = [
        (a, b)
        for a, b in product(CELLS, repeat=2)
        if 0 < math.dist(a, b) < 2 and not ground.blocks(centre(a), centre(b))
    ]
    costs = dict.fromkeys(CELLS, math.inf) | {start: 0}
    while better := [(a, b) for a, b in steps if costs[a] + 1 + (b in mud) < costs[b]]:
        for a, b in better:
            costs[b] = min(costs[b], costs[a] + 1 + (b in mud))
    return costs


@pytest.mark.parametrize("seed", range(12))
def test_among_walls_on_the_grid_it_finds_what_counting_cells_does(seed):
    chance = random.Random(seed)
    walls = [
        (x * 100, y * 100, (x + across) * 100, (y + 1 - across) * 100)
        for (x, y), across in product(CELLS, (0, 1))
        if chance.random() < 0.25
    ]
    mud, start = set(chance.sample(CELLS, 12)), chance.choice(CELLS)
    ground = field(walls, difficult=mud)
    costs = cheapest(ground, start, mud)
    for end in chance.sample([cell for cell in CELLS if cell != start], 12):
        way = find_way(ground, centre(start), centre(end))
        assert (way is None) == (costs[end] == math.inf)
        if way:
            assert way.cost <= costs[end] * 1.5
            assert way.cost >= 1.5 * max(abs(a - b) for a, b in zip(start, end, strict=True))
            assert (way.points[0], way.points[-1]) == (centre(start), centre(end))
            assert not any(ground.blocks(*leg) for leg in pairwise(way.points))


def test_going_round_the_end_of_a_wall_takes_three_squares():
    assert find_way(field([(100, 0, 100, 100)]), (50, 50), (150, 50)).metres == 4.5


def test_hexagons_and_open_ground_have_their_own_distances():
    assert find_way(field(kind="hex_rows"), (0, 0), (400, 200 * math.sqrt(3))).metres == 9
    assert find_way(field(kind="none"), (0, 0), (300, 400)).metres == 7.5
    # Round the wall's end is 2 × 500 units at the very least.
    detour = find_way(field([(300, 0, 300, 400)], kind="none"), (0, 1), (600, 1))
    assert 15 <= detour.metres <= 15 * 1.15


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("gap", range(300, 400, 13))
def test_a_doorway_of_half_a_cell_is_passed_wherever_it_lies(kind, gap):
    ground = field([(417, -1, 417, gap), (417, gap + 50, 417, 801)], kind=kind)
    start, end = ground.cell_of((150, 120)), ground.cell_of((650, 120))
    way = find_way(ground, start, end)
    assert way.points[-1] == end
    assert not any(ground.blocks(*leg) for leg in pairwise(way.points))


def test_a_passage_that_misses_the_middle_of_its_cells_can_be_stood_in():
    ground = field([(100, 60, 800, 60), (100, 110, 800, 110), (100, 0, 100, 60)])
    x, y = find_way(ground, (50, 50), (450, 50)).points[-1]
    assert 400 < x < 500
    assert 60 < y < 100


def test_a_search_that_cannot_succeed_is_bounded():
    box = Barriers([(0, 100, 100, 100), (100, 0, 100, 100)])
    tried = []
    ground = field(side=50_000, blocks=lambda a, b: tried.append(a) or box.blocks(a, b))
    assert find_way(ground, (25_050, 25_050), (50, 50)) is None
    assert len(tried) < 3 * MOST_PLACES


@pytest.mark.parametrize("name", ["alchemist-rooms", "dungeondraft-cropped-red-tower"])
@pytest.mark.parametrize("kind", KINDS)
def test_each_doorway_of_an_imported_map_is_passed_when_open(name, kind):
    plan = read_uvtt(sample(name).read_bytes())
    walls = Barriers([[each * 100 for each in wall] for wall in plan.walls], seal=10)
    ground = field(kind=kind, side=5000, blocks=walls.blocks)
    for door in plan.doors:
        x1, y1, x2, y2 = (each * 100 for each in door.ends)
        out = 40 / math.hypot(x2 - x1, y2 - y1)
        # From one side of a jamb to the other.
        a = (x1 + (y2 - y1) * out, y1 - (x2 - x1) * out)
        b = (x1 - (y2 - y1) * out, y1 + (x2 - x1) * out)
        if ground.allows(a) and ground.allows(b):
            assert find_way(ground, a, b).metres <= 6, door
