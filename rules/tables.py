"""Drawing from random tables: weights, no repeats, dice in results and nested tables."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import accumulate

from rules.dice import DiceError, DiceSource, Sides, roll
from rules.dice.limits import MAX_THROWS
from rules.messages import RuleError, gettext_noop
from rules.packs import RandomTable, Text
from rules.table_links import Tables
from rules.table_text import BULLET, Link, Roll, pieces, split_row, text_of, versions

MAX_DEPTH = 20
MAX_STEPS = 1_000  # Draws and rolls in one go.
MAX_LETTERS = 200_000
REAL_DICE = frozenset({2, 3, 4, 6, 8, 10, 12, 20, 100})
MOST_TRIES = 4  # On average, to find a row that is left with a real die.
PURPOSE = "table"


class CircleError(RuleError):
    def __init__(self, keys: Sequence[str]) -> None:
        super().__init__("%(circle)s", circle=" → ".join(keys))
        self.keys = keys


@dataclass(frozen=True)
class Pick:
    """A row, which holds the faces from `low` to `high`."""

    depth: int
    table: Text
    sides: int
    face: int
    low: int
    high: int


@dataclass(frozen=True)
class Throw:
    depth: int
    formula: str
    working: str
    total: int


@dataclass(frozen=True)
class Wording:
    text: str
    rolls_at: frozenset[int] = frozenset()  # Where the totals of its dice begin.
    is_gap: bool = False  # It is only the name of a table that had nothing left.
    hidden: tuple[str, ...] = ()  # What its rows keep for the GM.

    @property
    def opens_with_roll(self) -> bool:
        return len(self.text) - len(self.text.lstrip()) in self.rolls_at

    @property
    def listed(self) -> list["Wording"]:
        """Each result of a row that gives several at once, or else itself."""
        if not self.text.startswith(BULLET):
            return [self]
        items = re.finditer(rf"(?ms)^(?:{BULLET})+(.*?)(?=\n{BULLET}|\Z)", self.text)
        return [
            Wording(it[1], frozenset([0] if it.start(1) in self.rolls_at else [])) for it in items
        ]


@dataclass(frozen=True)
class Result:
    wordings: dict[str, Wording]  # By language, as in `versions`.
    pick: Pick
    nested: tuple[Pick | Throw, ...]

    @property
    def text(self) -> Text:
        """As players may read it."""
        return text_of({language: each.text for language, each in self.wordings.items()})

    @property
    def hidden(self) -> Text:
        """A part on each line."""
        return text_of({language: "\n".join(it.hidden) for language, it in self.wordings.items()})

    @property
    def steps(self) -> tuple[Pick | Throw, ...]:
        return (self.pick, *self.nested)

    @property
    def is_blank(self) -> bool:
        return all(each.is_gap for each in self.wordings.values())

    def wording(self, language: str) -> Wording:
        return self.wordings.get(language) or next(iter(self.wordings.values()))


class Drawer:
    """One go at the tables, under one budget.

    `drawn` gives the marks of the rows that have left a table without repeats. An `unwanted`
    row is out too. With `by_hand`, a table keeps its real die, which is rolled again on such rows.
    """

    def __init__(
        self,
        tables: Tables,
        dice: DiceSource,
        *,
        drawn: Callable[[str], Iterable[str]] = lambda key: (),
        unwanted: Callable[[Text], bool] | None = None,
        by_hand: bool = False,
    ) -> None:
        self.tables = tables
        self.taken: list[tuple[str, str]] = []  # The key and the mark of each row that leaves.
        self.missing: list[str] = []  # Links that name no table.
        self.emptied: list[str] = []  # Keys of the tables that had nothing left to give.
        self._dice, self._drawn, self._by_hand = _CountedDice(dice), drawn, by_hand
        self._unwanted = unwanted
        self._weights: dict[str, list[int]] = {}
        self._marks: dict[str, list[str]] = {}
        self._steps = self._letters = 0

    def draw(self, key: str, times: int = 1) -> list[Result]:
        """Fewer results than asked when the table runs out."""
        return [result for _ in range(times) if (result := self._draw((key,)))]

    def _draw(self, path: tuple[str, ...]) -> Result | None:
        *above, key = path
        if key in above:
            raise CircleError(above[above.index(key) :])
        if len(path) > MAX_DEPTH:
            cause = gettext_noop("This draw was stopped: tables nest at most %(most)d deep.")
            raise RuleError(cause, most=MAX_DEPTH)
        table, weights = self.tables.load(key), self._weights_of(key)
        if not any(weights):
            self.emptied += [] if key in self.emptied else [key]
            return None
        index, pick = self._pick(table, weights, depth=len(above))
        if table.no_repeat:
            weights[index] = 0
            self.taken.append((key, self._marks[key][index]))
        text = table.rows[index].text
        self._spend(letters=max(map(len, versions(text).values())))
        return self._filled(text, pick, path)

    def _weights_of(self, key: str) -> list[int]:
        """Nought for a row that is out."""
        if key not in self._weights:
            table = self.tables.load(key)
            weights = [0 if self._is_unwanted(row.text) else row.weight for row in table.rows]
            if table.no_repeat:
                self._marks[key], out = marks_of(table), set(self._drawn(key))
                marked = zip(self._marks[key], weights, strict=True)
                weights = [0 if mark in out else weight for mark, weight in marked]
            self._weights[key] = weights
        return self._weights[key]

    def _is_unwanted(self, text: Text) -> bool:
        return self._unwanted is not None and self._unwanted(split_row(text)[0])

    def _pick(self, table: RandomTable, weights: list[int], depth: int) -> tuple[int, Pick]:
        whole = [row.weight for row in table.rows] if self._by_hand else []
        keeps_die = sum(whole) in REAL_DICE and sum(whole) <= sum(weights) * MOST_TRIES
        spans = whole if keeps_die else weights
        tops = list(accumulate(spans))
        while True:
            [face] = self._dice.roll(1, tops[-1], PURPOSE) if tops[-1] > 1 else [1]
            if weights[index := bisect_left(tops, face)]:
                low = tops[index] - spans[index] + 1
                name, _hidden = split_row(table.name)
                return index, Pick(depth, name, tops[-1], face, low, tops[index])

    def _filled(self, text: Text, pick: Pick, path: tuple[str, ...]) -> Result:
        """The languages of a row share their dice and nested draws, so all read one result."""
        outcomes: dict[tuple[object, int], Result | Throw | None] = {}
        parts: dict[str, list[Wording | Result]] = {}
        for language, version in versions(text).items():
            seen: Counter[object] = Counter()
            shown, hidden = self.tables.split(version)
            parts[language] = [Wording("", hidden=hidden)]
            for piece in pieces(shown):
                if isinstance(piece, str):
                    parts[language].append(Wording(piece))
                    continue
                seen[subject := self._subject(piece)] += 1
                if (turn := (subject, seen[subject])) not in outcomes:
                    outcomes[turn] = self._outcome(piece, path)
                parts[language].append(self._part(piece, outcomes[turn]))
        steps: list[Pick | Throw] = []
        languages = dict.fromkeys(parts)
        for outcome in filter(None, outcomes.values()):
            steps += outcome.steps if isinstance(outcome, Result) else [outcome]
            languages |= dict.fromkeys(outcome.wordings if isinstance(outcome, Result) else ())
        named = [language for language in languages if language] or [""]
        wordings = {language: _joined(parts, language) for language in named}
        return Result(wordings, pick, tuple(steps))

    def _subject(self, piece: Roll | Link) -> object:
        return piece.formula.root if isinstance(piece, Roll) else self.tables.key_of(piece.name)

    def _outcome(self, piece: Roll | Link, path: tuple[str, ...]) -> Result | Throw | None:
        if isinstance(piece, Link):
            if key := self.tables.key_of(piece.name):
                return self._draw((*path, key))
            self.missing += [] if piece.name in self.missing else [piece.name]
            return None
        self._spend()
        try:
            rolled = roll(piece.formula, self._dice, PURPOSE)
        except DiceError as error:
            if error is self._dice.refusal:
                raise
            return None  # Past the limits of dice, it stays as written.
        return Throw(len(path), piece.formula.text, rolled.working, rolled.total)

    def _part(self, piece: Roll | Link, outcome: Result | Throw | None) -> Wording | Result:
        if isinstance(outcome, Result):
            return outcome
        if isinstance(piece, Link):
            return Wording(piece.name, is_gap=bool(self.tables.key_of(piece.name)))
        if outcome is None:
            return Wording(piece.written)
        total = str(outcome.total)
        shown = total if piece.bracketed else f"{total} ({piece.written})"
        return Wording(shown, frozenset([0]))

    def _spend(self, letters: int = 0) -> None:
        self._steps += 1
        self._letters += letters
        if self._steps > MAX_STEPS:
            cause = gettext_noop(
                "This draw was stopped: it takes more than %(most)d draws and rolls."
            )
            raise RuleError(cause, most=MAX_STEPS)
        if self._letters > MAX_LETTERS:
            cause = gettext_noop("This draw was stopped: it gives more than %(most)d characters.")
            raise RuleError(cause, most=MAX_LETTERS)


class _CountedDice:
    """Bounds the dice of a whole draw, and tells the source's refusals from a formula's."""

    def __init__(self, source: DiceSource) -> None:
        self.source, self.thrown = source, 0
        self.refusal: DiceError | None = None

    def roll(self, count: int, sides: Sides, purpose: str) -> list[int]:
        self.thrown += count
        if self.thrown > 2 * MAX_THROWS:
            cause = gettext_noop("This roll was stopped: it throws more than %(limit)s dice.")
            raise RuleError(cause, limit=2 * MAX_THROWS)
        try:
            return self.source.roll(count, sides, purpose)
        except DiceError as error:
            self.refusal = error
            raise


def marks_of(table: RandomTable) -> list[str]:
    """A row goes by its text, so its mark holds when rows are added, moved or given a weight."""
    seen: Counter[str] = Counter()
    marks = []
    for row in table.rows:
        _, text = min(versions(row.text).items())
        seen[text] += 1
        marked = f"{seen[text]} {text}".encode(errors="replace")
        marks.append(blake2b(marked, digest_size=8).hexdigest())
    return marks


def _joined(parts: dict[str, list[Wording | Result]], language: str) -> Wording:
    wordings = [
        part if isinstance(part, Wording) else part.wording(language)
        for part in parts.get(language) or next(iter(parts.values()))
    ]
    starts = accumulate((len(each.text) for each in wordings), initial=0)
    placed = zip(starts, wordings, strict=False)
    return Wording(
        "".join(each.text for each in wordings),
        frozenset(start + at for start, each in placed for at in each.rolls_at),
        is_gap=all(each.is_gap for each in wordings if each.text.strip()),
        hidden=tuple(part for each in wordings for part in each.hidden),
    )
