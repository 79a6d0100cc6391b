"""Lines of sight, against a ray tested on every wall in exact fractions."""

import math
import random
from fractions import Fraction

import pytest

from rules.board.walls import Barriers

REACH = 100
ROOM = [(0, 0, 10, 0), (10, 0, 10, 10), (10, 10, 0, 10), (0, 10, 0, 0)]


def side(a, b, c):
    turn = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    return (turn > 0) - (turn < 0)


def is_crossed(walls, a, b):
    a, b = (tuple(map(Fraction, each)) for each in (a, b))
    return any(
        side(a, b, c) != side(a, b, d) and side(c, d, a) != side(c, d, b)
        for c, d in ((each[:2], each[2:]) for each in walls)
    )


def is_inside(outline, point):
    """By counting the edges to its right."""
    x, y = point
    edges = zip(outline, (*outline[1:], outline[0]), strict=True)
    return bool(
        sum(
            (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
            for (x1, y1), (x2, y2) in edges
        )
        % 2
    )


def tangle(chance, count, span, longest):
    """On whole numbers, so that walls cross, meet, overlap and line up all the time."""
    starts = [(chance.randint(0, span), chance.randint(0, span)) for _ in range(count)]
    return [
        (x, y, x + chance.randint(-longest, longest), y + chance.randint(-longest, longest))
        for x, y in starts
    ]


def anywhere(chance, span):
    return chance.uniform(-1, span + 1), chance.uniform(-1, span + 1)


@pytest.mark.parametrize("seed", range(12))
def test_a_horizon_and_its_outline_agree_with_a_ray_on_every_wall(seed):
    chance = random.Random(seed)
    span = chance.choice((5, 14))
    walls = tangle(chance, chance.choice((6, 45)), span, 3)
    barriers, viewer = Barriers(walls), anywhere(chance, span)
    horizon = barriers.horizon(viewer, REACH)
    nearby = [(viewer[0] + chance.gauss(0, 1), viewer[1] + chance.gauss(0, 1)) for _ in range(15)]
    for point in nearby + [anywhere(chance, span) for _ in range(15)]:
        hidden = is_crossed(walls, viewer, point)
        assert barriers.blocks(viewer, point) == hidden
        assert horizon.contains(point) == is_inside(horizon.outline, point) == (not hidden)


@pytest.mark.parametrize("seed", range(20))
def test_a_viewer_on_a_wall_or_in_line_with_one_sees_no_farther_than_it_could_walk(seed):
    chance = random.Random(seed)
    walls = tangle(chance, 200, 20, 2)
    barriers = Barriers(walls[150:], upon=Barriers(walls[:150]))
    for _ in range(5):
        viewer = chance.randint(0, 40) / 2, chance.randint(0, 40) / 2
        horizon = barriers.horizon(viewer, REACH)
        assert list(horizon.bearings) == sorted(horizon.bearings)
        for _ in range(40):
            point = viewer[0] + chance.gauss(0, 2), viewer[1] + chance.gauss(0, 2)
            if horizon.contains(point) == barriers.blocks(viewer, point):
                # A step may not graze the end of a wall, whereas a look may.
                assert horizon.contains(point)
                assert any(grazes(viewer, point, end) for it in walls for end in (it[:2], it[2:]))


@pytest.mark.parametrize("seed", range(5))
def test_a_disc_said_to_be_hidden_has_no_point_in_sight(seed):
    chance = random.Random(seed)
    horizon = Barriers(tangle(chance, 60, 20, 3)).horizon(anywhere(chance, 20), REACH)
    hidden = [each for each in (anywhere(chance, 20) for _ in range(200)) if horizon.hides(each, 1)]
    assert hidden
    for x, y in hidden:
        assert not any(horizon.contains((x + math.cos(n), y + math.sin(n))) for n in range(20))


def grazes(a, b, end):
    return math.dist(a, end) + math.dist(end, b) - math.dist(a, b) < 1e-3


@pytest.mark.parametrize("viewer", [(5, 5), (1, 1), (0, 0), (0, 5), (5, 0), (9.5, 0.5)])
def test_nothing_shows_through_the_corners_of_a_room(viewer):
    barriers = Barriers(ROOM)
    horizon = barriers.horizon(viewer, REACH)
    assert all(-1e-6 <= value <= 10 + 1e-6 for point in horizon.outline for value in point)
    for corner in ((0, 0), (10, 0), (10, 10), (0, 10)):
        beyond = 2 * corner[0] - viewer[0], 2 * corner[1] - viewer[1]
        if not all(0 <= value <= 10 for value in beyond):
            assert not horizon.contains(beyond)
            assert barriers.blocks(viewer, beyond)


def test_a_viewer_on_a_wall_is_on_one_side_of_it_for_sight_and_steps_alike():
    barriers = Barriers([(5, -50, 5, 50)])
    horizon = barriers.horizon((5, 5), REACH)
    assert (horizon.contains((4, 5)), horizon.contains((6, 5))) == (False, True)
    assert (barriers.blocks((4, 5), (5, 5)), barriers.blocks((6, 5), (5, 5))) == (True, False)


def test_a_step_cuts_no_corner_whichever_way_it_goes():
    for far_end in ((1, -5), (1, 5), (-5, 1), (5, 1)):
        barriers = Barriers([(1, 1, *far_end)])
        assert barriers.blocks((0.5, 0.5), (1.5, 1.5))
        assert barriers.blocks((1.5, 0.5), (0.5, 1.5))


@pytest.mark.parametrize(
    "door",
    [(5, 4.04, 5, 5.95), (5.06, 4, 5.06, 6), (5.05, 3.5, 5.05, 6.5), (4.95, 4.05, 5.05, 5.95)],
    ids=["short", "set back", "overlapping", "askew"],
)
def test_a_hairline_gap_around_a_door_is_sealed(door):
    walls = [*ROOM, (5, 0.03, 5, 4), (5, 6, 5, 9.98)]
    closed = Barriers([door], seal=0.1, upon=Barriers(walls, seal=0.1))
    viewers = [(x, y / 2) for x in (1, 4.5, 4.9) for y in range(1, 20)]

    def farthest(barriers):
        return max(x for each in viewers for x, _y in barriers.horizon(each, REACH).outline)

    assert farthest(Barriers([*walls, door])) > 5.3
    assert farthest(closed) < 5.1


def test_a_doorway_is_not_sealed():
    barriers = Barriers([(5, 0, 5, 4.8), (5, 5.2, 5, 10)], seal=0.1)
    assert barriers.horizon((1, 5), REACH).contains((9, 5))


def test_a_door_out_of_sight_leaves_a_horizon_as_it_was():
    walls = Barriers(ROOM)
    assert Barriers([(12, 0, 12, 9)], upon=walls).horizon((5, 5), 50) is walls.horizon((5, 5), 50)
    assert Barriers([(8, 0, 8, 9)], upon=walls).horizon((5, 5), 50) != walls.horizon((5, 5), 50)


def test_walls_of_no_length_and_no_walls_at_all_hide_nothing():
    for barriers in (Barriers([]), Barriers([(3, 3, 3, 3)], seal=1)):
        assert barriers.horizon((0, 0), REACH).contains((6, 6))
        assert not barriers.blocks((0, 0), (6, 6))
