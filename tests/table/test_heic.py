"""An iPhone's photo is named for what it is, wherever a picture is taken."""

import base64
import io

import pytest
from PIL import Image

from campaign.table.pictures import upright_picture
from tests.board.map_files import send


def heif(major, *compatible):
    brands = b"".join([major, bytes(4), *compatible])
    return (8 + len(brands)).to_bytes(4, "big") + b"ftyp" + brands + b"\0\0\1\0meta" + bytes(300)


@pytest.mark.parametrize(
    "photo",
    [
        heif(b"heic", b"mif1", b"MiHB", b"MiHE", b"MiPr", b"miaf", b"heic", b"tmap"),
        heif(b"mif1", b"heix"),
        heif(b"msf1", b"hevc"),
    ],
    ids=["iphone", "ten bits", "burst"],
)
def test_every_upload_says_what_to_do_with_a_heic_photo(table, photo):
    text = base64.b64encode(photo).decode()
    causes = [
        table.ilan.is_refused("set_portrait", creature=table.id("Ilan"), picture=text),
        table.gm.is_refused("add_picture", picture=text),
        table.gm.is_refused("add_map", file=text),
        send(table.gm, photo)[1].json()["error"],
    ]
    for cause in causes:
        assert "HEIC" in cause
        assert "Export it as JPEG" in cause


def test_a_film_is_not_called_a_photo(table):
    film = base64.b64encode(heif(b"qt  ", b"qt  ")).decode()
    assert "not a JPEG" in table.gm.is_refused("add_picture", picture=film)


def test_avif_shares_the_container_and_is_read():
    avif = io.BytesIO()
    Image.new("RGB", (30, 20)).save(avif, "AVIF")
    assert b"mif1" in avif.getvalue()[:40]
    assert upright_picture(avif, side=100).size == (30, 20)
