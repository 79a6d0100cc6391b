"""d20: one die against 10 plus the target's agility and defence."""

from collections.abc import Iterator, Sequence

from rules.cores.base import NEUTRAL_SCORE, Aim, Core, DamageStep, Kept
from rules.cores.wording import Passage, formula, heading, ruling
from rules.dice import DiceSource, Formula, roll
from rules.messages import gettext_noop as _
from rules.modifiers import Modifier, edges, held_edge, total_bonus


class D20(Core):
    key = "d20"
    sides = 20
    kept = 1
    ability_range = (1, 30)
    difficulty = 10
    outcomes = ("hit", "miss")
    modifier_rule = ruling(
        _("For the modifier, take %(neutral)s from the score and halve it, rounding down."),
        neutral=NEUTRAL_SCORE,
    )
    keep_rule = _("Keep the highest with advantage, the lowest with disadvantage.")
    own_options = ("d20_edge",)
    classic_names = True
    has_scores = True
    dodges = True

    def modifier(self, value: int) -> int:
        return (value - NEUTRAL_SCORE) // 2

    def value_for(self, modifier: int) -> int:
        return NEUTRAL_SCORE + 2 * modifier

    def edge(self, modifiers: Sequence[Modifier]) -> int:
        if self.options.d20_edge == "sum":
            return super().edge(modifiers)
        steps = [0, *edges(modifiers)]
        return held_edge(max(steps) + min(steps))

    def aim(self, kept: Kept, modifiers: Sequence[Modifier], defence: int) -> Aim:
        [face] = kept
        total = face + total_bonus(modifiers)
        goal = self.bare_goal - total_bonus(modifiers, "dodge") + defence
        hits = face == self.sides or (face != 1 and total >= goal)
        return Aim(total, goal, "hit" if hits else "miss", critical=face == self.sides)

    def damage(
        self, aim: Aim, ability: int, weapon: Formula, defence: int, dice: DiceSource
    ) -> list[DamageStep]:
        rolled = roll(weapon, dice, "damage")
        steps = [DamageStep("weapon", rolled.total, rolled.total, rolled.dice)]
        if aim.critical and rolled.dice:
            # The dice come twice, and a flat part of the formula once.
            again = roll(weapon, dice, "damage_again").dice
            more = sum(die.value for die in again if die.kept)
            steps.append(DamageStep("again", more, rolled.total + more, again))
        return [*steps, DamageStep("ability", ability, max(0, steps[-1].damage + ability))]

    def attack_rules(self) -> Iterator[Passage]:
        yield formula(
            _("d20 + modifier + bonus ≥ %(goal)s + dodge + protection"),
            "ruling",
            goal=self.bare_goal,
        )
        yield ruling(
            _(
                "Use %(melee)s in melee and %(ranged)s at range. The target’s dodge is its "
                "%(ranged)s modifier. A natural 1 always misses."
            )
        )
        yield heading(_("Damage"))
        yield ruling(
            _("Roll the weapon’s damage and add the same modifier. It never goes below 0.")
        )
        yield ruling(
            _(
                "A natural 20 always hits and is a critical: roll the damage dice twice. "
                "The GM may grant or refuse a critical on any hit."
            )
        )
