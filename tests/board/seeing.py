"""Reading what a seat was sent of the board, with Pillow alone."""

import base64
import io

from PIL import Image

from campaign.models import Creature


def names_on(person):
    ids = [each["creature"] for each in person.section("tokens")]
    return {each.name for each in Creature.objects.filter(pk__in=ids)}


def picture_of(person, name):
    text = person.section("sight")[name]
    return text and Image.open(io.BytesIO(base64.b64decode(text))).convert("L")


def grey_at(person, name, *points):
    """0, 128 or 255 at each point."""
    picture = picture_of(person, name)
    scale = picture.width / person.section("map")["width"]
    return [picture.getpixel((int(x * scale), int(y * scale))) for x, y in points]


def has(person, name, *points):
    return [bool(grey) for grey in grey_at(person, name, *points)]


def covers(mask, map_, point):
    x, y = (int(each * mask.width / map_.width) for each in point)
    return bool(mask.getpixel((min(x, mask.width - 1), min(y, mask.height - 1))))
