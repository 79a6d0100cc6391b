import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.story.notebook.models import NotePicture
from campaign.story.notebook.pictures import decoded_picture
from tests.cast import picture, soup
from tests.story.notebook.examples import written


def upload(table, content):
    fields = {"picture": SimpleUploadedFile("map.png", content)}
    return table.gm.client.post(f"{table.gm.home}act/add_picture", fields).json()


def illustrated(table, content):
    """A note, and the address of its picture."""
    note = written(table, text=f"![]({upload(table, content)['entries'][0]['address']})")
    return note, soup(table.gm.get("part/note", id=note)).select_one(".prose a")["href"]


def fetch(person, address, **headers):
    return person.client.get(person.home + address, headers=headers)


def opened(person, address):
    return Image.open(io.BytesIO(fetch(person, address).content))


def test_a_map_keeps_its_shape_and_has_a_lighter_copy(table):
    _note, address = illustrated(table, picture((6000, 1500)))
    assert opened(table.gm, address).size == (4096, 1024)
    assert opened(table.gm, f"{address}?small").size == (1200, 300)


def test_a_photo_is_turned_upright_and_stripped(table):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "Taken at home"
    _note, address = illustrated(table, picture((300, 100), "JPEG", exif=exif))
    assert opened(table.gm, f"{address}?small").size == (100, 300)
    assert b"Taken at home" not in fetch(table.gm, address).content


def test_it_is_served_only_while_its_note_may_be_read(table):
    note, address = illustrated(table, picture())
    key = address.rsplit("/", 1)[1]
    other = written(table, "Other", "No picture")
    table.gm.does("show_note", note=other, everyone=True)
    for guess in (address, f"note/picture/{key}", f"note/{other}/picture/{key}"):
        assert fetch(table.maelle, guess).status_code == 404
    table.gm.does("show_note", note=note, creatures=[table.id("Maëlle")])
    cached = {"If-None-Match": fetch(table.maelle, address)["ETag"]}
    assert fetch(table.maelle, address, **cached).status_code == 304
    assert fetch(table.ilan, address).status_code == 404
    assert fetch(table.stranger(), address).status_code == 404
    table.gm.does("take_note_back", note=note)
    assert fetch(table.maelle, address, **cached).status_code == 404


def test_the_same_picture_is_stored_once(table, monkeypatch):
    monkeypatch.setattr("campaign.story.notebook.pictures.MAX_PICTURES", 1)
    assert "error" not in upload(table, picture()) | upload(table, picture())
    assert NotePicture.objects.count() == 1
    assert "at most 1 pictures" in upload(table, picture(colour="red"))["error"]


def test_refusals_name_their_cause(table):
    assert "is not a JPEG" in upload(table, b"<svg onload='alert(1)'/>")["error"]
    assert "damaged" in upload(table, picture()[:200])["error"]
    assert "64 megapixels" in upload(table, picture((9000, 8000), mode="1", colour=1))["error"]
    assert "required" in table.gm.is_refused("add_picture")


@pytest.mark.parametrize(
    ("format", "mode", "colour", "expected"),
    [
        ("JPEG", "CMYK", (0, 255, 255, 0), (255, 0, 0, 255)),
        ("PNG", "I;16", 32768, (128, 128, 128, 255)),
        ("PNG", "1", 1, (255, 255, 255, 255)),
        ("PNG", "LA", (0, 128), (0, 0, 0, 128)),
        ("GIF", "P", "blue", (0, 0, 255, 255)),
        ("BMP", "RGB", "lime", (0, 255, 0, 255)),
    ],
)
def test_pictures_as_scanners_and_editors_save_them(format, mode, colour, expected):  # noqa: A002
    decoded = decoded_picture(io.BytesIO(picture((40, 30), format, mode, colour)))
    pixel = Image.open(io.BytesIO(decoded.webp)).convert("RGBA").getpixel((20, 15))
    assert pixel == pytest.approx(expected, abs=4)
