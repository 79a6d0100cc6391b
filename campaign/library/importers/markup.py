"""HTML and Markdown as plain text, which is all that a row holds.

What their writer hid stays in the row between `%%`, so that a draw still keeps it from players.
"""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext as _
from markdown_it import MarkdownIt

from campaign.content.files.decoding import tidied
from campaign.content.files.errors import listed
from campaign.library.importers.limits import LONGEST_MARKDOWN_LINE
from rules.hidden_text import hidden_spans, split_hidden
from rules.table_text import as_hidden

BREAKS = re.compile(
    r"<(?:br|hr|/?(?:p|div|section|li|tr|h[1-6]|blockquote))\b[^<>]*>", re.IGNORECASE
)
CELL_ENDS = re.compile(r"</t[dh]>", re.IGNORECASE)
INLINE_SIGNS = re.compile(r"[*_`\\<&~]|\]\(")
WORDS_ALONE = re.compile(r"(?:[^\W_]|[ .,;'’–-])*+")
ATTRIBUTES = re.compile(r"\{:[^{}]*\}")  # Jekyll's, as in {:target="_blank"}.
TIMES = re.compile(r"(?<=[0-9])\*(?=[0-9])")  # In 1d6*10, no emphasis.
MOST_TAGS = 2000  # Parsing takes the square of their depth.
STAND_IN = "\ue000"  # For a hidden part, while the markup around it is removed.
STAND_INS = re.compile(f"{STAND_IN}([0-9]+){STAND_IN}")

_markdown = MarkdownIt("js-default", {"html": True})
COLUMN = " · "  # Between a table's name and one of its columns.
MOST_REPEATS = 10
ROLLER = re.compile(r"`dice(?:-mod|[+-])?: *+([^`]{1,300}+)`")
DRAW = re.compile(
    r"(?P<times>[0-9]{1,9}(?:d[0-9]{1,9})?)?d?\[\[(?P<target>[^\[\]|\\]++)[^\[\]]*+\]\]"
)
FLAG = re.compile(
    r"(?:no)?(?:dice|form|render|paren|round)|avg|none|exp|ceil|floor|signed|text\(.*"
)
RULE = re.compile(r"^(?=.*\|)(?=.*-)[-:|+> \t]+$", re.MULTILINE)  # Under a table's headings.
TABLE_ROW = re.compile(r"^[> \t]*+\|.*", re.MULTILINE)
BARE_PIPE = re.compile(r"(?<!\\)\|")
JOINED = "\0"  # Stands for a line break that was removed, so that lines keep their numbers.

Numbered = tuple[int, str]  # A line, after its number in the file.


def plain_html(markup: str) -> str:
    return _keeping_hidden(markup, _without_html)


def plain_markdown(text: str) -> str:
    if WORDS_ALONE.fullmatch(text):
        return text.strip()
    return _keeping_hidden(ROLLER.sub(_roller, text), _without_markdown)


def _keeping_hidden(text: str, flatten: Callable[[str], str]) -> str:
    text = text.replace(STAND_IN, "")
    around: list[str] = []
    marks: dict[str, str] = {}
    done = 0
    for start, end, content in hidden_spans(text):
        around.append(f"{text[done:start]}{STAND_IN}{len(marks)}{STAND_IN}")
        marks[str(len(marks))] = _mark(text[start:end], content, flatten)
        done = end
    flat = flatten("".join(around) + text[done:])
    flat = STAND_INS.sub(lambda stand_in: marks.get(stand_in[1], ""), flat)
    return re.sub(r"\n{2,}", "\n", flat).strip()


def _mark(written: str, content: str, flatten: Callable[[str], str]) -> str:
    """A link's words lie between two hidden parts, and it is written again as a wiki link."""
    if written.startswith(("]", "}")):
        return "]]"
    if written == "[" or written.startswith(("[[", "@")):
        return f"[[{content}|"
    words = as_hidden(flatten(content))
    return f"\n{words}\n" if words and BREAKS.match(written) else words


def _without_html(markup: str) -> str:
    if "<" in markup:
        markup = CELL_ENDS.sub(" ", BREAKS.sub("\n", markup))
        if markup.count("<") > MOST_TAGS:
            markup = re.sub(r"<[^<>]*>", "", markup).replace("<", "&lt;")
        import nh3

        markup = nh3.clean(markup, tags=set())
    lines = tidied(html.unescape(markup)).split("\n")
    return "\n".join(filter(None, (re.sub(r"[ \t]+", " ", line).strip() for line in lines)))


def _without_markdown(text: str) -> str:
    text = ATTRIBUTES.sub("", text).strip()
    if not INLINE_SIGNS.search(text):
        return text
    return _without_html(_markdown.renderInline(TIMES.sub(r"\\*", text)))


def _roller(roller: re.Match[str]) -> str:
    """A formula of Obsidian's Dice Roller, such as `dice: 1d6`, as a row's dice or links."""
    formula = roller[1].strip()
    if not (draw := DRAW.match(formula)):
        dice = formula.partition("|")[0].rstrip("\\ ")
        return f"[[{dice}]]" if re.search("[dD][0-9%F]", dice) else dice
    options = (each.strip("\\ ") for each in formula[draw.end() :].split("|"))
    column = next((each for each in options if each and not FLAG.fullmatch(each)), "")
    link = f"[[{COLUMN.join(filter(None, (draw['target'].strip(), column)))}]]"
    times = draw["times"] or "1"
    if not times.isdigit():
        return f"[[{times}]] × {link}"
    return ", ".join([link] * int(times)) if int(times) <= MOST_REPEATS else f"{times} × {link}"


@dataclass
class Source:
    lines: list[Numbered]
    front_matter: str
    remarks: list[str]  # On the lines that were wholly hidden.


def source_of(text: str, *, is_markdown: bool) -> Source:
    """Its lines, once what its writer hid can no longer be cut in two by a line or a cell."""
    source, text = Source([], "", []), text.replace(JOINED, "")
    if is_markdown:
        # Row by row first, or a comment that is never closed would take the rows below it.
        text = TABLE_ROW.sub(lambda row: _folded(row[0], is_markdown=True), text)
    first = next(hidden_spans(text), None)
    if first and not first.start and text.lstrip().startswith(("---", "+++")):
        source.front_matter = first.content
        text = "\n" * text.count("\n", 0, first.end) + text[first.end :]
    number, left_out = 1, []
    for written in _folded(text, is_markdown=is_markdown).split("\n"):
        line, (shown, hidden) = written.replace(JOINED, ""), split_hidden(written)
        above = source.lines[-1][1] if source.lines else ""
        if not hidden or shown.strip(f"> \t{JOINED}"):
            source.lines.append((number, line))
        elif line[0].isspace() and _can_go_on(above):
            source.lines[-1] = (source.lines[-1][0], f"{above} {line.strip()}")
        else:
            left_out.append(number)
        number += 1 + written.count(JOINED)
    if left_out:
        source.remarks.append(_("Lines left out, as comments: %s.") % listed(left_out))
    return source


def _can_go_on(line: str) -> bool:
    return len(line) < LONGEST_MARKDOWN_LINE and bool(line.strip()) and not TABLE_ROW.match(line)


def _folded(text: str, *, is_markdown: bool) -> str:
    """Each hidden part on one line, and in Markdown with no pipe that would end a cell."""
    parts, done = [], 0
    for start, end, content in hidden_spans(text):
        written = text[start:end]
        is_callout = written.lstrip().startswith(">")
        if is_callout and RULE.search(written):
            continue  # A table that the GM keeps in a secret callout is still a table.
        is_unclosed = end == len(text) and not written.endswith(("%%", ">", "]", "}"))
        if content and ("\n" in written or is_callout or is_unclosed):
            indent = written[: len(written) - len(written.lstrip(" "))]
            words = as_hidden(" ".join(content.rstrip("| ").split()))
            written = indent + words + JOINED * written.count("\n")
        parts += [text[done:start], BARE_PIPE.sub(r"\\|", written) if is_markdown else written]
        done = end
    return "".join(parts) + text[done:]
