"""Turns text into a formula, by recursive descent. Nothing typed is ever run as code."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate

from rules.dice import limits
from rules.dice.arithmetic import FUNCTIONS, ROUNDINGS, constant, divide
from rules.dice.checks import check_dice, check_group, compared_total
from rules.dice.comments import read_comment
from rules.dice.errors import DiceError
from rules.dice.modifiers import COMPARISON, ModifierReader, starts_operand
from rules.dice.notation import write
from rules.dice.scanner import Scanner
from rules.dice.tree import (
    Dice,
    Formula,
    Group,
    Labelled,
    Modifiers,
    Node,
    Number,
    Operation,
    Sides,
    unlabelled,
)
from rules.messages import gettext_noop

_DIE = r"d(?=[0-9%(]|\[\[|f)"
_LABEL = r" ?\[([^\[\]]*)\]"


def parse(text: str, names: Mapping[str, int] | None = None) -> Formula:
    """Read a formula, with `names` giving the values of abilities and skills."""
    if len(text) > limits.MAX_LENGTH:
        raise limits.too_long()
    formula = _Parser(Scanner(text, names or {})).formula()
    # The text as understood gets stored and rolled again, so it must fit the limits too.
    if len(formula.text) > limits.MAX_LENGTH:
        raise limits.too_long()
    brackets = re.findall("[(){}]", re.sub(_LABEL, "", formula.text))
    if max(accumulate(1 if b in "({" else -1 for b in brackets), default=0) > limits.MAX_NESTING:
        raise limits.too_deep()
    return formula


class _Parser:
    def __init__(self, scanner: Scanner) -> None:
        self.scanner = scanner
        self.from_chat = bool(scanner.take(r"/r(?:oll)?(?![a-z]) ?"))
        self.terms = 0
        self.depth = 0
        self.counting = False  # whether earlier dice count successes
        self.exact = False  # inside floor(), ceil() or round(), which do the rounding themselves

    def formula(self) -> Formula:
        if not self.scanner.rest:
            raise DiceError(gettext_noop("Type a dice formula, such as 2d6+3."))
        root = self.sum()
        if self.scanner.peek(f" ?(?:{COMPARISON}|!=)"):
            raise compared_total()
        comment = read_comment(self.scanner, after_number=isinstance(root, Number))
        root = _whole(root)
        constant(root)  # without dice, whatever would fail in the roll can fail now
        return Formula(root, write(root), comment)

    def sum(self) -> Node:
        node = self.product()
        while sign := self.scanner.take(" ?([-+])"):
            node = Operation(sign[1], (node, self.product()))
        return node

    def product(self) -> Node:
        node = self.signed()
        while match := self.scanner.peek(" ?(//|[*/%x]) ?"):
            sign = match[1]
            # Both may open a comment instead: `3d6 // fire`, `1d6 xp`.
            if sign in ("x", "//") and not starts_operand(self.scanner, match.end()):
                break
            self.scanner.position = match.end()
            right = self.signed()
            if sign in ("*", "x"):
                node = Operation("*", (node, right))
            else:
                node = self.division(sign, node, right)
        return node

    def division(self, sign: str, left: Node, right: Node) -> Node:
        if (divisor := constant(right)) is not None:
            divide(1, divisor)
        if sign == "%":
            return Operation("%", (left, right))
        quotient = Operation("/", (left, right))
        if sign == "//":
            return Operation("floor", (quotient,))
        if self.exact:
            return quotient
        over, under = unlabelled(left), unlabelled(right)
        if isinstance(over, Dice) and isinstance(under, Dice):
            # Bestiaries write a choice of damage this way.
            raise DiceError(
                gettext_noop(
                    "“%(text)s” may be a choice between two rolls. "
                    "Roll one of them, or write floor(%(text)s) to divide."
                ),
                text=write(quotient),
            )
        # `1d6/2` is how a d3 is written, so it must not give 0.
        lone_die = isinstance(over, Dice) and over == Dice(1, over.sides)
        return Operation("ceil" if lone_die and isinstance(under, Number) else "floor", (quotient,))

    def signed(self) -> Node:
        signs = self.scanner.take("[-+ ]*")
        node = self.labelled()
        if self.scanner.take(r" ?(?:\^|\*\*) ?"):
            node = Operation("^", (node, self.labelled()))
        return Operation("negate", (node,)) if signs and signs[0].count("-") % 2 else node

    def labelled(self) -> Node:
        node, labels = self.term(), []
        while match := self.scanner.take(_LABEL):
            labels += self.scanner.typed[match.start(1) : match.end(1)].split()
        if labels and isinstance(node, Labelled):
            return Labelled(node.operand, " ".join([node.label, *labels]))
        return Labelled(node, " ".join(labels)) if labels else node

    def term(self) -> Node:
        scanner = self.scanner
        if call := scanner.take(rf"({'|'.join(FUNCTIONS)}) ?\("):
            return self.function(call[1])
        if scanner.take(r"\{"):
            return self.group()
        if (inner := self.bracketed()) is not None:
            return self.dice(_settled(inner)) if scanner.take(_DIE) else inner
        self.terms += 1
        if self.terms > limits.MAX_TERMS:
            raise limits.too_long()
        if (count := scanner.integer("[0-9]+(?=d)")) is not None:
            scanner.take("d")
            return self.dice(count)
        if digits := scanner.take(r"[0-9]+(?:\.[0-9]+)?|\.[0-9]+"):
            limits.check_size(value := Fraction(digits[0]))
            if value.denominator == 1:
                return Number(int(value), str(value))
            return Number(value, digits[0])
        # `dF` is a die, but a skill such as "Dfoo" wins over it.
        if not (scanner.peek("df") and scanner.find_name(scanner.position)) and scanner.take(_DIE):
            return self.dice(1)
        if name := scanner.name():
            return name
        raise scanner.unreadable()

    def bracketed(self) -> Node | None:
        if self.scanner.take(r"\("):
            return self.enclosed(")", most=1)[0]
        if self.scanner.take(r"\[\["):
            return self.enclosed("]]", most=1)[0]
        return None

    def enclosed(self, closing: str, most: int = limits.MAX_TERMS) -> tuple[Node, ...]:
        self.depth += 1
        if self.depth > limits.MAX_NESTING:
            raise limits.too_deep()
        nodes = [self.sum()]
        while len(nodes) < most and self.scanner.take(" ?[,;]"):
            nodes.append(self.sum())
        if not self.scanner.take(" ?" + re.escape(closing)):
            if self.scanner.rest:
                raise self.scanner.unreadable()
            raise DiceError(gettext_noop("A closing “%(bracket)s” is missing."), bracket=closing)
        self.depth -= 1
        return tuple(nodes)

    def function(self, name: str) -> Node:
        if name in ("min", "max"):
            node, *others = self.enclosed(")")
            if not others:
                # It would give the sum of the dice, where the best of them was surely meant.
                raise DiceError(
                    gettext_noop("%(name)s() needs two values or more, separated by commas."),
                    name=name,
                )
            return Operation(name, (node, *others))
        outside, self.exact = self.exact, self.exact or name in ROUNDINGS
        operands = self.enclosed(")", most=1)
        self.exact = outside
        return Operation(name, operands)

    def group(self) -> Node:
        operands = self.enclosed("}")
        start = self.scanner.position
        modifiers = self.modifiers()
        if modifiers != Modifiers(tally=modifiers.tally):
            self.scanner.position = start
            raise self.scanner.unreadable()
        check_group(group := Group(operands, modifiers.tally))
        return group

    def dice(self, count: int | Node) -> Node:
        if isinstance(count, int):
            limits.check_count(count)
        scanner, sides = self.scanner, self.sides()
        if self.from_chat and isinstance(sides, int) and scanner.peek(f"x{sides}(?![0-9])"):
            # Pasted from a chat, this is as likely Foundry's explosion as a French product.
            raise DiceError(
                gettext_noop("Write ! to explode on %(sides)s, or *%(sides)s to multiply."),
                sides=sides,
            )
        start = scanner.position
        dice = Dice(count, sides, self.modifiers())
        if re.match(f" ?(?:{COMPARISON})", scanner.plain[start : scanner.position]):
            self.check_comparison(dice, before=scanner.plain[:start])
        self.counting |= dice.modifiers.tally.counts
        check_dice(dice)
        return dice

    def modifiers(self) -> Modifiers:
        return ModifierReader(self.scanner, self.target, from_chat=self.from_chat).read()

    def check_comparison(self, dice: Dice, before: str) -> None:
        """A bare sign binds to its dice, though it may look as if it took in their neighbours."""
        if not self.counting and re.search(r"[^ ] ?[-+*/x] ?[0-9]*d[0-9%f]+$", before):
            raise compared_total()  # 1d20+1d4>=15
        if dice.count == 1 and self.scanner.peek(r" ?[-+*] ?+(?![0-9]*d[0-9])"):
            raise DiceError(
                gettext_noop("Put a calculated target in brackets, as in 1d100<=(40+10).")
            )

    def sides(self) -> Sides | Node:
        if self.scanner.take("f"):
            return "F"
        if self.scanner.take("%"):
            return 100
        inner = self.bracketed()
        sides = self.scanner.integer() if inner is None else _settled(inner)
        if sides is None:
            raise DiceError(
                gettext_noop("“%(text)s” lacks a number of sides, as in d6, d%% or dF."),
                text=self.scanner.typed[: self.scanner.position + 10][-30:],
            )
        return limits.check_sides(sides) if isinstance(sides, int) else sides

    def target(self) -> int:
        """What dice are compared with: a number, a name, or a calculation in brackets."""
        if (number := self.scanner.integer("-?[0-9]+")) is not None:
            value: int | Node = number
        elif node := self.bracketed() or self.scanner.name():
            value = _settled(node)
        else:
            raise self.scanner.unreadable()
        if not isinstance(value, int) or self.scanner.peek("d[0-9%]"):
            raise DiceError(gettext_noop("Dice are compared with a number, not with other dice."))
        limits.check_size(abs(value) + 1)  # room for a strict comparison to move it by one
        return value


def _settled(node: Node) -> int | Node:
    """A count, a number of sides or a target: worked out now, unless it needs dice."""
    value = constant(node)
    return _whole(node) if value is None else math.floor(value)


def _whole(node: Node) -> Node:
    return Operation("floor", (node,)) if _may_be_fractional(node) else node


def _may_be_fractional(node: Node) -> bool:
    node = unlabelled(node)
    if isinstance(node, Operation):
        if node.operator in ROUNDINGS:
            return False
        return node.operator == "/" or any(map(_may_be_fractional, node.operands))
    if isinstance(node, Group):
        return not node.tally.counts and any(map(_may_be_fractional, node.operands))
    return isinstance(node, Number) and node.value.denominator != 1
