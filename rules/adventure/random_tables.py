"""Which tables and lists are rolled on. Their rows are left to the library's reader of tables."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.adventure.blocks import Block
from rules.adventure.phrases import Table
from rules.adventure.plain import Prose
from rules.adventure.traced import RESERVED, Traced, joined
from rules.table_headings import DIE, die_named_in, role_of
from rules.table_text import as_hidden

FACES = re.compile(r"(?P<low>[0-9]{1,3})(?:\s?(?:[-–—]|à|to)\s?(?P<high>[0-9]{1,3}))?\+?")
ROW = re.compile(rf"{FACES.pattern}(?=\s?[.):\t–—-]|\s)")
NAMED_DIE = re.compile(rf"(?<!\w){DIE}(?!\w)", re.IGNORECASE)
MARGIN = re.compile(r"^[ \t]*+(?:>[ ]?)*+", re.MULTILINE)
MARKS = re.compile(f"[{RESERVED}]")
LONGEST_INTRO = 300
MOST_BLOCKS = 400  # In a list.
COUNTS_SOMETHING = re.compile(r" (?!(?:rumou?r|rumeur|encounter|rencontre|event|evenement)s)[a-z]")


def with_random_tables(blocks: list[Block], source: str) -> Iterator[Block]:
    for at, block in enumerate(blocks):
        above = blocks[at - 1] if at else None
        table = None
        if block.kind == "table":
            table = _of_table(block, above, source)
        elif block.kind in ("heading", "paragraph", "quote", "item"):
            table = _of_list(blocks, at, source)
        if table is None:
            yield block
            continue
        kept = [it for it in block.phrases if it.end <= table.start or it.start >= table.end]
        yield replace(block, phrases=tuple(sorted([*kept, table], key=lambda it: it.start)))


def _of_table(block: Block, above: Block | None, source: str) -> Table | None:
    prose = Prose(block.body)
    rows = [cells for cells in prose.rows() if any(cell[0].strip(" :-") for cell in cells)]
    if len(rows) < 3:
        return None
    heading, faces = rows[0][0][0].strip(), [FACES.fullmatch(row[0][0].strip()) for row in rows[1:]]
    die = die_named_in(heading[:80])
    if not die and above and len(above.text) < LONGEST_INTRO:
        named = die_named_in(above.text)
        die = named if named and _covers(named, faces) else ""
    is_rolled = role_of(heading) == "roll" and not re.match("(?i)range|plage|interv", heading)
    if not (die or is_rolled) or 2 * sum(map(bool, faces)) < len(faces):
        return None
    cell = next(cell for cell in rows[0] if cell[0].strip())
    first = cell.start() + len(cell[0]) - len(cell[0].lstrip())
    start, end = prose.traced.span(first, first + len(cell[0].strip()))
    written = _written(block, source, block.start, block.end)
    is_html = "</t" in written.lower()
    title = rows[0][1][0].strip() if len(rows[0]) == 2 else ""
    return Table(
        start=start,
        end=end,
        words=MARKS.sub("", cell[0].strip()),
        die=die,
        title="" if role_of(title) == "text" else MARKS.sub("", title).strip(),
        markdown=MARKS.sub("", block.body.text) if is_html else _under(die, above, written),
    )


def _written(block: Block, source: str, start: int, end: int) -> str:
    """Some of its source, with each secret between `%%` on one line, where no row can cut it."""
    parts = []
    first, last = (bisect_left(block.secrets, at, key=lambda it: it.start) for at in (start, end))
    for secret in block.secrets[first:last]:
        words = " ".join(" ".join(each.all_text for each in secret.blocks).split())
        parts += [source[start : secret.start], as_hidden(words.replace("|", "/"))]
        start = secret.end
    return MARGIN.sub("", "".join([*parts, source[start:end]]))


def _under(die: str, above: Block | None, table: str) -> str:
    """With the sentence above it, which may name its die, or say to roll on each column."""
    intro = (
        above.text if above and len(above.text) < LONGEST_INTRO and "|" not in above.text else die
    )
    return f"({intro})\n\n{table}"


def _covers(die: str, faces: Sequence[re.Match[str] | None]) -> bool:
    """Whether the rows run from its lowest result to its highest."""
    count, _d, sides = die.lower().replace("%", "100").partition("d")
    first, last = faces[0], faces[-1]
    if not (first and last and sides.isdigit()):
        return False
    highest = int(last["high"] or last["low"]) or int(sides)
    return int(first["low"]) == int(count or 1) and highest == int(count or 1) * int(sides)


def _of_list(blocks: list[Block], at: int, source: str) -> Table | None:
    """A list under a line that names a die, with a row for each of its results."""
    intro = blocks[at]
    if not NAMED_DIE.search(intro.text) or (ROW.match(intro.text) and intro.kind == "paragraph"):
        return None
    lines = intro.body.lines()
    first_row = next((n for n, line in enumerate(lines) if n and ROW.match(line.text)), len(lines))
    prose = Prose(joined(lines[:first_row], "\n"))
    dice = list(NAMED_DIE.finditer(prose.written, max(0, len(prose.written) - LONGEST_INTRO)))
    rows = _lines(intro, lines[first_row:], source) or _rows_below(blocks, at, source)
    if not dice or len(rows) < 2:
        return None
    faces = [ROW.match(row.replace("*", "")) for row in rows]
    die = dice[-1][0]
    if not all(faces):
        rows = [f"{number}. {row}" for number, row in enumerate(rows, 1)]
        faces = [ROW.match(row) for row in rows]
    elif len({face[0] for face in faces if face}) == 1:  # Markdown lets every item be "1.".
        rows = [f"{number}{row.lstrip('0123456789')}" for number, row in enumerate(rows, 1)]
        faces = [ROW.match(row) for row in rows]
    is_counting = COUNTS_SOMETHING.match(prose.text, dice[-1].end()) and intro.kind != "heading"
    numbered = [face for face in faces if face]
    if not _covers(die, sorted(numbered, key=lambda face: int(face["low"]) or 100)):
        return None
    if is_counting and not re.search(r"\b(?:roll|lance|jet|tire)", prose.text):
        return None
    start, end = prose.traced.span(*dice[-1].span())
    markdown = "\n".join([die, *rows])
    return Table(start=start, end=end, words=die, die=die, title="", markdown=markdown)


def _lines(block: Block, lines: list[Traced], source: str) -> list[str]:
    """Rows that are plain lines. One with no number goes on from the line above."""
    rows: list[list[str]] = []
    for line in lines:
        if ROW.match(line.text.replace("*", "")):
            rows.append([])
        if rows:
            rows[-1].append(_written(block, source, *line.span(0, len(line))))
    return [" ".join(" ".join(row).split()) for row in rows]


def _rows_below(blocks: list[Block], at: int, source: str) -> list[str]:
    depth, rows = blocks[at].depth + 1, []
    for index in range(at + 1, min(len(blocks), at + MOST_BLOCKS)):
        block = blocks[index]
        written = " ".join(_written(block, source, block.start, block.end).split())
        if block.depth == depth and block.marker:
            rows.append(written if block.marker == "•" else f"{block.marker} {written}")
        elif block.depth >= depth and rows:
            rows[-1] += f" {written}"
        elif block.kind == "paragraph" and ROW.match(block.text) and block.depth < depth:
            rows += _lines(block, block.body.lines(), source)
        elif rows or index > at + 1 or blocks[at].kind != "heading" or NAMED_DIE.search(block.text):
            break
    return rows
