"""A formula as it was understood. Every dialect ends up as these few nodes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

Sides = int | Literal["F"]
Value = int | Fraction
# A d66 is two d6, read as tens and units. A die of that many sides is written d(66).
DIGIT_DICE = (44, 66, 88, 666)


def faces_of(sides: Sides) -> range:
    return range(-1, 2) if sides == "F" else range(1, sides + 1)


@dataclass(frozen=True)
class Condition:
    """Never strict: `>4` is stored as `>=5`, which every dialect reads alike."""

    sign: Literal["=", "<=", ">="]
    target: int

    def __str__(self) -> str:
        return f"{self.sign}{self.target}"

    def holds(self, value: Value) -> bool:
        if self.sign == "=":
            return value == self.target
        return value <= self.target if self.sign == "<=" else value >= self.target


@dataclass(frozen=True)
class Reroll:
    conditions: tuple[Condition, ...]
    once: bool

    def applies(self, face: int) -> bool:
        return any(condition.holds(face) for condition in self.conditions)


@dataclass(frozen=True)
class Explosion:
    condition: Condition | None = None  # None is the highest face
    compound: bool = False
    penetrate: bool = False
    once: bool = False

    def applies(self, face: int, sides: Sides) -> bool:
        return self.condition.holds(face) if self.condition else face == faces_of(sides)[-1]


@dataclass(frozen=True)
class Selection:
    kind: Literal["kh", "kl", "dh", "dl"]
    amount: int


@dataclass(frozen=True)
class Tally:
    """Which results of a pool count, and for how much. Dice and groups share it."""

    selections: tuple[Selection, ...] = ()
    success: Condition | None = None
    failure: Condition | None = None

    def __str__(self) -> str:
        text = "".join(f"{selection.kind}{selection.amount}" for selection in self.selections)
        if self.success:
            text += f"cs{self.success}"
        if self.failure:
            text += f"f{self.failure}" if self.success else f"cf{self.failure}"
        return text

    @property
    def counts(self) -> bool:
        return bool(self.success or self.failure)

    def window(self, size: int) -> range:
        """The ranks that are kept among `size` results sorted from the lowest."""
        start, stop = 0, size
        for selection in self.selections:
            amount = min(selection.amount, stop - start)
            start, stop = {
                "kh": (stop - amount, stop),
                "kl": (start, start + amount),
                "dh": (start, stop - amount),
                "dl": (start + amount, stop),
            }[selection.kind]
        return range(start, stop)

    def kept(self, values: Sequence[Value]) -> set[int]:
        """The positions in `values` that are kept."""
        ranked = sorted(range(len(values)), key=values.__getitem__)
        return {ranked[rank] for rank in self.window(len(values))}

    def mark(self, value: Value) -> str:
        if self.success and self.success.holds(value):
            return "success"
        return "failure" if self.failure and self.failure.holds(value) else ""

    def score(self, value: Value) -> Value:
        """What one kept result adds to the total."""
        if not self.counts:
            return value
        # Failures cancel successes; on their own (`cf`), they are what is being counted.
        return {"success": 1, "failure": -1 if self.success else 1, "": 0}[self.mark(value)]

    def total(self, values: Sequence[Value]) -> Value:
        return sum(self.score(values[index]) for index in self.kept(values))


@dataclass(frozen=True)
class Modifiers:
    """In the order in which they apply, however they were typed."""

    reroll: Reroll | None = None
    explosion: Explosion | None = None
    minimum: int | None = None
    maximum: int | None = None
    tally: Tally = Tally()
    sort: str = ""  # "sa" or "sd"; it only orders the working

    def __str__(self) -> str:
        text = ""
        if reroll := self.reroll:
            text += "".join(f"{'ro' if reroll.once else 'rr'}{each}" for each in reroll.conditions)
        if explosion := self.explosion:
            text += "!" + "!" * explosion.compound + "p" * explosion.penetrate
            text += "o" * explosion.once + str(explosion.condition or "")
        if self.minimum is not None:
            text += f"min{self.minimum}"
        if self.maximum is not None:
            text += f"max{self.maximum}"
        return f"{text}{self.tally}{self.sort}"

    def clamp(self, value: int) -> int:
        if self.minimum is not None:
            value = max(value, self.minimum)
        return value if self.maximum is None else min(value, self.maximum)


@dataclass(frozen=True)
class Number:
    value: Value
    text: str


@dataclass(frozen=True)
class Name:
    value: int
    text: str


@dataclass(frozen=True)
class Dice:
    count: int | Node
    sides: Sides | Node
    modifiers: Modifiers = Modifiers()


@dataclass(frozen=True)
class Group:
    operands: tuple[Node, ...]
    tally: Tally


@dataclass(frozen=True)
class Operation:
    """An operator or a function of `arithmetic`. Division is exact; rounding is its own node."""

    operator: str
    operands: tuple[Node, ...]


@dataclass(frozen=True)
class Labelled:
    operand: Node
    label: str


Node = Number | Name | Dice | Group | Operation | Labelled


@dataclass(frozen=True)
class Formula:
    root: Node
    text: str
    comment: str = ""
    names: frozenset[str] = frozenset()  # Those of the sheet that it reads.


def walk(node: Node) -> list[Node]:
    """This node and all those under it."""
    found = [node]
    for each in found:
        if isinstance(each, Group | Operation):
            found += each.operands
        elif isinstance(each, Labelled):
            found.append(each.operand)
        elif isinstance(each, Dice):
            found += [part for part in (each.count, each.sides) if isinstance(part, Node)]
    return found


def renamed(node: Node, names: Mapping[str, str]) -> Node:
    """The same, with these names of the sheet shown as others."""
    if isinstance(node, Name):
        return replace(node, text=names.get(node.text, node.text))
    if isinstance(node, Labelled):
        return replace(node, operand=renamed(node.operand, names))
    if isinstance(node, Group | Operation):
        return replace(node, operands=tuple(renamed(each, names) for each in node.operands))
    return node


def unlabelled(node: Node) -> Node:
    while isinstance(node, Labelled):
        node = node.operand
    return node


def summed(node: Node) -> tuple[Node, ...]:
    """The two sides of an addition or a subtraction. Any other node has none."""
    return node.operands if isinstance(node, Operation) and node.operator in ("+", "-") else ()
