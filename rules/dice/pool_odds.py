"""The odds of one term of dice, with its rerolls, explosions, bounds and tally."""

import math
import operator
from collections.abc import Callable, Iterator
from fractions import Fraction

from rules.dice.keep_odds import Pool, kept_totals
from rules.dice.spreads import ENDLESS, Budget, Spread, combine, convert, mix, repeat, spread
from rules.dice.tree import Explosion, Modifiers, Sides, Value, faces_of

NEGLIGIBLE = 1e-12  # the chance, for one term, of the explosions that are left out

Weights = dict[Value, int]


def pool_spread(count: int, sides: Sides, modifiers: Modifiers, budget: Budget) -> Spread:
    if count == 0:
        return spread({0: 1})
    return _Term(count, sides, modifiers, budget).spread()


def _faces(sides: Sides, modifiers: Modifiers, budget: Budget) -> Weights:
    """The weight of each face once rerolls are over."""
    faces, reroll = faces_of(sides), modifiers.reroll
    budget.spend(30 + len(faces) * (2 + len(reroll.conditions) / 2 if reroll else 1))
    if not reroll:
        return dict.fromkeys(faces, 1)
    staying = {face for face in faces if not reroll.applies(face)}
    if not reroll.once:
        return dict.fromkeys(staying, 1)
    return {face: len(faces) - len(staying) + len(faces) * (face in staying) for face in faces}


class _Term:
    def __init__(self, count: int, sides: Sides, modifiers: Modifiers, budget: Budget) -> None:
        self.count, self.modifiers, self.budget = count, modifiers, budget
        self.tally = modifiers.tally
        self.explosion = modifiers.explosion or Explosion()
        self.faces = _faces(sides, modifiers, budget)
        self.exploding: Weights = {
            face: weight
            for face, weight in self.faces.items()
            if modifiers.explosion and self.explosion.applies(int(face), sides)
        }
        self.final = {f: weight for f, weight in self.faces.items() if f not in self.exploding}
        self.chance = Fraction(sum(self.exploding.values()), sum(self.faces.values()))
        self.endless = bool(self.exploding) and not self.explosion.once
        self.penalty = int(self.explosion.penetrate)

    def spread(self) -> Spread:
        if self.explosion.compound or not self.exploding:
            return self.fixed_pool()
        if self.tally.selections:
            weights = self.growing_pool()
        else:
            weights = repeat(self.run(self.score), self.count, self.budget)
        keeps_few = any(selection.kind in ("kh", "kl") for selection in self.tally.selections)
        beyond = [] if keeps_few else self.runaways(self.score)
        return spread(weights, beyond, not self.endless)

    def clamp(self, value: Value) -> Value:
        return self.modifiers.clamp(int(value))

    def score(self, value: Value) -> Value:
        return self.tally.score(self.clamp(value))

    def runaways(self, worth: Callable[[Value], Value]) -> list[Value]:
        """Where an endless run of explosions leads: up, down, or both."""
        steps = {worth(face - self.penalty) for face in self.exploding} if self.endless else set()
        return [ENDLESS if step > 0 else -ENDLESS for step in steps if step]

    def run(self, worth: Callable[[Value], Value]) -> Weights:
        """The summed worth of one die and of those that its explosions add."""
        if not self.exploding:
            return self.faces

        def seen(faces: Weights, penalty: int) -> Weights:
            return convert(faces, lambda face: worth(face - penalty), self.budget)

        depth = 1
        if self.endless:
            depth = math.ceil(math.log(NEGLIGIBLE / self.count) / math.log(self.chance))
        self.budget.spend(depth * 30)
        # Built from the last die allowed back to the first, which no penalty touches.
        run = seen(self.final if self.endless else self.faces, self.penalty)
        for level in reversed(range(depth)):
            penalty = self.penalty if level else 0
            longer = combine(seen(self.exploding, penalty), run, operator.add, self.budget)
            cases = [(self.chance, longer), (1 - self.chance, seen(self.final, penalty))]
            run = mix(cases, self.budget)
        return run

    def fixed_pool(self) -> Spread:
        """As many results as dice, since explosions, if any, add to the die that made them."""
        die = convert(self.run(int), self.clamp, self.budget)
        scores = convert(die, self.tally.score, self.budget)
        kept = len(self.tally.window(self.count))
        if kept == self.count:
            weights = repeat(scores, self.count, self.budget)
        else:
            [weights] = kept_totals([[(die, self.count)]], self.tally, self.budget)
        beyond = [kept * self.score(value) for value in self.runaways(int)]
        return spread(weights, beyond, not self.endless)

    def growing_pool(self) -> Weights:
        """Explosions add dice to choose from, so each number of them is a pool of its own."""
        chances: list[Fraction] = []
        pools: list[Pool] = []
        for chance, kinds in self.outbreaks():
            self.budget.spend(100)
            if chance:
                chances.append(chance)
                pools.append([(self.shown(faces, extra), n) for faces, extra, n in kinds])
        totals = kept_totals(pools, self.tally, self.budget)
        return mix(list(zip(chances, totals, strict=True)), self.budget)

    def shown(self, faces: Weights, extra: bool) -> Weights:
        return convert(faces, lambda face: self.clamp(face - self.penalty * extra), self.budget)

    def outbreaks(self) -> Iterator[tuple[Fraction, list[tuple[Weights, bool, int]]]]:
        """Each way for the pool to grow: its chance, and its (faces, are extra, how many)."""
        if self.endless and not self.penalty:
            for chance, more in self.further_explosions(self.count):
                yield chance, [(self.final, False, self.count), (self.exploding, False, more)]
            return
        for first in range(self.count + 1):
            rest = self.count - first
            start = math.comb(self.count, first) * self.chance**first * (1 - self.chance) ** rest
            thrown = [(self.exploding, False, first), (self.final, False, rest)]
            if self.endless and first:
                for chance, more in self.further_explosions(first):
                    added = [(self.final, True, first), (self.exploding, True, more)]
                    yield start * chance, thrown + added
            else:
                yield start, [*thrown, (self.faces, True, first)]

    def further_explosions(self, dice: int) -> Iterator[tuple[Fraction, int]]:
        """The chance of each number of explosions before `dice` runs have all ended."""
        # Go on until they could fill the kept dice, so that the highest total is among them.
        enough = sum(selection.amount for selection in self.tally.selections)
        left, more = Fraction(1), 0
        while left > NEGLIGIBLE or more <= enough:
            chance = math.comb(dice + more - 1, more) * self.chance**more
            chance *= (1 - self.chance) ** dice
            self.budget.spend((chance.denominator.bit_length() / 100) ** 2 / 5)
            yield chance, more
            left, more = left - chance, more + 1
