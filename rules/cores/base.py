"""What every core answers, and what they share: edge, kept dice and their odds."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product
from typing import ClassVar, Literal

from rules.cores.wording import Passage
from rules.dice import DiceSource, Die, Formula
from rules.messages import gettext_noop
from rules.modifiers import Modifier, edges, held_edge, total_bonus
from rules.options import CoreKey, Options

Grade = Literal["critical", "success", "partial", "failure", "fumble"]
Outcome = Literal["hit", "partial", "parry", "miss"]
Kept = tuple[int, ...]
NEUTRAL_SCORE = 10


@dataclass(slots=True, unsafe_hash=True)
class Throw:
    """Every die thrown, and the positions of those that count."""

    sides: int
    faces: tuple[int, ...]
    kept_at: tuple[int, ...]

    @property
    def kept(self) -> Kept:
        return tuple(map(self.faces.__getitem__, self.kept_at))


@dataclass(frozen=True)
class Check:
    throw: Throw
    total: int | None  # None where dice are not added up.
    goal: int
    grade: Grade


@dataclass(slots=True, unsafe_hash=True)
class Aim:
    """An attack's dice, read against its target."""

    total: int | None
    goal: int
    outcome: Outcome
    critical: bool = False
    grade: Grade | None = None

    @property
    def lands(self) -> bool:
        return self.outcome in ("hit", "partial")


@dataclass(slots=True, unsafe_hash=True)
class DamageStep:
    """One step on the way to the damage, and the damage so far."""

    kind: Literal["margin", "weapon", "again", "half", "ability", "defence", "metal", "extra",
                  "critical", "immune", "resistant", "vulnerable", "both"]  # fmt: skip
    amount: int
    damage: int
    dice: tuple[Die, ...] = ()


class Core(ABC):
    key: ClassVar[CoreKey]  # The dice of a check, as people read them. Campaigns store it.
    sides: ClassVar[int]
    kept: ClassVar[int]
    ability_range: ClassVar[tuple[int, int]]
    difficulty: ClassVar[int | None]  # The default; None where checks have none.
    outcomes: ClassVar[tuple[Outcome, ...]]
    modifier_rule: ClassVar[Passage]
    keep_rule: ClassVar[str]  # Which dice count, with advantage and with disadvantage.

    own_options: ClassVar[tuple[str, ...]] = ()  # Offered only on a core that lists them.
    defence_name: ClassVar[str] = gettext_noop("protection")
    classic_names: ClassVar[bool] = False  # DEX and WIS, for agility and willpower.
    low_is_best: ClassVar[bool] = False
    has_scores: ClassVar[bool] = False  # The value on the sheet is a score.
    ripostes: ClassVar[bool] = False
    dodges: ClassVar[bool] = False  # The target's agility counts against an attack.
    bare_goal: ClassVar[int] = 10  # Of an attack that can be dodged, before dodge and defence.
    rolls_damage: ClassVar[bool] = True
    needs_effect_dice: ClassVar[bool] = True
    critical_hurts: ClassVar[bool] = True  # It changes the damage, so the GM may call one.
    critical_doubles: ClassVar[bool] = False

    def __init__(self, options: Options) -> None:
        self.options = options

    @abstractmethod
    def modifier(self, value: int) -> int:
        """From the value on the sheet."""

    @abstractmethod
    def value_for(self, modifier: int) -> int:
        """The value on the sheet, which may fall outside the core's range."""

    @abstractmethod
    def aim(self, kept: Kept, modifiers: Sequence[Modifier], defence: int) -> Aim:
        """`defence` is what is left of the target's after piercing."""

    @abstractmethod
    def damage(
        self, aim: Aim, ability: int, weapon: Formula, defence: int, dice: DiceSource
    ) -> list[DamageStep]:
        """Of an attack that lands, before damage types."""

    @abstractmethod
    def attack_rules(self) -> Iterator[Passage]:
        """For the reference. `%(melee)s` and `%(ranged)s` stand for the abilities used."""

    def score(self, value: int) -> int:
        """For a rule that needs one, from the value on the sheet."""
        return value if self.has_scores else NEUTRAL_SCORE + 2 * self.modifier(value)

    def edge_for_difficulty(self, harder_by: int) -> int:
        """What stands for a harder check, on a core whose checks have no difficulty."""
        return 0

    def converted(self, value: int, source: "Core") -> int:
        low, high = self.ability_range
        return max(low, min(high, self.value_for(source.modifier(value))))

    def edge(self, modifiers: Sequence[Modifier]) -> int:
        return held_edge(sum(edges(modifiers)))

    def judge(
        self, kept: Kept, modifiers: Sequence[Modifier], difficulty: int | None
    ) -> tuple[int | None, int, Grade]:
        total = sum(kept) + total_bonus(modifiers)
        goal = (self.difficulty or 0) if difficulty is None else difficulty
        return total, goal, "success" if total >= goal else "failure"

    def throw(self, modifiers: Sequence[Modifier], dice: DiceSource, purpose: str) -> Throw:
        edge = self.edge(modifiers)
        faces = dice.roll(self.kept + abs(edge), self.sides, purpose)
        if not edge:
            return Throw(self.sides, tuple(faces), tuple(range(self.kept)))
        highest = (edge > 0) != self.low_is_best
        ranked = sorted(range(len(faces)), key=lambda position: faces[position], reverse=highest)
        return Throw(self.sides, tuple(faces), tuple(sorted(ranked[: self.kept])))

    def check(
        self,
        modifiers: Sequence[Modifier],
        difficulty: int | None,
        dice: DiceSource,
        purpose: str = "check",
    ) -> Check:
        throw = self.throw(modifiers, dice, purpose)
        return Check(throw, *self.judge(throw.kept, modifiers, difficulty))

    def saves(self, grade: Grade) -> bool:
        partial_saves = grade == "partial" and self.options.partial_saves
        return partial_saves or grade in ("critical", "success")

    def initiative(self, agility: int, dice: DiceSource, purpose: str) -> tuple[Throw, int]:
        throw = self.throw((), dice, purpose)
        return throw, sum(throw.kept) + agility

    def chances(self, modifiers: Sequence[Modifier]) -> dict[Kept, Fraction]:
        """Of each set of kept dice."""
        edge = self.edge(modifiers)
        return _chances(self.sides, self.kept, abs(edge), (edge > 0) != self.low_is_best)

    def check_odds(
        self, modifiers: Sequence[Modifier], difficulty: int | None
    ) -> dict[Grade, Fraction]:
        odds: dict[Grade, Fraction] = {}
        for kept, chance in self.chances(modifiers).items():
            grade = self.judge(kept, modifiers, difficulty)[2]
            odds[grade] = odds.get(grade, Fraction()) + chance
        return odds


@cache
def _chances(sides: int, kept: int, more: int, highest: bool) -> dict[Kept, Fraction]:
    throws = product(range(1, sides + 1), repeat=kept + more)
    ways = Counter(tuple(sorted(faces, reverse=highest)[:kept]) for faces in throws)
    return {faces: Fraction(count, ways.total()) for faces, count in ways.items()}
