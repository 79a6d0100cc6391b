"""Maps' files for tests: made here, or read in place from the shared samples."""

import base64
import io
import json
import secrets
from pathlib import Path

import pytest
from PIL import Image

SAMPLES = Path(__file__).parents[3] / "shared" / "data" / "maps"
RED, BLUE = (220, 30, 30), (30, 30, 220)


def sample(name):
    if not SAMPLES.is_dir():
        pytest.skip(f"The sample maps are not in {SAMPLES}")
    return next(SAMPLES.glob(f"{name}.*"))


def saved(image, format="PNG", **options):  # noqa: A002
    output = io.BytesIO()
    image.save(output, format, **options)
    return output.getvalue()


def halves(size=(1000, 500)):
    """Red on the left, and blue on the right."""
    image = Image.new("RGB", size, RED)
    image.paste(BLUE, (size[0] // 2, 0, *size))
    return image


def in_base64(data):
    return base64.b64encode(data).decode()


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def uvtt(**changes):
    """The two rooms of `maps.py`, cropped from a larger map at 3, 20. None drops a key."""
    document = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 3, "y": 20}, "map_size": {"x": 10, "y": 5}},
        "line_of_sight": [points((8, 15), (8, 22)), points((8, 23), (8, 25), (8, 25), (8, 30))],
        "portals": [{"bounds": points((8, 22), (8, 23)), "closed": True}],
        "lights": [{"position": {"x": 4.5, "y": 21}, "range": 4}],
        "environment": {"ambient_light": "ffffffff"},
        "image": in_base64(saved(halves())),
    } | changes
    kept = {key: value for key, value in document.items() if value is not None}
    return json.dumps(kept, indent=1).encode()


def post(person, path, body=b""):
    address = f"{person.home}board/upload/{path}"
    return person.client.post(address, body, content_type="application/octet-stream")


def send(person, data, name="map.png", chunk=1_000_000):
    """The upload's key, and the answer to reading it."""
    key = secrets.token_hex(16)
    for offset in range(0, len(data), chunk):
        sent = post(person, f"{key}?offset={offset}&size={len(data)}", data[offset:][:chunk])
        assert sent.status_code == 200, sent.json()
    return key, post(person, f"{key}/read?size={len(data)}&name={name}")


def upload_map(gm, data, name="map.png"):
    """The answer of the action."""
    key, read = send(gm, data, name)
    assert read.status_code == 200, read.json()
    return gm.does("add_map", upload=key)


def tile(person, picture, level=0, column=0, row=0, **headers):
    address = f"{person.home}board/tile/{picture['id']}/{level}/{column}/{row}"
    return person.client.get(address, headers=headers)


def pixels(response):
    assert (response.status_code, response.headers["Content-Type"]) == (200, "image/webp")
    return Image.open(io.BytesIO(response.content)).convert("RGB")


def is_about(colour, expected):
    return all(abs(one - other) <= 14 for one, other in zip(colour, expected, strict=True))
