"""A Markdown text, cut by markdown-it into titled sections with their grids and other lines."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from markdown_it.token import Token

from campaign.library.importers.grids import Line
from campaign.library.importers.limits import refuse_too_much_markdown
from campaign.library.importers.lists import is_item
from campaign.library.importers.markup import BARE_PIPE, RULE, Numbered, plain_markdown

BOLD_LINE = re.compile(r"\*\*[^*|]+\*\*\s?:?")
CALLOUT = re.compile(r"\[![\w-]+(?:\|[^\]]*)?\][+-]? *(.*)")
TEXT_FENCE = re.compile(r"(?:|md|markdown|te?xt|plaintext|ad-\S+)", re.IGNORECASE)
DEEPEST_FENCE = 3

# Blocks alone. Lists stay as lines, since their numbers are ranges, and so does indented text.
_parser = MarkdownIt("zero").enable(["table", "heading", "lheading", "blockquote", "fence", "hr"])
_parser.core.ruler.disable(["inline", "text_join"])


@dataclass
class MarkdownGrid:
    lines: list[Line]
    has_header: bool  # Its first line stands above a rule, and is not empty.
    intro: str = ""  # The prose just above it.


@dataclass
class Section:
    title: str = ""
    grids: list[MarkdownGrid] = field(default_factory=list)
    prose: list[Numbered] = field(default_factory=list)
    code: list[Numbered] = field(default_factory=list)  # Where each block starts, and its language.


def sections_of(lines: Sequence[Numbered]) -> list[Section]:
    refuse_too_much_markdown(lines)
    reader = _Reader()
    reader.read(lines, depth=0)
    return reader.sections


class _Reader:
    def __init__(self) -> None:
        self.sections = [Section()]
        self._grid: MarkdownGrid | None = None  # Until something else comes, it may go on.
        self._intro: list[str] = []

    def read(self, lines: Sequence[Numbered], depth: int) -> None:
        tokens = _parser.parse("\n".join(line for _number, line in lines))
        for place, token in enumerate(tokens):
            if token.type not in ("table_open", "paragraph_open", "heading_open", "fence"):
                continue
            start, end = token.map or (0, 0)
            block = [(number, line.lstrip("> \t").rstrip()) for number, line in lines[start:end]]
            if token.type == "table_open":
                self._table(block, _rows(tokens, place))
            elif token.type == "paragraph_open":
                self._lines(block)
            elif token.type == "fence":
                self._fence(token, block, depth)
            elif token.markup.startswith("#"):
                self._title(tokens[place + 1].content)
            else:
                self._underlined(block[:-1])

    def _table(self, block: list[Numbered], rows: list[list[str]]) -> None:
        written = [block[0], *block[2:]]
        width = len(rows[0])
        if any(not _has_cells(line) or _width(line) > width for _n, line in written):
            self._lines(block)
        else:
            self._add(list(zip(written, rows, strict=True)), has_rule=True)

    def _lines(self, block: Sequence[Numbered]) -> None:
        """Prose, or a table that strict Markdown would refuse or trim."""
        run: list[Numbered] = []
        has_rule = False
        following = [line for _number, line in block[1:]] + [""]
        for (number, line), below in zip(block, following, strict=False):
            starts = _has_cells(line) and bool(RULE.fullmatch(below))
            if RULE.fullmatch(line):
                continue
            if starts or not (line.startswith("|") or (run and _has_cells(line))):
                self._add(_recut(run), has_rule=has_rule)
                run, has_rule = [], starts
            if starts or run or line.startswith("|"):
                run.append((number, line))
            else:
                self._prose(number, line)
        self._add(_recut(run), has_rule=has_rule)

    def _add(self, rows: Sequence[tuple[Numbered, list[str]]], *, has_rule: bool) -> None:
        lines = [Line(number, [*map(plain_markdown, cells)]) for (number, _line), cells in rows]
        if not lines:
            return
        if has_rule or self._grid is None:
            self._grid = MarkdownGrid([], has_rule and bool(lines[0].filled), " ".join(self._intro))
            self.sections[-1].grids.append(self._grid)
            self._intro = []
        self._grid.lines += [line for line in lines if line.filled]

    def _prose(self, number: int, line: str) -> None:
        self._grid = None
        callout = CALLOUT.fullmatch(line)
        if callout and callout[1]:
            self._title(callout[1])
        elif BOLD_LINE.fullmatch(line):
            self._title(line)
        elif line and not callout:
            self.sections[-1].prose.append((number, line))
            self._intro.append(line)

    def _underlined(self, block: Sequence[Numbered]) -> None:
        """Only the line just above the underline is a title, and not if it ends a list."""
        last = block[-1][1]
        is_title = not is_item(last) and not _has_cells(last)
        self._lines(block[:-1] if is_title else block)
        self._grid = None
        if is_title:
            self._title(last)

    def _title(self, written: str) -> None:
        self.sections.append(Section(plain_markdown(written).rstrip(": \u00a0")))
        self._grid, self._intro = None, []

    def _fence(self, token: Token, block: Sequence[Numbered], depth: int) -> None:
        self._grid, language = None, token.info.strip()
        if TEXT_FENCE.fullmatch(language) and depth < DEEPEST_FENCE:
            numbers = (number for number, _line in block[1:])
            self.read(list(zip(numbers, token.content.splitlines(), strict=False)), depth + 1)
        else:
            self.sections[-1].code.append((block[0][0], language))


def _rows(tokens: Sequence[Token], start: int) -> list[list[str]]:
    """The cells of the table that opens there."""
    rows: list[list[str]] = []
    for place in range(start, len(tokens)):
        token = tokens[place]
        if token.type == "table_close":
            break
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            rows[-1].append(token.content)
    return rows


def _recut(run: Sequence[Numbered]) -> list[tuple[Numbered, list[str]]]:
    """Cut again under headings as wide as their widest line, so that no cell is dropped."""
    if not run:
        return []
    width = max(1, *(_width(line) for _number, line in run))
    rows = (f"|{line.removeprefix('|')}" + " |" * (width - _width(line)) for _number, line in run)
    tokens = _parser.parse("\n".join(["|" + " |" * width, "|" + "-|" * width, *rows]))
    return list(zip(run, _rows(tokens, 0)[1:], strict=False))


def _has_cells(line: str) -> bool:
    return bool(BARE_PIPE.search(line))


def _width(line: str) -> int:
    is_closed = line.endswith("|") and not line.endswith("\\|")
    return len(BARE_PIPE.findall(line)) + 1 - line.startswith("|") - is_closed
