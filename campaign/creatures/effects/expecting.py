"""What an effect is likely to do, for whoever chooses a creature's move. It throws no die."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from campaign.content.rulebook import rulebook
from campaign.creatures.damage.resistance import tolerance_of
from campaign.creatures.effects.terms import Effect, at_this_table, effect_of
from campaign.creatures.gear.models import Item
from campaign.creatures.sheets.checks import Trial
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.lifetime import is_immune
from campaign.table.state.remembering import remembered
from rules.effects import chances_of, damage_chances, share_of


class Expected(NamedTuple):
    """For one target. Amounts are means."""

    damage: float  # No more than it has left to lose.
    falls: float  # The chance that it drops to 0 HP.
    healing: float  # No more than it has lost.
    temp_hp: float  # Beyond those that it has.
    status: float  # The chance that it gets the status.


@remembered
def chance_to_save(target: Creature, ability: str, difficulty: int) -> Fraction:
    goal, edge = at_this_table(difficulty)
    return Trial(ability, "", goal, save=True, edge=edge).chance(target)


def expected(
    user: Creature, item: Item, targets: Iterable[Creature], steps: int = 0
) -> list[Expected]:
    """For a weapon, of what follows a hit. `steps` is how much higher a slot pays for it."""
    effect = effect_of(item, user, steps)
    return [expected_on(effect, each) for each in targets]


def expected_on(effect: Effect, target: Creature) -> Expected:
    saves = 0.0
    if effect.has_save:
        saves = float(chance_to_save(target, effect.saving, effect.difficulty))
    parts = tuple((formula, tolerance_of(target, [kind])) for formula, kind in effect.harm)
    left, damage, falls = target.hp + target.temp_hp, 0.0, 0.0
    for saved, weight in ((False, 1 - saves), (True, saves)) if parts and target.hp else ():
        for amount, chance in damage_chances(parts, share_of(saved=saved, half=effect.half)):
            damage += weight * chance * min(amount, left)
            falls += weight * chance * (amount >= left)
    lost = 0 if target.dead else target.hp_max - target.hp
    healed = chances_of(effect.healing) if effect.healing else ()
    shields = chances_of(effect.temp_hp) if effect.temp_hp else ()
    key = effect.threat["status"] if effect.threat else ""
    takes_hold = key in rulebook().statuses and not is_immune(target, key)
    return Expected(
        damage,
        falls,
        sum(chance * min(amount, lost) for amount, chance in healed),
        sum(chance * max(0, amount - target.temp_hp) for amount, chance in shields),
        1 - saves if takes_hold else 0,
    )
