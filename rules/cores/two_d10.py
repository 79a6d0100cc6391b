"""2d10: what passes 10 is damage, and what falls short is a riposte."""

from collections.abc import Iterator, Sequence

from rules.cores.base import Aim, Core, DamageStep, Kept
from rules.cores.wording import Passage, formula, heading, option, ruling, written
from rules.dice import DiceSource, Formula
from rules.messages import gettext_noop as _
from rules.modifiers import Modifier, total_bonus

PARRY = 10


class TwoD10(Core):
    key = "2d10"
    sides = 10
    kept = 2
    ability_range = (-2, 5)
    difficulty = 11
    outcomes = ("hit", "parry", "miss")
    modifier_rule = ruling(_("The value on the sheet is the modifier."))
    keep_rule = _("Keep the two highest with advantage, the two lowest with disadvantage.")
    own_options = ("critical", "ranged_riposte")
    defence_name = "RES"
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
    ) -> list[DamageStep]:
        total = aim.total or 0
        return [DamageStep("margin", total, total - PARRY)]

    def attack_rules(self) -> Iterator[Passage]:
        yield formula(_("Total = 2d10 + ability + bonus − the target’s RES − malus"))
        yield written(
            _(
                "Use %(melee)s in melee and %(ranged)s at range. The target loses one hit point "
                "for each point of the total above %(parry)s."
            ),
            parry=PARRY,
        )
        yield ruling(
            _("A total of exactly %(parry)s is no hit: the blow is parried, and nobody is hurt."),
            parry=PARRY,
        )
        yield heading(_("Riposte"))
        yield written(
            _(
                "Under %(parry)s the target strikes back, and the damage goes to the attacker, "
                "whose own RES applies."
            ),
            parry=PARRY,
        )
        yield ruling(
            _(
                "The attacker loses %(parry)s − total − their RES, if that leaves anything. "
                "A riposte is never doubled and never answered, and a target that cannot act "
                "makes none."
            ),
            parry=PARRY,
        )
        yield option(
            _("Ranged attacks draw a riposte too.")
            if self.options.ranged_riposte
            else _("Only melee attacks draw a riposte.")
        )
        yield heading(_("Critical"))
        yield written(_("A critical doubles the damage, once RES and all the rest are counted."))
        yield option(
            {
                "double": _("A hit is a critical when the two dice kept show the same face."),
                "double_ten": _("A hit is a critical when the two dice kept both show 10."),
                "nineteen": _("A hit is a critical when the two dice kept add up to 19 or 20."),
                "gm": _("The dice never make a critical by themselves."),
            }[self.options.critical],
            _("The GM may always grant or refuse one."),
        )
