"""Turns text into a formula, by recursive descent. Nothing typed is ever run as code."""

import math
import re
from collections.abc import Collection, Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import accumulate

from rules.dice import checks, limits
from rules.dice.arithmetic import FUNCTIONS, ROUNDINGS, constant, divide
from rules.dice.comments import read_comment
from rules.dice.dialects import Dialect, unwrap
from rules.dice.edge import edge_in, take_edge, unclear_edge
from rules.dice.modifiers import COMPARISON, ModifierReader, starts_operand
from rules.dice.notation import write
from rules.dice.scanner import Scanner
from rules.dice.tree import (
    DIGIT_DICE,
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
from rules.messages import DiceError, gettext_noop

_DIE = r"d(?=[0-9%(]|\[\[|f)"
# Between the count and the sides: `2d10`, `2 D 10`, `3 dés 6`, `3 dés à 6 faces`.
_BETWEEN = "(?:d ?(?=[0-9%])|(?:d[éÉe]s?|dice|die) ?(?:[àÀa] |de )?(?=[0-9]))"
# Roll20 marks criticals with these, and still adds the dice up. It has no `>=`.
_CRITICAL_MARK = "c[sf][<>]?[0-9]"
_LABEL = r" ?\[([^\[\]]*)\]"


def parse(
    text: str, names: Mapping[str, int] | None = None, skills: Collection[str] = ()
) -> Formula:
    """Read what someone has just typed. `names` has the sheet's values, `skills` among them."""
    return _Parser(text, names or {}, stored=False).formula(skills)


@lru_cache(maxsize=256)
def parse_stored(text: str) -> Formula:
    """Read the formula of an item or a table. Nobody is there to settle a doubt, so it plays."""
    try:
        return _Parser(text, {}, stored=True).formula()
    except DiceError:
        # Stored content may hold `2 dés 6/tour`, which reads only as a number and its comment.
        return _Parser(text, {}, stored=True, spelt_dice=False).formula()


class _Parser:
    def __init__(
        self, text: str, names: Mapping[str, int], *, stored: bool, spelt_dice: bool = True
    ) -> None:
        limits.check_length(text)
        text, self.dialect = unwrap(text)
        self.scanner = Scanner(text, names, stored=stored)
        self.spelt_dice = spelt_dice
        self.terms = 0
        self.depth = 0
        self.counting = False  # whether earlier dice count successes
        self.exact = False  # inside floor(), ceil() or round(), which do the rounding themselves

    def formula(self, skills: Collection[str] = ()) -> Formula:
        if not self.scanner.rest:
            raise DiceError(gettext_noop("Type a dice formula, such as 2d6+3."))
        root = self.sum()
        if self.scanner.peek(f" ?(?:{COMPARISON}|!=)"):
            raise checks.compared_total()
        if checks.adds_to_a_verdict(root):
            self.scanner.doubt(checks.marked_critical())
        root = take_edge(self.scanner, root)
        comment = read_comment(self.scanner, root, skills)
        root = _whole(root)
        constant(root)  # without dice, whatever would fail in the roll can fail now
        # The text as understood gets stored and rolled again, so it must fit the limits too.
        text = write(root)
        limits.check_length(text)
        brackets = re.findall("[(){}]", re.sub(_LABEL, "", text))
        limits.check_depth(max(accumulate(1 if b in "({" else -1 for b in brackets), default=0))
        return Formula(root, text, comment, frozenset(self.scanner.named))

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
            multiplies = sign in ("*", "x")
            node = Operation("*", (node, right)) if multiplies else self.division(sign, node, right)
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
            cause = gettext_noop(
                "“%(text)s” may be a choice between two rolls. "
                "Roll one of them, or write floor(%(text)s) to divide."
            )
            raise DiceError(cause, text=write(quotient))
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
        if (dice := self.numbered_dice()) is not None:
            return dice
        if (count := scanner.integer("[0-9]+(?=d)")) is not None:
            scanner.take("d")
            return self.dice(count)
        if digits := scanner.take(r"[0-9]+(?:\.[0-9]+)?|\.[0-9]+"):
            limits.check_size(value := Fraction(digits[0]))
            is_whole = value.denominator == 1
            return Number(int(value), str(value)) if is_whole else Number(value, digits[0])
        # `dF` is a die, but a skill such as "Dfoo" wins over it.
        if not (scanner.peek("df") and scanner.find_name(scanner.position)) and scanner.take(_DIE):
            return self.dice(1)
        word = scanner.peek(r"\w+")
        if word and edge_in(word[0]) and not scanner.find_name(scanner.position):
            raise unclear_edge(word[0])
        if name := scanner.name():
            return name
        raise scanner.unreadable()

    def numbered_dice(self) -> Node | None:
        """Dice whose sides are a number, which may be spaced out or spelt out."""
        scanner = self.scanner
        if not (match := scanner.peek(f"(?:([0-9]+) ?)?({_BETWEEN})")):
            return None
        is_spelt = match[2].strip() != "d"
        if is_spelt and (not self.spelt_dice or scanner.find_name(scanner.position)):
            return None
        after_tight_dice = re.search("(?<![0-9] )d[0-9%f]", scanner.plain[: scanner.position])
        if after_tight_dice and re.fullmatch("[0-9]+ d(?:es? ?)?", match[0]):
            return None  # In `1d20 + 5 d6`, the 5 may be a bonus with a sign missing after it.
        scanner.position = match.end()
        dice = self.dice(int(match[1] or 1))
        if is_spelt:
            scanner.take(r" (?:faces|sides)\b")
        return dice

    def bracketed(self) -> Node | None:
        if self.scanner.take(r"\("):
            return self.enclosed(")", most=1)[0]
        if self.scanner.take(r"\[\["):
            return self.enclosed("]]", most=1)[0]
        return None

    def enclosed(self, closing: str, most: int = limits.MAX_TERMS) -> tuple[Node, ...]:
        self.depth += 1
        limits.check_depth(self.depth)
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
                cause = gettext_noop("%(name)s() needs two values or more, separated by commas.")
                raise DiceError(cause, name=name)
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
        checks.check_group(group := Group(operands, modifiers.tally))
        return group

    def dice(self, count: int | Node) -> Node:
        if isinstance(count, int):
            limits.check_count(count)
        scanner = self.scanner
        in_digits, sides = scanner.peek("[0-9]"), self.sides()
        start = scanner.position
        dice = Dice(count, sides, self.modifiers(sides))
        written = scanner.plain[start : scanner.position]
        if re.match(f" ?(?:{COMPARISON})", written):
            self.check_comparison(dice, before=scanner.plain[:start])
        if re.search(_CRITICAL_MARK, written):
            self.check_critical_mark(dice)
        self.counting |= dice.modifiers.tally.counts
        checks.check_dice(dice)
        return self.digit_dice(dice) if in_digits and sides in DIGIT_DICE else dice

    def modifiers(self, sides: Sides | Node | None = None) -> Modifiers:
        return ModifierReader(self.scanner, self.target, self.dialect, sides).read()

    def digit_dice(self, dice: Dice) -> Node:
        """A d66 and a d666 are known everywhere. A d44 may as well be for a list of 44 rows."""
        digits = str(dice.sides)
        die, units = Dice(1, int(digits[0])), (100, 10)[1 - len(digits) :]
        places: list[Node] = [Operation("*", (die, Number(unit, str(unit)))) for unit in units]
        node = reduce(lambda left, right: Operation("+", (left, right)), [*places, die])
        if die.sides == 6 and dice == Dice(1, dice.sides):
            return node
        cause = gettext_noop(
            "Write %(digits)s for one die per digit, or d(%(sides)s) for a die of %(sides)s sides."
        )
        self.scanner.doubt(DiceError(cause, digits=write(node), sides=digits))
        return dice

    def check_critical_mark(self, dice: Dice) -> None:
        if self.dialect is Dialect.FOUNDRY:
            return
        in_a_sum = self.scanner.peek(" ?[-+]") or self.terms > 1
        is_pool = self.dialect is Dialect.PLAIN and dice.count != 2
        if checks.keeps_one(dice) or (in_a_sum and not is_pool):
            self.scanner.doubt(checks.marked_critical())

    def check_comparison(self, dice: Dice, before: str) -> None:
        """A bare sign binds to its dice, though it may look as if it took in their neighbours."""
        if not self.counting and re.search(r"[^ ] ?[-+*/x] ?[0-9]*d[0-9%f]+$", before):
            raise checks.compared_total()  # 1d20+1d4>=15
        if dice.count == 1 and self.scanner.peek(r" ?[-+*] ?+(?![0-9]*d[0-9])"):
            cause = gettext_noop("Put a calculated target in brackets, as in 1d100<=(40+10).")
            raise DiceError(cause)

    def sides(self) -> Sides | Node:
        if self.scanner.take("f"):
            return "F"
        if self.scanner.take("%"):
            return 100
        if zeros := self.scanner.take("0{2,3}(?![0-9])"):
            return int(f"1{zeros[0]}")  # As a percentile die is marked.
        inner = self.bracketed()
        sides = self.scanner.integer() if inner is None else _settled(inner)
        if sides is None:
            cause = gettext_noop("“%(text)s” lacks a number of sides, as in d6, d%% or dF.")
            raise DiceError(cause, text=self.scanner.typed[: self.scanner.position + 10][-30:])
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
