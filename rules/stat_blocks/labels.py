"""Finds the labelled figures among lines, and cuts a line that holds several."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rules.stat_blocks.abilities import ABILITY_LINE, ABILITY_NAME, SCORE_AND_MODIFIER
from rules.stat_blocks.lines import Line
from rules.stat_blocks.passages import starts_passage
from rules.stat_blocks.words import ABILITY, LABELS, PARTS, SIZE_AND_TYPE, pattern

NUMERIC = frozenset(
    {"armour_class", "armour", "hp", "hit_dice", "speed", "initiative", "challenge", "proficiency"}
)
LABEL = pattern(
    rf"(?P<label>{LABELS.any})(?![^\W\d]|['’](?!\d))(?: ?\((?:ac|ca|hp|pv|cr|fp)\))?[ :=.]*+"
)
NUMBER_FIRST = pattern(r"[-+~]?[0-9]|d[0-9]|(?:walk|marche|fly|vol|swim|nage)\w*+:? [0-9]")
INNER_LABEL = pattern(
    rf"(?<=[ ,;(])(?=(?-i:[A-ZÉ])|(?:hp|pv|ac|ca|speed"
    rf"|vitesse)\b)(?:(?P<label>{LABELS.any})\b[ :=]*+"
    rf"|(?P<abilities>mod (?:save|js|jds)\b|(?:str|for)\b[ :=]*+(?:[-+0-9]|dex\b)))"
)
HAS_HP = pattern(r"\b(?:hp|pv|hit points|points de vie)[ :=]*+[0-9]")
HAS_MORE = pattern(r"\b(?:ac|ca|armou?r class|classe d'armure|str|for)[ :=]*+[0-9]")
_CAIRN_WORD = rf"(?:hp|pv|pdv|pp|pdp|armou?r|armure|ac|ca|{ABILITY.any})"
CAIRN_FIGURE = pattern(
    rf"(?:([0-9]{{1,3}}) ?(?:d'|de |en )?({_CAIRN_WORD})\b|({_CAIRN_WORD})[ :]++([0-9]{{1,3}})\b)"
    r"(?: ?\([^()0-9]{0,40}\))?[ ,;.]*+"
)
CAIRN_START = pattern(
    rf"^(?=[0-9]{{1,3}} ?{_CAIRN_WORD}\b(?: ?[,;.]| [0-9]|$))"
    r"|(?<=[ (])(?=[0-9]{1,3} ?(?:hp|pv|pdv|pp|pdp)[ ,;.]++"
    rf"(?:[0-9]{{1,2}} ?(?:d')?{_CAIRN_WORD}\b|{_CAIRN_WORD} [0-9]))"
)
INNER_PART = pattern(rf"(?<=[.)] )(?=(?-i:[A-Z]))({PARTS.any}) (?=(?-i:[A-ZÀ-Ý]))")


def labelled(lines: list[Line]) -> list[Line]:
    """The same text, in which each figure has a line of its own, with its `kind` and `value`."""
    found: list[Line] = []
    for line in lines:
        found += _cut(line, found[-1] if found else None)
    return list(_with_values(found))


def _cut(line: Line, above: Line | None) -> list[Line]:
    text = line.text
    is_in_table = bool(above and above.kind == "abilities")
    is_wrapped = bool(above and above.kind == "saves" and above.text.endswith(",")) or (
        text.islower() and not is_in_table and not re.search("[0-9]", text)
    )
    if (cairn := CAIRN_START.search(text, 0, 120)) and not _label_at(line):
        return _cairn(line, cairn.end())
    if not is_wrapped and (end := _abilities_end(text, is_in_table)):
        rest = _rest(line, end)
        return [replace(line, text=text[:end], kind="abilities", value=text[:end]), *rest]
    # A converter may make a heading of a figure, or leave one at the end of a wrapped line.
    follows_figure = bool(above and above.kind)
    if label := _label_at(replace(line, level=0) if follows_figure else line):
        return _figures(line, label)
    goes_on = text[0].islower() or bool(above and above.text.endswith((",", ";")))
    if follows_figure and goes_on and (inner := next(_inner_labels(text), None)):
        rest = _split(_piece(line, text[inner.start() :]))
        return [replace(line, text=text[: inner.start()].strip()), *rest]
    if HAS_HP.search(text) and HAS_MORE.search(text):
        starts = (it for it in _inner_labels(text) if _kind(it) in NUMERIC or it["abilities"])
        if first := next(starts, None):
            return [*_before(line, first.start()), *_split(_piece(line, text[first.start() :]))]
    return [line]


def _piece(line: Line, text: str, kind: str = "", value: str = "") -> Line:
    return Line(
        line.number, text.strip(), is_quoted=line.is_quoted, is_inner=True, kind=kind, value=value
    )


def _abilities_end(text: str, is_in_table: bool) -> int:
    """Where the abilities that start this line end. Names or numbers alone must fill it."""
    end = found.end() if (found := ABILITY_LINE.match(text)) else 0
    names, has_numbers = len(ABILITY_NAME.findall(text, 0, end)), re.search("[0-9]", text[:end])
    if end == len(text):
        is_noise = not (names or has_numbers or PARTS.whole(text))
        has_scores = SCORE_AND_MODIFIER.match(text) and ("(" in text or text.count(",") == 5)
        return end if names or is_noise or is_in_table or has_scores else 0
    return end if has_numbers and (names > 1 or (names and is_in_table)) else 0


def _rest(line: Line, start: int) -> list[Line]:
    """What follows the abilities on their line: more figures, or else attacks."""
    rest = _piece(line, line.text[start:])
    if not rest.text:
        return []
    return _split(rest) if _label_at(rest) else [_piece(line, rest.text, "attacks", rest.text)]


def _kind(label: re.Match[str]) -> str:
    return LABELS.whole(label["label"] or "") or "abilities"


def _label_at(line: Line) -> re.Match[str] | None:
    if not (label := LABEL.match(line.text)):
        return None
    kind, value = _kind(label), line.text[label.end() :]
    if kind in NUMERIC:
        return label if not value or NUMBER_FIRST.match(value) else None
    if line.text[0].islower() and ":" not in label[0]:
        return None
    if kind == "attacks":
        is_a_list = value and "." not in label[0] and (":" in label[0] or value[0].isdigit())
        return label if is_a_list else None
    is_bold = line.lead.rstrip(" :.") == label["label"]
    return label if is_bold or not (starts_passage(line) or line.level) else None


def _inner_labels(text: str) -> Iterator[re.Match[str]]:
    for found in INNER_LABEL.finditer(text):
        kind = _kind(found)
        has_value = kind not in NUMERIC or NUMBER_FIRST.match(text, found.end())
        is_a_word = kind in ("armour", "attacks", "gear") and not re.search(
            r"[,;.0-9)] $", text[max(0, found.start() - 2) : found.start()]
        )
        if has_value and not is_a_word:
            yield found


def _figures(line: Line, label: re.Match[str]) -> list[Line]:
    pieces = _split(line)
    first = pieces[0]
    pieces[0] = replace(line, text=first.text, kind=first.kind, value=first.value, level=0)
    return pieces if label.end() < len(line.text) else [replace(line, kind=_kind(label))]


def _split(line: Line) -> list[Line]:
    """A line that starts with a figure, cut before each other. A whole block may be on it."""
    figures, *parts = INNER_PART.split(line.text)
    starts = [0]
    for found in _inner_labels(figures):
        is_same = found["abilities"] and ABILITY_LINE.fullmatch(figures, starts[-1], found.start())
        starts += [] if is_same else [found.start()]
    pieces = []
    for start, end in zip(starts, [*starts[1:], len(figures)], strict=True):
        text = figures[start:end].strip()
        if label := LABEL.match(text):
            pieces.append(_piece(line, text, _kind(label), text[label.end() :]))
        elif scores := ABILITY_LINE.match(text):
            pieces.append(_piece(line, scores[0], "abilities", scores[0]))
            pieces += [_piece(line, it, "attacks", it) for it in [text[scores.end() :]] if it]
        else:
            pieces.append(_piece(line, text))
    return pieces + [_piece(line, each) for each in parts]


def _before(line: Line, end: int) -> list[Line]:
    """What stands before a line's figures: a name, and maybe a size."""
    text = line.text[:end]
    size = SIZE_AND_TYPE.search(text, max(1, end - 150))
    first = replace(line, text=text[: size.start() if size else end].strip())
    return [first, _piece(line, text[size.start() :])] if size else [first]


def _cairn(line: Line, start: int) -> list[Line]:
    """As in "4 HP, 1 Armor, 8 STR, dagger (d6)", where numbers come before their labels."""
    pieces = [replace(line, text=line.text[:start].strip())] if start else []
    while figure := CAIRN_FIGURE.match(line.text, start):
        number, label = figure[1] or figure[4], figure[2] or figure[3]
        kind = LABELS.whole(label) or "abilities"
        value = f"{label} {number}" if kind == "abilities" else number
        piece = _piece(line, figure[0], kind, value)
        pieces.append(piece if pieces else replace(line, text=piece.text, kind=kind, value=value))
        start = figure.end()
    rest = line.text[start:]
    return [*pieces, _piece(line, rest, "attacks", rest)] if rest else pieces


def _with_values(lines: list[Line]) -> Iterator[Line]:
    """Labels that stand alone take the lines that follow, as a table's headings take its row."""
    at = 0
    while at < len(lines):
        end = at
        while end < len(lines) and lines[end].kind and not lines[end].value:
            end += 1
        labels, values = lines[at:end], lines[end : 2 * end - at]
        if labels and len(values) == len(labels) and all(map(_is_value, labels, values)):
            for label, value in zip(labels, values, strict=True):
                yield replace(label, text=f"{label.text} {value.text}", value=value.text, level=0)
            at = end + len(values)
        else:
            yield from (replace(label, kind="") for label in labels) if labels else [lines[at]]
            at = max(end, at + 1)


def _is_value(label: Line, value: Line) -> bool:
    if label.kind in NUMERIC:
        return bool(NUMBER_FIRST.match(value.text))
    return not (label.level or value.level or value.lead or starts_passage(value))
