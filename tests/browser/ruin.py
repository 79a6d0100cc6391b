"""A ruined pump house for the manual's picture, drawn here so that it is ours to show."""

import random
from itertools import pairwise, product

from PIL import Image, ImageDraw, ImageFilter

from tests.board.map_files import in_base64, points, saved, uvtt

CELL, COLUMNS, ROWS = 100, 14, 10
WALLS = [
    [(1, 6), (1, 1), (13, 1), (13, 9), (1, 9), (1, 7)],
    [(8, 1), (8, 3)],
    [(8, 4), (8, 9)],
    [(8, 6), (10, 6)],
    [(11, 6), (13, 6)],
    [(4, 4), (5, 4), (5, 5), (4, 5), (4, 4)],
]
DOORS = [[(8, 3), (8, 4)], [(10, 6), (11, 6)]]
LAMPS = [(2.5, 7.5), (6.5, 2.5), (11.5, 2.5)]


def picture():
    chance, image = random.Random(1), Image.new("RGB", (COLUMNS * CELL, ROWS * CELL), "#3c5138")
    draw, half = ImageDraw.Draw(image), CELL // 2
    for x, y in product(range(CELL, 13 * CELL, half), range(CELL, 9 * CELL, half)):
        grey = chance.randint(135, 165)
        draw.rectangle((x, y, x + half, y + half), (grey, grey - 8, grey - 24), "#6b6455", 2)
    for wall in WALLS:
        for ends in pairwise(wall):
            draw.line([(x * CELL, y * CELL) for x, y in ends], "#2b2723", 22)
    grain = Image.effect_noise(image.size, 60).filter(ImageFilter.GaussianBlur(3)).convert("RGB")
    return Image.blend(image, grain, 0.15)


def ruin_file():
    size = {"x": COLUMNS, "y": ROWS}
    content = uvtt(
        resolution={"map_origin": {"x": 0, "y": 0}, "map_size": size},
        line_of_sight=[points(*wall) for wall in WALLS],
        portals=[{"bounds": points(*door), "closed": True} for door in DOORS],
        lights=[{"position": points(lamp)[0], "range": 5} for lamp in LAMPS],
        environment={"ambient_light": "ff101018"},
        image=in_base64(saved(picture())),
    )
    return {"name": "Pump house.uvtt", "mimeType": "text/plain", "buffer": content}
