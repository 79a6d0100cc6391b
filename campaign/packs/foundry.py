"""Foundry's RollTable JSON, from version 9 to 13."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from campaign.packs.errors import at, listed, quoted
from campaign.packs.findings import BLANK_ROW, JOINER, FoundTable, Row, distinct_names
from campaign.packs.markup import plain_html
from campaign.packs.ranges import Span
from campaign.packs.weighing import die_of, weights_of
from campaign.table.models import Facts

LONGEST_NOTES = 10_000
REFERENCE = re.compile(r"[@&]([A-Za-z]{1,30})\[([^\[\]]{1,500})\](?:\{([^{}]{0,500})\})?")
INLINE_ROLL = re.compile(
    r"\[\[ *(?:/[a-z]{1,20} )?((?:[^\[\]]|\[[^\[\]]{0,120}\]){1,200})\]\](?:\{([^{}]{0,500})\})?"
)

Names = Mapping[str, str]  # Of the file's tables, by their ids.


def is_roll_table(value: object) -> bool:
    return isinstance(value, dict) and isinstance(value.get("results"), list)


def tables_of_foundry(written: Sequence[Facts], default_name: str) -> list[FoundTable]:
    titles = distinct_names(_words(table.get("name"), {}) or default_name for table in written)
    names = {
        str(table["_id"]): title
        for table, title in zip(written, titles, strict=True)
        if table.get("_id")
    }
    return [_table(table, title, names) for table, title in zip(written, titles, strict=True)]


def _table(written: Facts, name: str, names: Names) -> FoundTable:
    table = FoundTable(name)
    if notes := _words(written.get("description"), names)[:LONGEST_NOTES]:
        table.more["notes"] = notes
    if written.get("replacement") is False:
        table.more["no_repeat"] = True
    results = [each if isinstance(each, dict) else {"range": ""} for each in written["results"]]
    places = [
        _("%(table)s, result %(number)d") % {"table": quoted(name), "number": number}
        for number in range(1, len(results) + 1)
    ]
    weights = _weights(results, written.get("formula"), places, table)
    table.rows = [
        Row(_text(result, names) or BLANK_ROW, weight, place)
        for result, weight, place in zip(results, weights, places, strict=True)
    ]
    if blank := [number for number, row in enumerate(table.rows, 1) if row.text == BLANK_ROW]:
        table.remarks.append(_("Results with no text: %s.") % listed(blank))
    if spans := [_span(result) for result in results]:
        order = sorted(range(len(spans)), key=lambda index: (spans[index] or Span(0, 0)).low)
        table.rows = [table.rows[index] for index in order]
    return table


def _weights(
    results: Sequence[Facts], formula: object, places: Sequence[str], table: FoundTable
) -> list[int]:
    """The ranges are what the GM rolled on. Foundry uses its weights only to draw those up."""
    stated = [_whole(result.get("weight")) or 1 for result in results]
    if not any(result.get("range") for result in results):
        return stated
    spans = [_span(result) for result in results]
    cause = _("Its range must be two whole numbers, the lower one first.")
    table.mistakes += [at(place, cause) for place, s in zip(places, spans, strict=True) if not s]
    if table.mistakes:
        return stated
    formula = formula.strip() if isinstance(formula, str) else ""
    die = die_of(formula)
    if formula and not die:
        cause = _("The formula “%s” is left aside: each number is as likely as any other.")
        table.remarks.append(cause % quoted(formula))
    weights, remarks = weights_of([span for span in spans if span], die)
    table.remarks += remarks
    if weights != stated and (not die or die.is_even):
        table.remarks.append(_("The rows follow their ranges, and not the weights beside them."))
    return weights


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
    return JOINER.join(filter(None, (name, description)))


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
    formula, label = match[1].split("#")[0].strip(), match[2]
    if not re.search("[dD][0-9%]", formula):
        return label or (formula if match[0].startswith("[[/") else match[0])
    # A label mostly repeats the formula, which would then be rolled twice.
    says_more = label and not re.search("[dD][0-9%]", label)
    return f"[[{formula}]] {label}" if says_more else f"[[{formula}]]"


def _link(name: str) -> str:
    return f"[[{name}]]" if name else ""
