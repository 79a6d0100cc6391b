"""Finds the stat blocks of a text: where each starts, whose it is, and where it ends."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rules.folding import folded
from rules.stat_blocks.abilities import Abilities, abilities_in
from rules.stat_blocks.assembling import assembled
from rules.stat_blocks.attacks import OPENS_ATTACK, short_attack
from rules.stat_blocks.labels import NUMERIC, labelled
from rules.stat_blocks.lines import Line, lines_of
from rules.stat_blocks.naming import Title, title_above
from rules.stat_blocks.passages import BROKEN_WORD, GOES_ON, part_of, passages_in, starts_passage
from rules.stat_blocks.printed import StatBlock
from rules.stat_blocks.words import SIZE_AND_TYPE

OPENING = frozenset(
    {"armour_class", "armour", "hp", "hit_dice", "speed", "initiative", "abilities"}
)
ONCE = ("armour_class", "hp")  # A second one starts another block.
NEAR = 30  # Lines.
MOST_STRAY_LINES = 3  # Between two figures.


@dataclass
class Figures:
    """The opening lines of a block."""

    start: int
    end: int = 0
    values: dict[str, str] = field(default_factory=dict)
    abilities: Abilities = field(default_factory=Abilities)
    stray: list[Line] = field(default_factory=list)
    title: Title = field(default_factory=Title)

    @property
    def is_enough(self) -> bool:
        has = {kind for kind, value in self.values.items() if not value.startswith("+")}
        has_hp, count = bool(has & {"hp", "hit_dice"}), len(self.abilities)
        if has_hp:
            return bool(has & {"armour_class", "armour"} or count > 1 or _is_armed(self.values))
        return count == 6 or ("armour_class" in has and ("speed" in has or count > 1))


def _is_armed(values: dict[str, str]) -> bool:
    return bool(re.search(r"\(1?d[0-9]", values.get("attacks", "")))


def blocks_in_prose(text: str) -> list[StatBlock]:
    lines = labelled(lines_of(text))
    found = list(_all_figures(lines))
    ends = [each.title.start for each in found[1:]]
    return [_block(lines, *each) for each in zip(found, [*ends, len(lines)], strict=False)]


def _all_figures(lines: Sequence[Line]) -> Iterator[Figures]:
    at = floor = 0
    is_in_block = False
    while at < len(lines):
        is_in_block = is_in_block and not (lines[at].level and not part_of(lines[at]))
        if lines[at].kind not in OPENING:
            at += 1
            continue
        figures = _figures_from(lines, at)
        is_announced = at > floor and SIZE_AND_TYPE.match(lines[at - 1].text)
        if figures.is_enough or (is_announced and figures.values.keys() & {*ONCE}):
            figures.title = title = title_above(lines, at, floor)
            is_full = len(figures.abilities) > 1 or bool(title.description)
            # A trait may give the armour class and hit points of a web or a tentacle.
            is_aside = is_in_block and (not title.is_near or lines[at - 1].text.endswith("("))
            if is_full or not (is_aside or (lines[at].is_inner and not title.is_near)):
                yield figures
                floor, is_in_block = figures.end, is_full
        at = max(at + 1, figures.end)


def _figures_from(lines: Sequence[Line], start: int) -> Figures:
    figures, kind = Figures(start), ""
    scores: list[str] = []
    waiting: list[Line] = []
    for at in range(start, len(lines)):
        line, values = lines[at], figures.values
        is_late = (
            line.kind == "abilities" and bool(waiting) and len(abilities_in(" ".join(scores))) > 2
        )
        if (
            (line.kind in ONCE and line.kind in values)
            or is_late
            or (line.follows_box and at > start)
        ):
            break
        if line.kind:
            kind = line.kind
            if kind == "abilities":
                scores.append(line.value)
            else:
                values.setdefault(kind, line.value)
            figures.stray += waiting
            figures.end, waiting = at + 1, []
        elif _ends_figures(line, lines[at + 1 : at + 2]) or len(waiting) == MOST_STRAY_LINES:
            break
        elif not waiting and _goes_on(line, lines[at - 1], kind, values):
            if kind == "abilities":
                kind, values["attacks"] = "attacks", ""
            joined = BROKEN_WORD.sub("", f"{values[kind][:1000]}\n{line.text}")
            values[kind], figures.end = joined.replace("\n", " ").strip(), at + 1
        else:
            waiting.append(line)
    figures.abilities = abilities_in(" ".join(scores))
    return figures


def _ends_figures(line: Line, following: Sequence[Line]) -> bool:
    if part := part_of(line):
        return part != "figures" and not any(each.kind == "abilities" for each in following)
    is_another = SIZE_AND_TYPE.match(line.text) and any(
        it.kind in (*ONCE, "initiative") for it in following
    )
    is_labelled = line.lead and not line.text[len(line.lead) - 1 :].lstrip(" ").startswith(".")
    is_labelled = is_labelled and "." not in line.text and len(line.text) < 80
    return bool(line.level or is_another or (starts_passage(line) and not is_labelled))


def _goes_on(line: Line, above: Line, kind: str, values: dict[str, str]) -> bool:
    """It is the rest of a figure that did not fit on its line."""
    if line.lead or line.is_item or line.text.isdigit():
        return kind == "senses" and values[kind].lower().endswith(("perception", "passive"))
    if kind == "abilities":
        return above.text.endswith(",") and "attacks" not in values
    is_open = above.text.endswith((",", ";", "-")) or values[kind].count("(") > values[kind].count(
        ")"
    )
    if is_open or not (line.follows_gap or line.text[0].isupper()):
        return True
    return not line.follows_gap and kind not in NUMERIC and kind != "attacks"


def _block(lines: Sequence[Line], figures: Figures, limit: int) -> StatBlock:
    end = _end(lines, figures, max(limit, figures.end))
    title, first = figures.title, lines[figures.start]
    sizes = [line for line in figures.stray if SIZE_AND_TYPE.match(line.text)]
    values = figures.values | {
        "description": title.description or "".join(it.text for it in sizes[:1])
    }
    body = [*(line for line in figures.stray if line not in sizes), *lines[figures.end : end]]
    block = assembled(title.name, values, figures.abilities, passages_in(body))
    block.first_line = lines[title.start].number
    block.last_line = lines[end - 1].number
    is_brief = lines[figures.end - 1].number <= first.number + 1 and not title.description
    block.is_in_a_line = first.is_inner and is_brief
    return block


def _end(lines: Sequence[Line], figures: Figures, limit: int) -> int:
    first, title = lines[figures.start], figures.title
    is_listed = first.is_inner and lines[title.start].is_item
    # Whatever headings come just before its actions, such as a sidebar's, do not end it.
    headings = (at for at in range(figures.end, min(limit, figures.end + NEAR)) if lines[at].level)
    actions = next((at for at in headings if part_of(lines[at]) == "actions"), 0)
    for at in range(figures.end, limit):
        line = lines[at]
        if _ends_a_brief_one(lines, at, figures):
            return at
        has_left_quote = first.is_quoted and line.follows_gap and not line.is_quoted
        if line.follows_box or has_left_quote or (is_listed and (line.is_item or line.follows_gap)):
            if not part_of(line):
                return at
        elif (
            line.level
            and at > actions
            and not (part_of(line) or _heads_an_action(lines, at, title))
        ):
            return at
    return limit


def _heads_an_action(lines: Sequence[Line], at: int, title: Title) -> bool:
    """As "#### Bite" does under "### Actions"."""
    if at + 1 < len(lines) and OPENS_ATTACK.match(lines[at + 1].text):
        return True
    above = (it for it in reversed(lines[max(title.start, at - 60) : at]) if it.level)
    parent = next((it for it in above if it.level < lines[at].level), None)
    is_own = title.name and folded(lines[at].text) == folded(title.name)
    return bool(is_own or (parent and part_of(parent)))


def _ends_a_brief_one(lines: Sequence[Line], at: int, figures: Figures) -> bool:
    """A few figures in a GM's notes, or Cairn's, have no heading to end them."""
    line, count = lines[at], len(figures.abilities)
    if figures.title.description or count > 3 or line.lead or part_of(line):
        return False
    if "armour_class" not in figures.values:
        return line.follows_gap and not line.is_item and at > figures.end
    is_named = starts_passage(line) and re.search("[0-9]", line.text)
    goes_on = line.text[0].islower() or lines[at - 1].level or GOES_ON.match(line.text)
    return not (is_named or goes_on or line.level or short_attack(line.text))
