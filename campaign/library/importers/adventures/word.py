"""A Word document as Markdown, and its pictures as files."""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZipFile, is_zipfile

from django.utils.translation import gettext as _

from campaign.content.files.errors import UnreadableError
from campaign.library.importers.adventures.files import File, members
from campaign.library.importers.adventures.word_markdown import as_markdown
from campaign.story.adventures import limits
from campaign.table.refusals import RefusalError
from campaign.table.searching import folded

MAX_XML_MEGABYTES = 64  # Each takes some thirty in memory while it is read.
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
HIDDEN_RUN = re.compile(rb'<w:vanish(?: w:val="(?:1|true|on)")? ?(?:/>|></w:vanish>)')
DEEPEST_STYLE = 20
SECRET = "blockquote.secret"
# The first that a paragraph style's name matches says what its paragraphs become.
STYLES = {
    SECRET: re.compile(r"\b(?:secrets?|gm|dm|mj)\b"),
    "blockquote.aloud": re.compile(r"read.?aloud|boxed|a lire|voix haute"),
    "blockquote": re.compile(r"quot|citation|block text|encadre"),
}


def contents_of(file: File) -> list[File]:
    """A .docx is a zip. Anything else has none."""
    opened = file.open()
    return list(members(opened)) if is_zipfile(opened) else []


def read_word(file: File) -> tuple[str, list[File]]:
    import mammoth  # A server that imports no document is spared its memory.

    pictures: list[File] = []
    folder = file.path[: file.path.rfind("/") + 1]
    stem = re.sub(r"\W+", "-", file.stem)

    def keep(image: Any) -> dict[str, str]:
        name = f"{stem}-{len(pictures) + 1}.{(image.content_type or '').rpartition('/')[2]}"
        with image.open() as content:
            pictures.append(File.of(folder + name, content.read()))
        limits.require_bytes(sum(each.size for each in pictures))
        limits.require_files(len(pictures))
        return {"src": name}

    if not (inside := {each.path: each for each in contents_of(file)}):
        cause = _("This is not a .docx file, or it has a password. Save it again as .docx.")
        raise UnreadableError(cause)
    xml = sum(it.size for it in inside.values() if "/media/" not in it.path and _is_text(it))
    sentence = _("A Word file holds at most %s MB of text and styles. Split it into chapters.")
    limits.require(xml / limits.MEGABYTE, MAX_XML_MEGABYTES, sentence)
    try:
        html = mammoth.convert_to_html(
            _with_hidden_text_marked(inside),
            style_map="\n".join(_style_map(inside.get("word/styles.xml"))),
            include_embedded_style_map=False,
            convert_image=mammoth.images.img_element(keep),
        ).value
        return as_markdown(html), pictures
    except RefusalError:
        raise
    except Exception as error:  # Mammoth raises whatever a damaged document leads it to.
        raise UnreadableError(_("This Word file is damaged. Save it again as .docx.")) from error


def _is_text(member: File) -> bool:
    return member.suffix not in (".odttf", ".bin", ".jpeg", ".png")


def _with_hidden_text_marked(inside: dict[str, File]) -> BytesIO:
    """Mammoth would take Word's hidden text for ordinary words, which players could be shown."""
    copy = BytesIO()
    with ZipFile(copy, "w") as archive:
        for path, member in inside.items():
            content = member.read()
            if member.suffix == ".xml":
                content = HIDDEN_RUN.sub(b'<w:highlight w:val="hidden"/>', content)
            archive.writestr(path, content)
    return copy


def _style_map(styles: File | None) -> Iterator[str]:
    yield "highlight[color='hidden'] => secret"
    yield "p[style-name='Title'] => h1:fresh"
    listed = ElementTree.fromstring(styles.read()).iter(f"{W}style") if styles else ()
    by_id = {style.get(f"{W}styleId", ""): style for style in listed}
    for key, style in by_id.items():
        if not re.fullmatch(r"[^\s\\]+", key):
            continue
        selector = re.sub(r"[^a-zA-Z]", r"\\\g<0>", key)
        name = next((each.get(f"{W}val", "") for each in style.iter(f"{W}name")), "")
        box = next((tag for tag, words in STYLES.items() if words.search(folded(name))), None)
        box = SECRET if _has("vanish", style, by_id) else box
        is_italic = _has("i", style, {})
        if style.get(f"{W}type") == "character" and (box == SECRET or is_italic):
            yield f"r.{selector} => {'secret' if box == SECRET else 'em'}"
        if style.get(f"{W}type") == "paragraph" and box:
            yield f"p.{selector} => {box} > p{'.italic' if is_italic else ''}:fresh"


def _has(effect: str, style: Element, by_id: dict[str, Element]) -> bool:
    """Set by this style, or else by those that it is based on."""
    for _ancestor in range(DEEPEST_STYLE):
        if (found := style.find(f"{W}rPr/{W}{effect}")) is not None:
            return found.get(f"{W}val") not in ("0", "false", "off")
        base = style.find(f"{W}basedOn")
        if base is None or base.get(f"{W}val") not in by_id:
            break
        style = by_id[base.attrib[f"{W}val"]]
    return False
