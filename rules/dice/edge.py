"""Advantage and disadvantage written in words, as in `d20+2 adv`, or given to a formula."""

import re

from rules.dice.arithmetic import constant
from rules.dice.scanner import Scanner, fold
from rules.dice.tree import Dice, Group, Modifiers, Node, Operation, Selection, Tally
from rules.messages import DiceError, gettext_noop

ADVANTAGE = r"ad?v|avt|ad?v[ae]nt[ae]i?g(?:e|es|ed|ee)?"
DISADVANTAGE = rf"dis|disad|desa|dsv|d[ie]s ?(?:{ADVANTAGE})"
_EDGE = re.compile(rf"(?:(?:with|at|avec|en) )?(?:(?P<best>{ADVANTAGE})|{DISADVANTAGE})")
# The dice of the cores where high is best. On 2d6 it is low, though not in most other games.
_CHECKS = (Dice(1, 20), Dice(2, 10))


def edge_in(words: str) -> int:
    """1 or -1 if these words say advantage or disadvantage and nothing else, otherwise 0."""
    match = _EDGE.fullmatch(fold(words.strip(" ,:().!")))
    return 0 if not match else 1 if match["best"] else -1


def take_edge(scanner: Scanner, root: Node) -> Node:
    """A closing `adv` or `dis` adds a die to the formula's d20 or 2d10, if it adds exactly one."""
    words = scanner.rest.partition("#")[0]
    if not words or not (edge := edge_in(words)):
        return root
    checks = [term for term in _added(root) if term in _CHECKS]
    if len(checks) != 1 or not isinstance(check := checks[0], Dice):
        return root
    scanner.position += len(words)
    return _swapped(root, check, _edged(check, edge))


def with_edge(root: Node, edge: int) -> Node:
    """One more die a step, keeping the highest if `edge` is above 0, and else the lowest.

    They join the first dice that are added. If those are not plain, the whole is rolled again.
    """
    if not edge:
        return root
    first = next((term for term in _added(root) if constant(term) is None), None)
    if isinstance(first, Dice) and isinstance(first.count, int) and first.modifiers == Modifiers():
        return _swapped(root, first, _edged(first, edge))
    kept = Selection("kh" if edge > 0 else "kl", 1)
    return Group((root,) * (1 + abs(edge)), Tally((kept,)))


def has_edge(root: Node, edge: int) -> bool:
    return any(_edged(check, edge) in _added(root) for check in _CHECKS)


def unclear_edge(words: str) -> DiceError:
    cause = gettext_noop(
        "Cannot tell which dice “%(text)s” changes. Write 2d20kh or 3d10kh2 to keep the "
        "highest, 2d20kl or 3d6kl2 to keep the lowest, or put # before a comment."
    )
    return DiceError(cause, text=words[:60])


def _edged(check: Dice, edge: int) -> Dice:
    assert isinstance(check.count, int)
    kept = Selection("kh" if edge > 0 else "kl", check.count)
    return Dice(check.count + abs(edge), check.sides, Modifiers(tally=Tally((kept,))))


def _added(node: Node) -> list[Node]:
    if not isinstance(node, Operation) or node.operator not in ("+", "-"):
        return [node]
    operands = node.operands if node.operator == "+" else node.operands[:1]
    return [term for operand in operands for term in _added(operand)]


def _swapped(node: Node, old: Node, new: Node) -> Node:
    if node is old:
        return new
    if not isinstance(node, Operation):
        return node
    return Operation(node.operator, tuple(_swapped(each, old, new) for each in node.operands))
