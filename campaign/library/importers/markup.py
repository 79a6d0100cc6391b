"""HTML and Markdown as plain text, which is all that a row holds.

What their writer hid stays in the row between `%%`, so that a draw still keeps it from players.
"""

import html
import re
from collections.abc import Callable

import nh3
from markdown_it import MarkdownIt

from campaign.content.files.decoding import tidied
from rules.hidden_text import hidden_spans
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


def plain_html(markup: str) -> str:
    return _keeping_hidden(markup, _without_html)


def plain_markdown(text: str) -> str:
    if WORDS_ALONE.fullmatch(text):
        return text.strip()
    return _keeping_hidden(with_rollers_read(text), _without_markdown)


def _keeping_hidden(text: str, flatten: Callable[[str], str]) -> str:
    text = text.replace(STAND_IN, "")
    around: list[str] = []
    marks: list[str] = []
    done = 0
    for start, end, content in hidden_spans(text):
        around.append(f"{text[done:start]}{STAND_IN}{len(marks)}{STAND_IN}")
        marks.append(_mark(text[start:end], content, flatten))
        done = end
    flat = flatten("".join(around) + text[done:])
    by_number = {str(number): mark for number, mark in enumerate(marks)}
    flat = STAND_INS.sub(lambda stand_in: by_number.get(stand_in[1], ""), flat)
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
        markup = nh3.clean(markup, tags=set())
    lines = tidied(html.unescape(markup)).split("\n")
    return "\n".join(filter(None, (re.sub(r"[ \t]+", " ", line).strip() for line in lines)))


def _without_markdown(text: str) -> str:
    text = ATTRIBUTES.sub("", text).strip()
    if not INLINE_SIGNS.search(text):
        return text
    return _without_html(_markdown.renderInline(TIMES.sub(r"\\*", text)))


def with_rollers_read(text: str) -> str:
    """Formulas of Obsidian's Dice Roller, such as `dice: 1d6`, become a row's dice and links."""
    return ROLLER.sub(lambda roller: _roller(roller[1].strip()), text)


def _roller(formula: str) -> str:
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
