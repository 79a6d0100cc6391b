"""Writes a formula back in a form that leaves nothing to a dialect, and parses to the same."""

import re

from rules.dice.tree import DIGIT_DICE, Dice, Group, Labelled, Name, Node, Number, Operation

_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "%": 2, "negate": 3, "^": 4}
_TIGHTEST = 5


def needs_brackets(parent: Operation | Labelled, index: int, child: Node) -> bool:
    inner = _BINDING.get(child.operator, _TIGHTEST) if isinstance(child, Operation) else _TIGHTEST
    if isinstance(parent, Labelled) or parent.operator == "^":
        return inner < _TIGHTEST
    outer = _BINDING.get(parent.operator, 0)
    return inner <= outer if index or parent.operator == "negate" else inner < outer


def write(node: Node) -> str:
    if isinstance(node, Number):
        return node.text
    if isinstance(node, Name):
        reads_as_name = node.text[0].isalpha() and not re.match("[dD][0-9%(]", node.text)
        return node.text if reads_as_name else f"@{node.text}"
    if isinstance(node, Dice):
        count, sides = (
            f"({write(part)})" if isinstance(part, Node) else part
            for part in (node.count, node.sides)
        )
        sides = f"({sides})" if sides in DIGIT_DICE else sides
        return f"{count}d{sides}{node.modifiers}"
    if isinstance(node, Group):
        return "{" + ", ".join(map(write, node.operands)) + "}" + str(node.tally)
    operands = (node.operand,) if isinstance(node, Labelled) else node.operands
    parts = []
    for index, operand in enumerate(operands):
        text = write(operand)
        parts.append(f"({text})" if needs_brackets(node, index, operand) else text)
    if isinstance(node, Labelled):
        return f"{parts[0]} [{node.label}]"
    if node.operator == "negate":
        return f"-{parts[0]}"
    if node.operator in _BINDING:
        return f" {node.operator} ".join(parts)
    return f"{node.operator}({', '.join(parts)})"
