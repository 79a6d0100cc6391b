"""Shows how a total arose, in signs alone, so that one text serves every language."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.dice.notation import needs_brackets
from rules.dice.tree import Dice, Group, Labelled, Name, Node, Number, Operation, Tally, Value

_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷", "%": "mod", "^": "^"}
_AROUND = {"negate": "−{}", "floor": "⌊{}⌋", "ceil": "⌈{}⌉", "abs": "|{}|"}
_MARKS = {"success": "✓", "failure": "✗", "": ""}


@dataclass(frozen=True)
class Result:
    """One member of a pool of dice: a die, or a run of them that compounds into one."""

    faces: tuple[int, ...]
    value: int
    exploded: bool
    kept: bool


@dataclass(slots=True)
class RolledNode:
    """A node of the formula and what it came to. The total and its working both come from it."""

    node: Node
    value: Value
    parts: tuple["RolledNode", ...] = ()
    results: tuple[Result, ...] = ()


def show(step: RolledNode) -> str:
    node = step.node
    if isinstance(node, Number):
        return node.text
    if isinstance(node, Name):
        return f"{_number(node.value)} {node.text}"
    if isinstance(node, Dice):
        return _dice(node, step)
    if isinstance(node, Group):
        return _group(node, step)
    parts = [_operand(node, index, part) for index, part in enumerate(step.parts)]
    if isinstance(node, Labelled):
        return f"{parts[0]} [{node.label}]"
    if node.operator in _SIGNS:
        return f" {_SIGNS[node.operator]} ".join(parts)
    return _AROUND.get(node.operator, node.operator + "({})").format(", ".join(parts))


def _operand(parent: Operation | Labelled, index: int, part: RolledNode) -> str:
    text = show(part)
    touches_sign = isinstance(parent, Operation) and (
        parent.operator in ("negate", "^") or (index > 0 and parent.operator in _SIGNS)
    )
    if needs_brackets(parent, index, part.node) or (touches_sign and text.startswith("−")):
        return f"({text})"
    return text


def _number(value: Value) -> str:
    return str(value).replace("-", "−")


def _dice(dice: Dice, step: RolledNode) -> str:
    modifiers, results = dice.modifiers, list(step.results)
    if modifiers.sort:
        results.sort(key=lambda result: result.value, reverse=modifiers.sort == "sd")
    members = [(_result(result), result.value, result.kept) for result in results]
    computed = ""
    if step.parts:
        parts = iter(step.parts)
        count, sides = (
            _computed(next(parts)) if isinstance(part, Node) else part
            for part in (dice.count, dice.sides)
        )
        computed = f"{count}d{sides}: "
    return f"({computed}{_pool(members, modifiers.tally)})"


def _computed(step: RolledNode) -> str:
    return show(step) if isinstance(step.node, Dice) else f"({show(step)})"


def _result(result: Result) -> str:
    text = "!".join(map(_number, result.faces))
    if result.exploded and len(result.faces) == 1:
        text += "!"
    return text if result.faces == (result.value,) else f"{text}→{_number(result.value)}"


def _group(group: Group, step: RolledNode) -> str:
    kept = group.tally.kept([part.value for part in step.parts])
    members = [(show(part), part.value, index in kept) for index, part in enumerate(step.parts)]
    return "{" + _pool(members, group.tally, separator=", ") + "}"


def _pool(members: Sequence[tuple[str, Value, bool]], tally: Tally, separator: str = " + ") -> str:
    """What counts, then what was dropped or rerolled between tildes."""
    counted = [text + _MARKS[tally.mark(value)] for text, value, kept in members if kept]
    text = (", " if tally.counts else separator).join(counted).replace(" + −", " − ")
    return " ".join([text or "0", *(f"~{text}~" for text, _, kept in members if not kept)])
