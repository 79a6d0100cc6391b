"""Bitmaps as base64 PNG. Their rows are a PNG's already, which Pillow would unpack and repack."""

import base64
import io
import struct
import zlib
from functools import lru_cache

from PIL import Image

from campaign.board.bitmaps import LONGEST_SIDE, Bits, Raster

SIGNATURE = b"\x89PNG\r\n\x1a\n"
GREY, PALETTE = 0, 3
DARK_DIM_BRIGHT = bytes([0] * 3 + [128] * 3 + [255] * 3)
MOST_PIXELS = 4 * LONGEST_SIDE**2
# Four bits, each moved to the low half of a pair.
SPREAD = [int("0".join(f"{nibble:04b}"), 2) for nibble in range(16)]
HIGH_HALVES = bytes(SPREAD[byte >> 4] for byte in range(256))
LOW_HALVES = bytes(SPREAD[byte & 15] for byte in range(256))


@lru_cache(maxsize=32)
def mask_text(raster: Raster, bits: Bits) -> str:
    return _text(_start(raster, 1, GREY), raster.rows(bits))


@lru_cache(maxsize=16)
def light_text(raster: Raster, lit: Bits, bright: Bits) -> str:
    """Two bits a pixel: 1 where it is dim, and 2 where it is bright."""
    dim_rows, bright_rows = raster.rows(lit ^ lit & bright), raster.rows(bright)
    rows = bytearray(2 * len(dim_rows))
    for start, halves in enumerate((HIGH_HALVES, LOW_HALVES)):
        dim_half = int.from_bytes(dim_rows.translate(halves))
        bright_half = int.from_bytes(bright_rows.translate(halves))
        rows[start::2] = (dim_half | bright_half << 1).to_bytes(len(dim_rows))
    doubled, wanted = 2 * raster.row_bytes, 1 + (raster.size[0] + 3) // 4
    trimmed = b"".join(rows[at : at + wanted] for at in range(1, len(rows), doubled))
    return _text(_start(raster, 2, PALETTE) + _chunk(b"PLTE", DARK_DIM_BRIGHT), trimmed)


def mask_bits(raster: Raster, text: str) -> Bits:
    """One of another size is stretched. One that cannot be read is empty."""
    try:
        data = base64.b64decode(text)
        return _read_own(raster, data) or _read_any(raster, data) if data else 0
    except (ValueError, OSError, SyntaxError, zlib.error, Image.DecompressionBombError):
        return 0


def _read_own(raster: Raster, data: bytes) -> Bits:
    start, length = _start(raster, 1, GREY), raster.row_bytes * raster.size[1]
    if not data.startswith(start) or not data.startswith(b"IDAT", len(start) + 4):
        return 0
    rows = zlib.decompressobj().decompress(data[len(start) + 8 :], length)
    is_plain = len(rows) == length and not any(rows[:: raster.row_bytes])
    return int.from_bytes(rows) & raster.everything if is_plain else 0


def _read_any(raster: Raster, data: bytes) -> Bits:
    with Image.open(io.BytesIO(data), formats=["PNG"]) as image:
        if image.width * image.height > MOST_PIXELS:
            return 0
        mask = image.convert("1", dither=Image.Dither.NONE)
        return raster.bits(mask.resize(raster.size, Image.Resampling.NEAREST))


def _start(raster: Raster, depth: int, colours: int) -> bytes:
    return SIGNATURE + _chunk(b"IHDR", struct.pack(">IIBB3x", *raster.size, depth, colours))


def _text(start: bytes, rows: bytes) -> str:
    data = zlib.compress(rows, 3)
    return base64.b64encode(start + _chunk(b"IDAT", data) + _chunk(b"IEND", b"")).decode()


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
