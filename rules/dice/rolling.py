"""Rolls a formula with the dice that it is handed."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from rules.dice import arithmetic, limits
from rules.dice.checks import check_ends
from rules.dice.sources import DiceSource
from rules.dice.tree import Dice, Formula, Group, Labelled, Modifiers, Name, Node, Number, Sides
from rules.dice.working import Result, RolledNode, show
from rules.messages import DiceError, gettext_noop

NO_MODIFIERS = Modifiers()


@dataclass(frozen=True)
class Die:
    sides: Sides
    face: int  # as thrown
    value: int  # as counted; the first die of a compounded run holds it all, the others 0
    kept: bool = True
    mark: str = ""  # or "exploded", "rerolled", "success", "failure"


@dataclass(slots=True)
class Rolled:
    total: int
    dice: tuple[Die, ...]
    root: RolledNode

    @property
    def working(self) -> str:
        return show(self.root)

    @property
    def counts_successes(self) -> bool:
        return _counts(self.root.node)


def roll(formula: Formula, source: DiceSource, purpose: str = "roll") -> Rolled:
    """Throw the dice from left to right; `purpose` is passed on to the source with each batch."""
    roller = _Roller(source, purpose)
    step = roller.step(formula.root)
    return Rolled(int(step.value), tuple(roller.dice), step)


@lru_cache(maxsize=256)
def _plain_die(sides: Sides, face: int) -> Die:
    return Die(sides, face, face)


@lru_cache(maxsize=128)
def _plain_result(face: int) -> Result:
    return Result((face,), face, exploded=False, kept=True)


def _counts(node: Node) -> bool:
    """Whether the total is a number of successes, which `(5d10>=8)d6` is not."""
    if isinstance(node, Labelled):
        return _counts(node.operand)
    if isinstance(node, Number | Name):
        return False
    if isinstance(node, Dice):
        return node.modifiers.tally.success is not None
    if isinstance(node, Group) and node.tally.counts:
        return node.tally.success is not None
    return any(map(_counts, node.operands))


@dataclass
class _Hand:
    """A die about to be thrown, and how it came to be."""

    run: list[int] = field(default_factory=list)  # places in `dice` of the faces that it adds to
    extra: bool = False
    rerolled: bool = False


class _Roller:
    def __init__(self, source: DiceSource, purpose: str) -> None:
        self.source = source
        self.purpose = purpose
        self.dice: list[Die] = []

    def step(self, node: Node) -> RolledNode:
        if isinstance(node, (Number, Name)):
            return RolledNode(node, node.value)
        if isinstance(node, Labelled):
            inner = self.step(node.operand)
            return RolledNode(node, inner.value, (inner,))
        if isinstance(node, Dice):
            step = self.pool(node)
        elif isinstance(node, Group):
            step = self.group(node)
        else:
            parts = tuple(map(self.step, node.operands))
            value = arithmetic.apply(node.operator, *(part.value for part in parts))
            step = RolledNode(node, value, parts)
        limits.check_size(step.value)
        return step

    def group(self, group: Group) -> RolledNode:
        parts, spans = [], []
        for operand in group.operands:
            start = len(self.dice)
            parts.append(self.step(operand))
            spans.append(slice(start, len(self.dice)))
        kept = group.tally.kept([part.value for part in parts])
        for index, span in enumerate(spans):
            if index not in kept:
                self.dice[span] = [replace(die, kept=False) for die in self.dice[span]]
        return RolledNode(group, sum(group.tally.score(parts[i].value) for i in kept), tuple(parts))

    def pool(self, dice: Dice) -> RolledNode:
        count, sides, parts = dice.count, dice.sides, []
        if isinstance(count, Node):
            parts.append(self.step(count))
            count = limits.check_count(int(parts[-1].value))
        if isinstance(sides, Node):
            parts.append(self.step(sides))
            sides = limits.check_sides(int(parts[-1].value))
            check_ends(dice, sides)
        start, modifiers, tally = len(self.dice), dice.modifiers, dice.modifiers.tally
        if modifiers == NO_MODIFIERS:
            faces = self.faces(count, sides) if count else []
            self.dice += [_plain_die(sides, face) for face in faces]
            return RolledNode(dice, sum(faces), tuple(parts), tuple(map(_plain_result, faces)))
        runs = self.throw(count, sides, modifiers)
        values = [modifiers.clamp(sum(self.dice[place].value for place in run)) for run in runs]
        kept = tally.kept(values)
        results = {
            place: Result((die.face,), die.value, exploded=False, kept=False)
            for place, die in enumerate(self.dice[start:], start)
            if die.mark == "rerolled"
        }
        for index, (run, value) in enumerate(zip(runs, values, strict=True)):
            thrown = tuple(self.dice[place].face for place in run)
            exploded = self.dice[run[0]].mark == "exploded"
            results[run[0]] = Result(thrown, value, exploded, index in kept)
            self.settle(run, value, kept=index in kept, mark=tally.mark(value))
        total = sum(tally.score(values[index]) for index in kept)
        in_order = tuple(results[place] for place in sorted(results))
        return RolledNode(dice, total, tuple(parts), in_order)

    def throw(self, count: int, sides: Sides, modifiers: Modifiers) -> list[list[int]]:
        """Throw in batches, as a player does: all the dice, then all those that they call for.

        Returns the members of the pool, each as the places of its faces in `dice`.
        """
        reroll, explosion = modifiers.reroll, modifiers.explosion
        runs: list[list[int]] = []
        hands = [_Hand() for _ in range(count)]
        while hands:
            batch, hands = zip(hands, self.faces(len(hands), sides), strict=True), []
            for hand, face in batch:
                if reroll and reroll.applies(face) and not (reroll.once and hand.rerolled):
                    self.dice.append(Die(sides, face, face, kept=False, mark="rerolled"))
                    hands.append(replace(hand, rerolled=True))
                    continue
                if not hand.run:
                    runs.append(hand.run)
                hand.run.append(len(self.dice))
                value, mark = face, ""
                if explosion:
                    value -= explosion.penetrate and hand.extra
                    if explosion.applies(face, sides) and not (explosion.once and hand.extra):
                        mark = "exploded"
                        hands.append(_Hand(hand.run if explosion.compound else [], extra=True))
                self.dice.append(Die(sides, face, value, mark=mark))
        return runs

    def faces(self, count: int, sides: Sides) -> list[int]:
        if len(self.dice) + count > limits.MAX_THROWS:
            cause = gettext_noop("This roll was stopped: it throws more than %(limit)s dice.")
            raise DiceError(cause, limit=limits.MAX_THROWS)
        return self.source.roll(count, sides, self.purpose)

    def settle(self, run: list[int], value: int, *, kept: bool, mark: str) -> None:
        first = self.dice[run[0]]
        mark = mark if kept and mark else first.mark
        self.dice[run[0]] = Die(first.sides, first.face, value, kept, mark)
        for place in run[1:]:
            self.dice[place] = replace(self.dice[place], value=0, kept=kept)
