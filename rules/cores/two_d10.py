"""2d10: what passes 10 is damage, and what falls short is a riposte."""

from collections.abc import Sequence

from rules.cores.base import Aim, Core, Kept, Step
from rules.dice import DiceSource, Formula
from rules.modifiers import Modifier, total_bonus

PARRY = 10


class TwoD10(Core):
    key = "2d10"
    sides = 10
    kept = 2
    ability_range = (-2, 5)
    difficulty = 11
    outcomes = ("hit", "parry", "miss")
    ripostes = True
    rolls_damage = False
    critical_doubles = True

    def modifier(self, value: int) -> int:
        return value

    def value_for(self, modifier: int) -> int:
        return modifier

    def aim(self, kept: Kept, modifiers: Sequence[Modifier], defence: int) -> Aim:
        total = sum(kept) + total_bonus(modifiers) - defence
        if total <= PARRY:
            return Aim(total, PARRY, "parry" if total == PARRY else "miss")
        critical = {
            "double": kept[0] == kept[1],
            "double_ten": sum(kept) == 20,
            "nineteen": sum(kept) >= 19,
            "gm": False,
        }[self.options.critical]
        return Aim(total, PARRY, "hit", critical)

    def damage(
        self, aim: Aim, ability: int, weapon: Formula, defence: int, dice: DiceSource
    ) -> list[Step]:
        total = aim.total or 0
        return [Step("margin", total, total - PARRY)]
