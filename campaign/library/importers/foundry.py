"""Foundry's RollTable JSON, from version 9 to 13."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import Any

from django.utils.translation import gettext as _

from campaign.content.files.errors import at, listed, quoted
from campaign.library.importers.findings import BLANK_ROW, JOINER, FoundTable, Row, distinct_names
from campaign.library.importers.markup import plain_html
from campaign.library.importers.ranges import Span
from campaign.library.importers.weighing import die_of, weights_of
from campaign.table.models import Facts
from rules.dice import DiceError, parse_stored
from rules.hidden_text import split_hidden
from rules.table_text import BULLET

LONGEST_NOTES = 10_000
MOST_GROWTH = 20  # Of a table's text, when results are repeated in each range that they share.
REFERENCE = re.compile(r"[@&]([A-Za-z]{1,30})\[([^\[\]]{1,500})\](?:\{([^{}]{0,500})\})?")
INLINE_ROLL = re.compile(
    r"\[\[ *(?:/[a-z]{1,20} )?((?:[^\[\]]|\[[^\[\]]{0,120}\]){1,200})\]\](?:\{([^{}]{0,500})\})?"
)

Names = Mapping[str, str]  # Of the file's tables, by their ids.


def is_roll_table(value: object) -> bool:
    return isinstance(value, dict) and isinstance(value.get("results"), list)


def tables_of_foundry(written: Sequence[Facts], default_name: str) -> list[FoundTable]:
    titles = distinct_names(_words(table.get("name"), {}) or default_name for table in written)
    titled = list(zip(written, titles, strict=True))
    names = {str(table["_id"]): title for table, title in titled if table.get("_id")}
    return [_table(table, title, names) for table, title in titled]


def _table(written: Facts, name: str, names: Names) -> FoundTable:
    table = FoundTable(name)
    if notes := _words(written.get("description"), names)[:LONGEST_NOTES]:
        table.more["notes"] = notes
    if written.get("replacement") is False:
        table.more["no_repeat"] = True
    results = [each if isinstance(each, dict) else {"range": ""} for each in written["results"]]
    rows = []
    for number, result in enumerate(results, 1):
        place = _("%(table)s, result %(number)d") % {"table": quoted(name), "number": number}
        rows.append(Row(_text(result, names), _whole(result.get("weight")) or 1, place))
    if blank := [number for number, row in enumerate(rows, 1) if not row.text]:
        table.remarks.append(_("Results with no text: %s.") % listed(blank))
    if any(result.get("range") for result in results):
        rows = _by_ranges(rows, [*map(_span, results)], written.get("formula"), table)
    table.rows = [replace(row, text=row.text or BLANK_ROW) for row in rows]
    return table


def _by_ranges(
    rows: Sequence[Row], spans: Sequence[Span | None], formula: object, table: FoundTable
) -> list[Row]:
    """The ranges are what the GM rolled on. Foundry uses its weights only to draw those up."""
    placed = list(zip(spans, rows, strict=True))
    cause = _("Its range must be two whole numbers, the lower one first.")
    table.mistakes += [at(row.place, cause) for span, row in placed if not span]
    ranged = [(span, row) for span, row in placed if span]
    if not (stretches := _stretches(ranged, table)):
        return []
    formula = formula.strip() if isinstance(formula, str) else ""
    die = die_of(formula if re.fullmatch("1?d[0-9]+", formula) else _in_our_notation(formula))
    if formula and not die:
        cause = _("The formula “%s” is left aside: each number is as likely as any other.")
        table.remarks.append(cause % quoted(formula))
    weights, remarks = weights_of([span for span, _rows in stretches], die)
    table.remarks += remarks
    if shared := [span for span, together in stretches if len(together) > 1]:
        table.remarks.append(_("Several results have %s: they come up together.") % listed(shared))
    elif weights != [only.weight for _span, [only] in stretches] and (not die or die.is_even):
        table.remarks.append(_("The rows follow their ranges, and not the weights beside them."))
    return [
        Row(_together([row.text for row in together]), weight, together[0].place)
        for (_span, together), weight in zip(stretches, weights, strict=True)
    ]


def _stretches(
    ranged: Sequence[tuple[Span, Row]], table: FoundTable
) -> list[tuple[Span, list[Row]]]:
    """Each run of numbers that give the same results. Foundry gives all that hold a number."""
    changes = defaultdict(list)
    for index, (span, _row) in enumerate(ranged):
        changes[span.low].append(index)
        changes[span.high + 1].append(index)
    room = MOST_GROWTH * sum(len(row.text) + 1 for _span, row in ranged)
    current: set[int] = set()
    stretches = []
    for low, after in pairwise(sorted(changes)):
        current.symmetric_difference_update(changes[low])
        rows = [ranged[index][1] for index in sorted(current)]
        room -= sum(len(row.text) + 1 for row in rows)
        if room < 0:
            table.mistakes.append(at(rows[0].place, _("Too many of its ranges overlap.")))
            return []
        stretches += [(Span(low, after - 1), rows)] if rows else []
    return stretches


def _together(texts: Sequence[str]) -> str:
    """What is wholly hidden gets no bullet, which would give it away."""
    shown = [text for text in texts if split_hidden(text).shown]
    hidden = [text for text in texts if text and not split_hidden(text).shown]
    bullet = BULLET if len(shown) > 1 else ""
    return "\n".join([*(bullet + text for text in shown), *hidden])


def _span(result: Facts) -> Span | None:
    ends = result.get("range")
    if not isinstance(ends, list) or len(ends) != 2:
        return None
    low, high = map(_whole, ends)
    return None if low is None or high is None or low > high else Span(low, high)


def _whole(value: Any) -> int | None:
    is_whole = re.fullmatch(r"-?[0-9]{1,9}(?:\.0)?", str(value).strip())
    return int(float(value)) if is_whole else None


def _text(result: Facts, names: Names) -> str:
    """Version 13 splits the former `text` into a name and a description."""
    name = _words(result.get("name"), names) or _words(result.get("text"), names)
    description = _words(result.get("description"), names)
    description = "" if description == name else description
    target = str(result.get("documentUuid") or "")
    identifier = str(result.get("documentId") or result.get("resultId") or target.split(".")[-1])
    collection = str(result.get("documentCollection") or result.get("collection") or "")
    # Before version 13, only its name tells that a compendium holds tables.
    is_table = "RollTable." in target or "table" in collection.lower().split(".")[-1]
    if (is_table or identifier in names) and result.get("type") not in (0, "text"):
        name = _link(names.get(identifier, name))
    joiner = JOINER if split_hidden(name).shown and split_hidden(description).shown else " "
    return joiner.join(filter(None, (name, description)))


def _words(value: object, names: Names) -> str:
    if not isinstance(value, str):
        return str(value) if type(value) in (int, float) else ""

    def reference(match: re.Match[str]) -> str:
        kind, target, label = match.groups()
        last = target.split(".")[-1]
        if last in names or "RollTable" in f"{kind}.{target}":
            return _link(names.get(last) or label or last)
        return label or last

    return REFERENCE.sub(reference, INLINE_ROLL.sub(_roll, plain_html(value)))


def _roll(match: re.Match[str]) -> str:
    formula, label = _in_our_notation(match[1].split("#")[0].strip()), match[2]
    if not re.search("[dD][0-9%]", formula):
        return label or (formula if match[0].startswith("[[/") else match[0])
    # A label mostly repeats the formula, which would then be rolled twice.
    says_more = label and not re.search("[dD][0-9%]", label)
    return f"[[{formula}]] {label}" if says_more else f"[[{formula}]]"


def _in_our_notation(formula: str) -> str:
    """Written again where it would roll other dice here: in Foundry, `1d6x6` explodes."""
    with suppress(DiceError):
        meant = parse_stored(f"[[/r {formula}]]").text
        with suppress(DiceError):
            if parse_stored(formula).text == parse_stored(f"[[{formula}]]").text == meant:
                return formula
        return meant
    return formula


def _link(name: str) -> str:
    return f"[[{name}]]" if name else ""
