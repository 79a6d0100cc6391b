"""Exact arithmetic, shared by the parser, the roller and the odds so that they cannot differ."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction

from rules.dice import limits
from rules.dice.tree import Dice, Group, Labelled, Name, Node, Number, Value
from rules.messages import DiceError, gettext_noop

ROUNDINGS = ("floor", "ceil", "round")
FUNCTIONS = (*ROUNDINGS, "abs", "min", "max")


def divide(left: Value, right: Value) -> Value:
    if right == 0:
        raise DiceError(gettext_noop("This formula divides by zero."))
    return Fraction(left, right)


def remainder(left: Value, right: Value) -> Value:
    # It takes the sign of the dividend, as in Roll20 and Foundry.
    return left - right * math.trunc(divide(left, right))


def power(base: Value, exponent: Value) -> Value:
    if exponent.denominator != 1 or not 0 <= exponent <= limits.MAX_EXPONENT:
        cause = gettext_noop("An exponent must be a whole number from 0 to %(limit)s.")
        raise DiceError(cause, limit=limits.MAX_EXPONENT)
    result: Value = base ** int(exponent)
    return result


OPERATORS: dict[str, Callable[..., Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": divide,
    "%": remainder,
    "^": power,
    "negate": operator.neg,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: (2 * value + 1) // 2,  # Python's own rounds halves to even
    "abs": abs,
    "min": min,
    "max": max,
}


def apply(name: str, *operands: Value) -> Value:
    value = OPERATORS[name](*operands)
    limits.check_size(value)
    return value


def constant(node: Node) -> Value | None:
    """The value of a node that throws no dice, or None."""
    if isinstance(node, Number | Name):
        return node.value
    if isinstance(node, Dice):
        return None
    if isinstance(node, Labelled):
        return constant(node.operand)
    values = []
    for operand in node.operands:
        if (value := constant(operand)) is None:
            return None
        values.append(value)
    if isinstance(node, Group):
        return node.tally.total(values)
    return apply(node.operator, *values)
