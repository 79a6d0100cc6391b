"""From the bytes of a file to its text, or to what it is instead."""

import codecs
import re
import unicodedata

from django.utils.translation import gettext as _

from campaign.archive.layout import MANIFEST
from campaign.packs.errors import UnreadableError, at, line_place

# UTF-32's mark begins like UTF-16's.
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
SAMPLE = 4096
CONTROLS = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufeff]")
ACCENT_IN_UTF8 = re.compile(rb"\xc3[\x80-\xbf]")
PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(?:heic|avif)", re.DOTALL
)


def text_of(data: bytes) -> tuple[str, list[str]]:
    """The text, and a remark where its encoding is a guess."""
    if cause := _other_format(data):
        raise UnreadableError(cause)
    encoding = _encoding(data[:SAMPLE])
    try:
        text, remarks = data.decode(encoding), []
    except UnicodeDecodeError as error:
        if encoding != "utf-8" or ACCENT_IN_UTF8.search(data):
            line = data[: error.start].decode(encoding, "replace").count("\n") + 1
            cause = _("A character is damaged, or in another encoding. Save the file as UTF-8.")
            raise UnreadableError(at(line_place(line), cause)) from error
        text = data.decode("cp1252", "replace")
        remarks = [_("Read as Windows-1252. If some letters look wrong, save the file as UTF-8.")]
    if len(CONTROLS.findall(text[:SAMPLE])) > 3 + len(text[:SAMPLE]) // 20:
        raise UnreadableError(_("This is not a text file. Give JSON, CSV, Markdown or plain text."))
    return text, remarks


def tidied(text: str) -> str:
    """With composed accents, one kind of line end, and no control character but tabs."""
    return unicodedata.normalize("NFC", CONTROLS.sub("", re.sub(r"\r\n?", "\n", text)))


def campaign_export() -> str:
    return _("This is a whole campaign. Import it from the page of your campaigns.")


def _encoding(start: bytes) -> str:
    if marked := next((name for mark, name in MARKS.items() if start.startswith(mark)), ""):
        return marked
    # Without its mark, UTF-16 shows by the empty half of each digit, space and Latin letter.
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(odd - even) > 1 + len(start) // 20:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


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
        return _("This is a picture. Add it to a note, or paste the text of its table.")
    return ""
