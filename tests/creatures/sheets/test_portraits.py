import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.cast import PICTURE, picture


def upload(table, content):
    fields = {"creature": table.id("Ilan"), "picture": SimpleUploadedFile("me.jpg", content)}
    return table.ilan.client.post(f"{table.ilan.home}act/set_portrait", fields)


def portrait_of(table, name, person):
    return person.client.get(f"{person.home}portrait/{table.creature(name).portrait}")


@pytest.mark.parametrize(
    ("format", "mode", "colour"),
    [
        ("JPEG", "RGB", (128, 128, 128)),
        ("JPEG", "CMYK", (0, 0, 0, 127)),
        ("PNG", "RGBA", (128, 128, 128, 255)),
        ("PNG", "I;16", 32768),
        ("GIF", "L", 128),
        ("WEBP", "RGB", (128, 128, 128)),
    ],
)
def test_usual_pictures_become_a_small_square(table, format, mode, colour):  # noqa: A002
    assert upload(table, picture((900, 500), format, mode, colour)).status_code == 200
    served = Image.open(io.BytesIO(portrait_of(table, "Ilan", table.maelle).content))
    assert served.size == (224, 224)
    assert served.convert("L").getpixel((100, 100)) == pytest.approx(128, abs=4)


def test_a_phone_photo_is_turned_upright_and_loses_its_metadata(table):
    photo, exif, saved = Image.new("L", (400, 400)), Image.Exif(), io.BytesIO()
    photo.paste(255, (0, 0, 200, 400))
    exif.update({0x0112: 6, 0x010F: "PhoneMaker"})  # Turned a quarter clockwise, left becomes top.
    photo.save(saved, "JPEG", exif=exif)
    upload(table, saved.getvalue())
    content = portrait_of(table, "Ilan", table.gm).content
    served = Image.open(io.BytesIO(content)).convert("L")
    assert served.getpixel((200, 20)) > 200 > 50 > served.getpixel((20, 200))
    assert b"PhoneMaker" not in content


@pytest.mark.parametrize("content", [b"", b"<svg onload='x'/>", picture()[:200]])
def test_what_is_no_picture_is_refused(table, content):
    assert "not a JPEG, PNG" in upload(table, content).json()["error"]


def test_too_many_pixels_are_refused(table):
    assert (
        "64 megapixels" in upload(table, picture((9000, 9000), mode="1", colour=0)).json()["error"]
    )


def test_a_hidden_enemys_portrait_is_the_gms_alone(table):
    table.gm.does("set_portrait", creature=table.id("Prowler 3"), picture=PICTURE)
    assert portrait_of(table, "Prowler 3", table.gm).status_code == 200
    assert portrait_of(table, "Prowler 3", table.ilan).status_code == 404
    invited = f"{table.campaign.invite_path}portrait/{table.creature('Prowler 3').portrait}"
    assert table.ilan.client.get(invited).status_code == 404
