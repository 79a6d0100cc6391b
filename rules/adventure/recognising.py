"""The phrases of one block, from every recogniser, with no two on the same words."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from rules.adventure.amounts import after_its_save, coins_in, dice_in
from rules.adventure.counted import candidates_in, counted_after
from rules.adventure.leaves import Leaf
from rules.adventure.phrases import Candidate, Damage, Link, Phrase, Roll, Step
from rules.adventure.plain import Prose
from rules.adventure.rolls import rolls_in
from rules.adventure.traced import Traced

PRICE_LIST = re.compile(
    r"\b(?:prices?|costs?|prix|couts?|tarifs?|a vendre|for sale|menu|wares|sells|vend)\b"
)
DIFFICULTY_COLUMN = re.compile(r"\b(?:dc|dd|difficult[yeé]|diff)\b", re.IGNORECASE)
NEAR = 3  # How many rolls on each side of some damage may be its save.

Placed = TypeVar("Placed", bound=Phrase)


@dataclass
class Context:
    """What a block leaves to the next ones."""

    save: Roll | None = None  # For "On a failure, they take…".
    open_roll: Roll | None = None  # For the "DC 10: …" and "DC 15: …" under it.
    is_for_sale: bool = False  # For the list or the table under "Prices".


def recognised(
    leaf: Leaf, written: list[Phrase], context: Context
) -> tuple[list[Phrase], list[Candidate]]:
    """`written` are its links and steps. Nothing is looked for in the words of a step."""
    if leaf.kind == "code":
        return written, []
    links = [each for each in written if isinstance(each, Link)]
    fixed = [each for each in written if not isinstance(each, Link)]
    prose = Prose(leaf.body)
    taken = Taken(fixed)
    rolls = rolls_in(prose, context.open_roll)
    if leaf.kind == "stats":
        rolls = [roll for roll in rolls if roll.difficulty and roll.ability]
    elif leaf.kind == "table" and DIFFICULTY_COLUMN.search(prose.written[:300]):
        rolls = sorted([*rolls, *_rolls_by_column(prose)], key=lambda roll: roll.start)
    phrases = taken.free(_placed(each, prose) for each in rolls)
    every_roll = sorted((it for it in [*fixed, *phrases] if isinstance(it, Roll)), key=_start)
    is_for_sale = _is_for_sale(prose, leaf, context)
    amounts = list(_amounts(prose, leaf, is_for_sale=is_for_sale))
    others = [*taken.free(_placed(each, prose) for each in amounts), *fixed]
    others = list(_with_saves(others, every_roll, prose, context))
    if leaf.kind == "stats":
        others = [
            it for it in others if isinstance(it, Step) or (isinstance(it, Damage) and it.save)
        ]
    _remember(context, every_roll, leaf)
    if leaf.kind == "stats":
        found = counted_after(Prose(leaf.body.lines()[0]))
    else:
        found = candidates_in(prose, links, is_item=leaf.kind == "item")
    if leaf.kind == "aloud":  # It describes. What to do about it comes after.
        found = (each for each in found if each.is_in_bold)
    elif leaf.kind == "heading":  # Its number is that of a room, and "A Dragon" is a title.
        found = (it for it in found if it.count > 1 and not it.namings[0].words[0].isdigit())
    return [*phrases, *others, *taken.free(links)], [] if is_for_sale else list(found)


class Taken:
    """The stretches of a source that already hold a phrase."""

    def __init__(self, phrases: Iterable[Phrase] = ()) -> None:
        self._spans = sorted((phrase.start, phrase.end) for phrase in phrases)

    def take(self, start: int, end: int) -> bool:
        at = bisect_left(self._spans, (start, start))
        if any(low < end and start < high for low, high in self._spans[max(0, at - 1) : at + 1]):
            return False
        self._spans.insert(at, (start, end))
        return True

    def free(self, phrases: Iterable[Placed]) -> list[Placed]:
        return [phrase for phrase in phrases if self.take(phrase.start, phrase.end)]


def _start(phrase: Phrase) -> int:
    return phrase.start


def _placed(phrase: Placed, prose: Prose) -> Placed:
    start, end = prose.traced.span(phrase.start, phrase.end)
    return replace(phrase, start=start, end=end)


def _is_for_sale(prose: Prose, leaf: Leaf, context: Context) -> bool:
    if leaf.kind == "table":
        return context.is_for_sale or bool(PRICE_LIST.search(prose.text[:300].partition("\n")[0]))
    if not leaf.marker:
        is_a_title = leaf.kind == "heading" or prose.text.endswith(":")
        context.is_for_sale = is_a_title and bool(PRICE_LIST.search(prose.text[-60:]))
    return context.is_for_sale and bool(leaf.marker)


def _amounts(prose: Prose, leaf: Leaf, *, is_for_sale: bool) -> Iterator[Phrase]:
    is_table = leaf.kind == "table"
    has_coins = prose.has_digits or "piece" in prose.text or "coin" in prose.text
    if has_coins and not is_for_sale:
        yield from coins_in(prose)
    headings = prose.text.find("\n") if is_table else 0
    if prose.has_digits:
        yield from (each for each in dice_in(prose) if each.start >= headings)


def _with_saves(
    phrases: Sequence[Phrase], rolls: list[Roll], prose: Prose, context: Context
) -> Iterator[Phrase]:
    def in_prose(phrase: Placed) -> Placed:
        first, last = prose.traced.indexes(phrase.start, phrase.end)
        return replace(phrase, start=first, end=last)

    for phrase in phrases:
        if not isinstance(phrase, Damage):
            yield phrase
            continue
        at = bisect_left(rolls, phrase.start, key=_start)
        near = {in_prose(roll): roll for roll in rolls[max(0, at - NEAR) : at + NEAR]}
        linked = after_its_save(in_prose(phrase), prose, list(near), context.save)
        save = linked.save and near.get(linked.save, linked.save)
        yield replace(phrase, save=save, half=linked.half)


def _remember(context: Context, rolls: list[Roll], leaf: Leaf) -> None:
    last = rolls[-1] if rolls else None
    if last or not leaf.marker:
        context.save = last if last and (last.save or leaf.body.text[-1] == ":") else None
    if not leaf.marker or (last and last.difficulty is None):
        starts_list = last and (last.difficulty is None or leaf.body.text.rstrip("*")[-1:] == ":")
        is_result = last and last.start - leaf.body.starts[0] < 4 and last.difficulty
        context.open_roll = last if starts_list else context.open_roll if is_result else None


def _rolls_by_column(prose: Prose) -> Iterator[Roll]:
    """Where a column holds difficulties, and another one, or its heading, says of what."""
    rows = prose.rows()
    headings = enumerate(rows[0] if rows else ())
    named = (at for at, cell in headings if DIFFICULTY_COLUMN.search(cell[0]))
    if (column := next(named, None)) is None:
        return
    heading = DIFFICULTY_COLUMN.sub("", rows[0][column][0][:60]).strip()
    for cells in rows[2:]:
        number = (
            re.fullmatch(r"\s*+([0-9]{1,2})\+?\s*+", cells[column][0])
            if column < len(cells)
            else None
        )
        subjects = [
            heading,
            *(prose.words(*cell.span()) for cell in cells[:8] if len(cell[0]) < 60),
        ]
        asked = (_first_roll(f"{subject} DC {number[1]}") for subject in subjects if number)
        if number and (roll := next(filter(None, asked), None)):
            start, end = (cells[column].start() + at for at in number.span(1))
            yield replace(roll, start=start, end=end, words=number[1])


def _first_roll(words: str) -> Roll | None:
    rolls = rolls_in(Prose(Traced.of(words)))
    return next((roll for roll in rolls if roll.ability and not roll.start), None)
