"""The formulas of Obsidian's Dice Roller, such as `dice: 1d6`, as a row's own dice and links."""

import re

COLUMN = " · "  # Between a table's name and one of its columns.
MOST_REPEATS = 10
ROLLER = re.compile(r"`dice(?:-mod|[+-])?: *+([^`]{1,300}+)`")
DRAW = re.compile(
    r"(?P<times>[0-9]{1,9}(?:d[0-9]{1,9})?)?d?\[\[(?P<target>[^\[\]|\\]++)[^\[\]]*+\]\]"
)
FLAG = re.compile(
    r"(?:no)?(?:dice|form|render|paren|round)|avg|none|exp|ceil|floor|signed|text\(.*"
)


def with_rollers_read(text: str) -> str:
    return ROLLER.sub(lambda roller: _read(roller[1].strip()), text)


def _read(formula: str) -> str:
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
