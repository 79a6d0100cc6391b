"""2d6: each die is compared with the value on the sheet, and low is best."""

from collections.abc import Iterator, Sequence

from rules.cores.base import Aim, Core, DamageStep, Grade, Kept, Outcome
from rules.cores.wording import Passage, heading, ruling
from rules.dice import DiceSource, Formula, roll
from rules.messages import gettext_noop as _
from rules.modifiers import Modifier, edges, held_edge, total_bonus

NEUTRAL_VALUE = 2
POINTS_PER_STEP = 2
OUTCOMES: dict[Grade, Outcome] = {"critical": "hit", "success": "hit", "partial": "partial"}


def grade_of(kept: Kept, value: int) -> Grade:
    if kept == (1, 1):
        return "critical"
    if kept == (6, 6):
        return "fumble"
    grades: tuple[Grade, ...] = ("failure", "partial", "success")
    return grades[sum(face <= value for face in kept)]


class TwoD6(Core):
    key = "2d6"
    sides = 6
    kept = 2
    ability_range = (1, 5)
    difficulty = None
    outcomes = ("hit", "partial", "miss")
    modifier_rule = ruling(
        _("Where a rule calls for a modifier, take %(neutral)s from the value."),
        neutral=NEUTRAL_VALUE,
    )
    keep_rule = _("Keep the two lowest with advantage, the two highest with disadvantage.")
    own_options = ("partial_saves",)
    low_is_best = True
    needs_effect_dice = False
    critical_hurts = False

    def modifier(self, value: int) -> int:
        return value - NEUTRAL_VALUE

    def value_for(self, modifier: int) -> int:
        return modifier + NEUTRAL_VALUE

    def edge(self, modifiers: Sequence[Modifier]) -> int:
        flat = total_bonus(modifiers) - total_bonus(modifiers, "ability")
        return held_edge(sum(edges(modifiers)) + int(flat / POINTS_PER_STEP))

    def edge_for_difficulty(self, harder_by: int) -> int:
        return held_edge(-int(harder_by / POINTS_PER_STEP))

    def judge(
        self, kept: Kept, modifiers: Sequence[Modifier], difficulty: int | None
    ) -> tuple[int | None, int, Grade]:
        value = self.value_for(total_bonus(modifiers, "ability"))
        return None, value, grade_of(kept, value)

    def aim(self, kept: Kept, modifiers: Sequence[Modifier], defence: int) -> Aim:
        _, value, grade = self.judge(kept, modifiers, None)
        return Aim(None, value, OUTCOMES.get(grade, "miss"), grade == "critical", grade)

    def damage(
        self, aim: Aim, ability: int, weapon: Formula, defence: int, dice: DiceSource
    ) -> list[DamageStep]:
        rolled = roll(weapon, dice, "damage")
        steps = [DamageStep("weapon", rolled.total, max(0, rolled.total), rolled.dice)]
        if aim.outcome == "partial":
            steps.append(DamageStep("half", 2, (steps[-1].damage + 1) // 2))
        if defence:
            steps.append(DamageStep("defence", -defence, max(0, steps[-1].damage - defence)))
        return steps

    def attack_rules(self) -> Iterator[Passage]:
        yield ruling(
            _(
                "Make a check: %(melee)s in melee, %(ranged)s at range. "
                "On a failure, nobody is hurt."
            )
        )
        yield heading(_("Damage"))
        yield ruling(
            _(
                "On a full or critical success, roll the weapon’s damage. On a partial success, "
                "halve it, rounding up. The target loses what is left after its protection."
            )
        )
