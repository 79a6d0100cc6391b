"""From the bytes of a file to its text, or to what it is instead."""

import math
import re
import unicodedata

from django.utils.translation import gettext as _

from campaign.content.files.archive_layout import MANIFEST
from campaign.content.files.errors import UnreadableError

ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp1252": "Windows-1252",
    "mac_roman": "Mac Roman",
}
SAMPLE = 4096
CONTROLS = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufeff]")
PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(?:heic|avif)", re.DOTALL
)


def decoded(data: bytes) -> tuple[str, str]:
    """The text and the name of its encoding. Any bytes can be read as Mac Roman."""
    import charset_normalizer  # 3 MiB, which a server that imports no file is spared.

    # With no threshold, the library lists every encoding that can read them, the likeliest first.
    matches = charset_normalizer.from_bytes(
        data, cp_isolation=[*ENCODINGS], threshold=math.inf, preemptive_behaviour=False
    )
    # Bytes are not valid UTF-8 by accident, however odd their text looks to the library.
    best = max(matches, key=lambda match: match.encoding == "utf_8")
    return str(best), ENCODINGS[best.encoding]


def text_of(data: bytes) -> tuple[str, str]:
    """As `decoded`, with a refusal that says what else the file is."""
    if cause := _other_format(data):
        raise UnreadableError(cause)
    text, encoding = decoded(data)
    if len(CONTROLS.findall(text[:SAMPLE])) > 3 + len(text[:SAMPLE]) // 20:
        cause = _("This cannot be read as text. Give JSON, CSV, Markdown or plain text, in UTF-8.")
        raise UnreadableError(cause)
    return text, encoding


def tidied(text: str) -> str:
    """With composed accents, one kind of line end, and no control character but tabs."""
    return unicodedata.normalize("NFC", CONTROLS.sub("", re.sub(r"\r\n?", "\n", text)))


def campaign_export() -> str:
    return _("This is a whole campaign. Import it from the page of your campaigns.")


def _other_format(data: bytes) -> str:
    spreadsheet = _("This is a spreadsheet. Save it as CSV, or copy its cells and paste them.")
    document = _("This is a PDF or a word processor’s file. Copy its table and paste it.")
    if data.startswith(b"PK\x03\x04"):
        # The names of an archive's files are in clear, so it need not be unpacked.
        ends = data[:SAMPLE] + data[-16 * SAMPLE :]
        if re.search(rb"xl/workbook|opendocument\.spreadsheet|Index/Document\.iwa", ends):
            return spreadsheet
        if re.search(rb"word/document|opendocument\.text", ends):
            return document
        if MANIFEST.encode() in ends:
            return campaign_export()
        return _("This is a ZIP archive. Unpack it, and import its files one by one.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return document if "WordDocument".encode("utf-16-le") in data else spreadsheet
    if data.startswith((b"%PDF", b"{\\rtf")):
        return document
    if PICTURE.match(data):
        return _("This is a picture. Add it to an adventure, or paste the text of its table.")
    return ""
