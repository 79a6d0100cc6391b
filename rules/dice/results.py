"""What a roll leaves behind."""

from __future__ import annotations

from dataclasses import dataclass

from rules.dice.tree import Node, Sides, Value


@dataclass(frozen=True)
class Die:
    sides: Sides
    face: int  # as thrown
    value: int  # as counted; the first die of a compounded run holds it all, the others 0
    kept: bool = True
    mark: str = ""  # or "exploded", "rerolled", "success", "failure"


@dataclass(frozen=True)
class Rolled:
    total: int
    dice: tuple[Die, ...]
    working: str
    counts_successes: bool


@dataclass(frozen=True)
class Result:
    """One member of a pool of dice: a die, or a run of them that compounds into one."""

    faces: tuple[int, ...]
    value: int
    exploded: bool
    kept: bool


@dataclass(frozen=True)
class RolledNode:
    """A node of the formula and what it came to. The total and its working both come from it."""

    node: Node
    value: Value
    parts: tuple[RolledNode, ...] = ()
    results: tuple[Result, ...] = ()
