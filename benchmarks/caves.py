"""Plans to measure the board on, in cells."""

import math
import random
from dataclasses import replace
from itertools import pairwise

from campaign.board.maps.uvtt import Light, Plan

COLUMNS, ROWS = 48, 36
OUTER_WALLS, PILLARS, PILLAR_WALLS = 151, 20, 10
LIGHTS = 40


def generated_cave() -> Plan:
    """One hall with a ragged edge and pillars: 351 walls, and more in view than in tunnels."""
    chance = random.Random(1)
    walls = _ring(chance, (COLUMNS / 2, ROWS / 2), (COLUMNS / 2, ROWS / 2), OUTER_WALLS, 0.1)
    for number in range(PILLARS):
        centre = 9 + number % 5 * 7.5 + chance.random(), 8 + number // 5 * 6.5 + chance.random()
        walls += _ring(chance, centre, (2, 2), PILLAR_WALLS, 0.5)
    lights = [Light(chance.uniform(6, 42), chance.uniform(6, 30), 4) for _ in range(LIGHTS)]
    return Plan(COLUMNS, ROWS, walls, [], lights, ambient=0, image="")


def roughened(plan: Plan, pieces: int) -> Plan:
    """Each wall is broken into a zigzag, so that as much is in view, in more pieces."""
    chance, walls = random.Random(2), []
    for x1, y1, x2, y2 in plan.walls:
        sway = math.hypot(x2 - x1, y2 - y1) / pieces / 5
        bends = (
            (
                x1 + (x2 - x1) * step / pieces + chance.uniform(-sway, sway),
                y1 + (y2 - y1) * step / pieces + chance.uniform(-sway, sway),
            )
            for step in range(1, pieces)
        )
        walls += [[*start, *end] for start, end in pairwise([(x1, y1), *bends, (x2, y2)])]
    return replace(plan, walls=walls)


def _ring(
    chance: random.Random,
    centre: tuple[float, float],
    radii: tuple[float, float],
    count: int,
    raggedness: float,
) -> list[list[float]]:
    corners = []
    for number in range(count):
        bearing, out = 2 * math.pi * number / count, 1 - raggedness * chance.random()
        across, down = out * math.cos(bearing), out * math.sin(bearing)
        corners.append((centre[0] + radii[0] * across, centre[1] + radii[1] * down))
    return [[*start, *end] for start, end in pairwise([*corners, corners[0]])]
