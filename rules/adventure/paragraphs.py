"""Notes often have no empty lines. This finds the tables, stat blocks and paragraphs in a run."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rules.adventure import aloud_words
from rules.adventure.creature_blocks import fenced_stat_block, stat_blocks_among
from rules.adventure.leaves import Leaf
from rules.adventure.plain import folded
from rules.adventure.traced import BOX, CODE, SECRET, Traced, joined

RULE = re.compile(r"(?=.*\|)(?=.*-)[-:|+ \t]++")  # Under a table's headings.
PIPE = re.compile(r"(?<!\\)\|")
LABEL = re.compile(r"(\*\*\*?|__)[^*_]{1,60}+(?:(?<=[.:])\1|\1\s?[.:])|(?:DC|DD) ?\d++:")
ENDS_SENTENCE = re.compile(rf"[.!?…][\"»”’)*_\s{SECRET}]{{0,6}}+$")
STARTS_SENTENCE = re.compile(r"[*_\"«“\s]{0,4}+[A-ZÀ-Þ]")
STARTS_ROW = re.compile(r"[-–—X]\s|\d{1,3}(?:\s?[-–]\s?\d{1,3})?\s?[.):\t-]\s?[^\d\s]")
WRAPPED = range(35, 131)  # The widths at which editors and pages wrap their lines.


def leaves_of_lines(
    lines: list[Traced], indents: list[int], fences: dict[int, Traced], *, in_box: bool
) -> list[Leaf]:
    leaves, done = [], 0
    for first, last, leaf in _fences_and_tables(lines, fences):
        leaves += [*_prose(lines[done:first], indents[done:first], in_box), leaf]
        done = last
    return leaves + _prose(lines[done:], indents[done:], in_box)


def _fences_and_tables(
    lines: list[Traced], fences: dict[int, Traced]
) -> Iterator[tuple[int, int, Leaf]]:
    at = 0
    while at < len(lines):
        line, last = lines[at], at + 1
        if line.text == CODE:
            fence = fences[line.starts[0]]
            yield at, last, fenced_stat_block(fence) or Leaf("code", fence)
        elif PIPE.search(line.text):
            while last < len(lines) and _is_row(lines[last].text):
                last += 1
            rows = lines[at:last]
            has_rule = any(RULE.fullmatch(row.text) for row in rows[1:])
            if has_rule or (len(rows) > 1 and all(row.text[0] in f"|{SECRET}" for row in rows)):
                yield at, last, Leaf("table", _table(rows))
        at = last


def _is_row(line: str) -> bool:
    return line == SECRET or bool(PIPE.search(line))


def _table(rows: list[Traced]) -> Traced:
    """With headings as wide as its widest row, or Markdown would drop the cells beyond them."""
    rules = [row for row in rows[1:] if RULE.fullmatch(row.text)]
    head, *body = rows[0], *(row for row in rows[1:] if not RULE.fullmatch(row.text))
    width = max(_width(row.text) for row in [head, *body])
    if missing := width - _width(head.text):
        head = joined([head, "|" * (not head.text.endswith("|")) + " |" * missing])
    rule = rules[0].text if rules and _width(rules[0].text) == width else ""
    return joined([head, rule if rule and "+" not in rule else "|" + "---|" * width, *body], "\n")


def _width(row: str) -> int:
    is_closed = len(row) > 1 and row.endswith("|") and not row.endswith("\\|")
    return len(PIPE.findall(row)) + 1 - row.startswith("|") - is_closed


def _prose(lines: list[Traced], indents: list[int], in_box: bool) -> list[Leaf]:
    leaves, done = [], 0
    for first, last, name in stat_blocks_among(lines, indents):
        leaves += _paragraphs(lines[done:first], in_box)
        leaves.append(Leaf("stats", joined(lines[first:last], "\n"), name=name))
        done = last
    return leaves + _paragraphs(lines[done:], in_box)


def _paragraphs(lines: list[Traced], in_box: bool) -> list[Leaf]:
    lines = [line for line in lines if not line.text.startswith(BOX)]
    if len(lines) < 2:
        return [Leaf("paragraph", line) for line in lines]
    is_wrapped = any(_runs_on(a.text, b.text) for a, b in pairwise(lines))
    width = max(len(line) for line in lines) if is_wrapped and not in_box else 0
    groups, stars = [[lines[0]]], lines[0].text.count("*")
    is_read_aloud = aloud_words.has_label(folded(lines[0].text))
    for line in lines[1:]:
        above = groups[-1][-1].text
        if _starts_anew(above, line.text, width, is_read_aloud, in_box) and not stars % 2:
            groups.append([])
            is_read_aloud = False
        groups[-1].append(line)
        stars += line.text.count("*")
        is_read_aloud |= aloud_words.has_label(folded(line.text))
    return [Leaf("paragraph", joined(group, "\n")) for group in groups]


def _starts_anew(above: str, line: str, width: int, is_read_aloud: bool, in_box: bool) -> bool:
    if line[0].islower() and ":" not in line[:40]:
        return False
    text = folded(line[:200]).lstrip("*_([")
    if aloud_words.NOTE_LABEL.match(text) or aloud_words.starts_with_label(text):
        return True
    if LABEL.match(line) and not _is_unfinished(above):
        return True
    if not (ENDS_SENTENCE.search(above[-10:]) and STARTS_SENTENCE.match(line)):
        return False
    if is_read_aloud or in_box:
        is_closed = is_read_aloud and above[-1] in '"»”*_' and line[0] not in '"«“*_'
        return is_closed or aloud_words.is_for_the_gm(text)
    has_room = len(above) + len(line.split()[0]) + 12 < width
    return has_room or len(above) >= WRAPPED.stop or text.startswith(("dc ", "dd "))


def _is_unfinished(line: str) -> bool:
    return len(line) in WRAPPED and line[-1].islower()


def _runs_on(above: str, line: str) -> bool:
    return len(above) in WRAPPED and line[0].islower() and not ENDS_SENTENCE.search(above[-10:])


def unwrapped(body: Traced) -> Traced:
    """Without the line breaks of a margin, which a narrow column would show as ragged lines."""
    if "\n" not in body.text:
        return body
    lines, at, edits = body.text.split("\n"), 0, []
    width = max(map(len, lines))
    is_wrapped = any(a and b and _runs_on(a, b) for a, b in pairwise(lines))
    for above, line in pairwise(lines):
        at += len(above) + 1
        if not (is_wrapped and above and line) or above[-1] in "\\:|" or STARTS_ROW.match(line):
            continue
        if _runs_on(above, line) or len(above) + len(line.split(" ")[0]) + 12 >= width:
            edits.append((at - 1, at, "" if re.search(r"\w-$", above[-2:]) else " "))
    return body.edited(edits)
