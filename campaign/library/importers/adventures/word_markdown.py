"""From the HTML that mammoth writes to Markdown. Its own writer has no tables or quotations."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring

from campaign.content.files.decoding import tidied

MARKS = {"strong": "**", "em": "*", "s": "~~", "secret": "%%"}
CALLOUTS = {"aloud": "[!readaloud]\n", "secret": "[!secret]\n"}
HEADINGS = {f"h{level}": "#" * level for level in range(1, 7)}
BLOCKS = {"p", "ul", "ol", "blockquote", "table", *HEADINGS}
# What a GM types in Word as they would in a note, such as `[[a link]]`, keeps its meaning.
SPECIAL = re.compile(r"[*`]|(?<!\w)_|_(?!\w)")
LINE_START = re.compile(r"^[ \t]*+(#)?", re.MULTILINE)  # An indent would make code of it.
PUNCTUATION = " \u00a0:;,.!?’'"
WIDEST_CELL = 63  # Word's own limit, in columns.


def as_markdown(html: str) -> str:
    return "\n\n".join(_blocks(fromstring(f"<body>{tidied(html)}</body>"))) + "\n"


def _blocks(parent: Element) -> Iterator[str]:
    if parent.tag == "li" and (words := _inside(parent).strip()):
        yield words
    apart = BLOCKS if parent.tag == "li" else BLOCKS | {"img"}  # A picture that floats.
    yield from filter(None, (_block(child) for child in parent if child.tag in apart))


def _block(element: Element) -> str:
    if element.tag in ("ul", "ol"):
        return "\n".join(_items(element))
    if element.tag == "blockquote":
        return _quoted(CALLOUTS.get(element.get("class", ""), "") + "\n\n".join(_blocks(element)))
    if element.tag == "img":
        return _inline(element)
    if element.tag == "table":
        return _table(element)
    if element.tag in HEADINGS:
        title = " ".join(_inside(element, "strong", "em").split())
        return title and f"{HEADINGS[element.tag]} {title}"
    is_italic = element.get("class") == "italic"
    words = _marked(_inside(element, "em"), "*") if is_italic else _inside(element)
    return LINE_START.sub(lambda it: "\\#" if it[1] else "", words.strip())


def _items(listing: Element) -> Iterator[str]:
    for number, item in enumerate(listing, start=1):
        marker = f"{number}. " if listing.tag == "ol" else "- "
        yield marker + "\n".join(_blocks(item)).replace("\n", "\n" + " " * len(marker))


def _quoted(text: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in text.split("\n"))


def _table(table: Element) -> str:
    rows = [*table.findall("tr"), *table.findall("thead/tr"), *table.findall("tbody/tr")]
    if len(rows) == 1 and len(rows[0]) == 1:  # A box around a passage.
        return _quoted("\n\n".join(_blocks(rows[0][0])))
    lines = [[text for cell in row for text in _cell(cell)] for row in rows]
    if not (width := max(map(len, lines), default=0)):
        return ""
    lines[0] += [""] * (width - len(lines[0]))
    lines.insert(1, ["---"] * width)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _cell(cell: Element) -> list[str]:
    """With an empty one for each further column that it spans."""
    text = " ".join(" ".join(_blocks(cell)).split()).replace("|", "\\|")
    return [text, *[""] * (min(int(cell.get("colspan", 1)), WIDEST_CELL) - 1)]


def _inside(element: Element, *unmarked: str) -> str:
    pieces = [_escaped(element.text)]
    for child in element:
        pieces += ["" if child.tag in BLOCKS else _inline(child, *unmarked), _escaped(child.tail)]
    return "".join(pieces)


def _inline(element: Element, *unmarked: str) -> str:
    if element.tag == "br":
        return "  \n"
    if element.tag == "img":
        return f"![]({element.get('src')})"
    words, address = _inside(element, *unmarked, element.tag), element.get("href", "")
    if element.tag in MARKS and element.tag not in unmarked:
        # Markdown would not close the bold of "**Strength:**DC 12".
        is_tight = element.tag != "secret" and (element.tail or " ")[0].isalnum()
        core = words.rstrip(PUNCTUATION) if is_tight else words
        return _marked(core, MARKS[element.tag]) + words[len(core) :]
    if address.startswith("#") and words == "↑":  # The way back from a footnote.
        return ""
    return f"[{words}](<{address}>)" if words and address.startswith("http") else words


def _marked(words: str, mark: str) -> str:
    """Markdown wants no space just inside a mark."""
    core = words.strip()
    return words.replace(core, f"{mark}{core}{mark}", 1) if core else words


def _escaped(text: str | None) -> str:
    return SPECIAL.sub(r"\\\g<0>", text or "")
