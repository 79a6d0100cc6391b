"""Universal VTT files, as `veillee inspect` and the import read them."""

import io
import json
import math
import random
import textwrap
from fractions import Fraction
from itertools import pairwise

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation

from campaign.board.maps import limits
from campaign.board.maps.uvtt import clipped, read_uvtt
from campaign.content.files.errors import UnreadableError
from campaign.library.importers.files import read_file
from tests.board.map_files import halves, in_base64, points, sample, saved, uvtt

TWO_ROOMS = {
    "kind": "map",
    "columns": 10,
    "rows": 5,
    "walls": [[5, 0, 5, 2], [5, 3, 5, 5]],
    "doors": [[5, 2, 5, 3]],
    "lights": [{"x": 1.5, "y": 1}],
}
PNG = saved(halves())


def inspected(path):
    output = io.StringIO()
    call_command("inspect", str(path), stdout=output)
    return json.loads(output.getvalue())


@pytest.fixture
def inspect(tmp_path):
    def run(data, name="rooms.dd2vtt"):
        (tmp_path / name).write_bytes(data)
        return inspected(tmp_path / name)

    return run


def exactly_clipped(segment, width, height):
    """Another way: of the two ends and the crossings of the edges, the outermost on the map."""
    x1, y1, x2, y2 = (Fraction(str(round(value, 6))) for value in segment)
    shares = {0, 1}
    shares |= {(x - x1) / (x2 - x1) for x in (0, width) if x1 != x2}
    shares |= {(y - y1) / (y2 - y1) for y in (0, height) if y1 != y2}
    along = [(x1 + t * (x2 - x1), y1 + t * (y2 - y1)) for t in sorted(shares) if 0 <= t <= 1]
    kept = [(x, y) for x, y in along if 0 <= x <= width and 0 <= y <= height]
    return [*map(float, kept[0] + kept[-1])] if len(set(kept)) > 1 else None


def test_clipping_agrees_with_exact_fractions():
    chance = random.Random(6)
    for _ in range(3000):
        segment = [chance.randint(-8, 28) / 2 for _ in range(4)]
        expected = exactly_clipped(segment, 10, 5)
        assert clipped(segment, 10, 5) == (expected and pytest.approx(expected, abs=1e-6)), segment


@pytest.mark.parametrize(
    ("name", "size", "doors", "opened", "lights", "has_picture"),
    [
        ("dungeondraft-cropped-red-tower", (10, 12), 4, 0, 0, True),
        ("dungeondraft-objects", (20, 20), 3, 0, 1, True),
        ("dungeondraft-webp-no-walls", (8, 8), 0, 0, 0, True),
        ("alchemist-rooms", (21, 14), 19, 13, 6, False),
        ("alchemist-cave", (65, 39), 25, 3, 40, False),
        ("converter-from-foundry", (33, 46), 0, 0, 0, False),
    ],
)
def test_real_exports(name, size, doors, opened, lights, has_picture):
    path = sample(name)
    found, plan, raw = inspected(path), read_uvtt(path.read_bytes()), json.loads(path.read_bytes())
    left, top = raw["resolution"]["map_origin"].values()
    segments = [
        exactly_clipped([a["x"] - left, a["y"] - top, b["x"] - left, b["y"] - top], *size)
        for line in raw["line_of_sight"] + raw.get("objects_line_of_sight", [])
        for a, b in pairwise(line)
    ]
    assert found["walls"] == [pytest.approx(each, abs=1e-5) for each in segments if each]
    assert (found["columns"], found["rows"]) == size
    assert (len(found["doors"]), len(found["lights"])) == (doors, lights)
    assert (sum(door.is_open for door in plan.doors), bool(plan.image)) == (opened, has_picture)


@pytest.mark.parametrize("name", ["rooms.dd2vtt", "ROOMS.UVTT", "a.df2vtt", "a.json", "a.csv", "a"])
def test_a_cropped_map_is_read_by_its_content(inspect, name):
    assert inspect(uvtt(), name) == TWO_ROOMS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252", "mac_roman"])
def test_as_windows_saves_it(inspect, encoding):
    text = uvtt(image="C:/Cartes/PATH.jpg").decode().replace("PATH", "Forêt")
    assert inspect(text.replace("\n", "\r\n").encode(encoding), "rooms.txt") == TWO_ROOMS


@pytest.mark.parametrize(
    "image",
    [
        f"data:image/png;base64,{in_base64(PNG)}",
        "\r\n".join(textwrap.wrap(in_base64(PNG), 76)),
        in_base64(PNG).rstrip("=").replace("+", "-").replace("/", "_"),
    ],
    ids=["address", "lines", "url-safe"],
)
def test_ways_to_write_the_picture(image):
    data = uvtt(image=image)
    assert read_uvtt(data).picture() == PNG
    assert read_uvtt(data.replace(rb"\r\n", b"\n")).picture() == PNG


def test_a_path_is_never_opened(tmp_path):
    (tmp_path / "map.png").write_bytes(PNG)
    assert read_uvtt(uvtt(image=str(tmp_path / "map.png"))).image == ""


def test_only_the_size_is_needed(inspect):
    data = b'{"resolution": {"map_size": {"x": 4.0, "y": 2.5}}, "lights": null}'
    empty = {"walls": [], "doors": [], "lights": []}
    assert inspect(data) == {"kind": "map", "columns": 4, "rows": 2.5, **empty}


def test_objects_block_sight_and_what_is_off_the_map_is_dropped(inspect):
    found = inspect(
        uvtt(
            line_of_sight=[points((0, 0), (2, 2)), points((1, 22), (3, 20), (1, 18))],
            objects_line_of_sight=[points((1, 19), (5, 23)), points((3, 20), (13, 20))],
            portals=[{"bounds": points((50, 1), (51, 1))}],
            lights=[{"position": {"x": 2.9, "y": 21}}],
        )
    )
    assert found["walls"] == [[0, 1, 2, 3], [0, 0, 10, 0]]
    assert found["doors"] == found["lights"] == []


def zigzag(count):
    return [points(*((4 + n % 2, 21) for n in range(count + 1)))]


BROKEN = {
    "is empty": b"",
    "cut short or damaged": uvtt()[:900],
    "not a Universal VTT map": PNG,
    "not a Universal VTT": b'{"name": "A table"}',
    "not a Universal": b'{"a":' * 5000,
    "resolution: This is needed": uvtt(resolution=None),
    "map_size › y: It must be a number": uvtt(resolution={"map_size": {"x": 3}}),
    "1 to 500 cells a side, and this one has 0 × 5": uvtt(
        resolution={"map_size": {"x": 0, "y": 5}}
    ),
    "this one has 9000 × 5": uvtt(resolution={"map_size": {"x": 9000, "y": 5}}),
    "line_of_sight: It must be a list": uvtt(line_of_sight="walls"),
    "line_of_sight › 1 › 2 › x": uvtt(line_of_sight=[points((1, 1), (math.nan, 1))]),
    "line_of_sight › 1 › 1 › y": uvtt(line_of_sight=[points((1, 10**400), (1, 1))]),
    "portals › 1 › bounds: A door needs its two ends": uvtt(portals=[{}]),
    "lights › 1 › range": uvtt(lights=[{"position": {"x": 1, "y": 1}, "range": math.inf}]),
    "at most 20,000 walls, not 20,001": uvtt(line_of_sight=zigzag(20_001)),
    "at most 1,000 doors": uvtt(portals=[{"bounds": points((8, 22), (8, 23))}] * 1001),
    "at most 500 lights": uvtt(lights=[{"position": {"x": 4, "y": 21}}] * 501),
    "far too many walls": b'{"line_of_sight": [%s[]]}' % (b"[]," * 1_000_001),
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_file_is_refused_in_both_languages(inspect, cause):
    with pytest.raises(CommandError, match=cause):
        inspect(BROKEN[cause])
    with translation.override("fr"), pytest.raises(UnreadableError, match=r"carte|fichier"):
        read_uvtt(BROKEN[cause])


def test_a_hundred_megabytes_and_no_more(inspect):
    largest = uvtt().ljust(limits.MAX_FILE_SIZE)
    assert inspect(largest, "map") == TWO_ROOMS
    with pytest.raises(CommandError, match="at most 100 MB"):
        inspect(largest + b" ", "map")


def test_the_library_points_to_the_map_tab():
    with pytest.raises(UnreadableError, match="Add it in the Map tab"):
        read_file(uvtt(), "rooms.json")
