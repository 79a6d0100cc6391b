"""A total that was copied from a paper sheet follows a level, as a worked-out one would."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaign.content.rulebook import rulebook
from campaign.creatures.gear.models import Item
from campaign.creatures.sheets.abilities import ability_part
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.totals import attack_ability
from campaign.table.play import Play
from rules.attacks import DEFAULT_DAMAGE, PRINTED_ABILITIES
from rules.growth import with_bonus
from rules.packs.items import MAX_DIFFICULTY

LONGEST_DICE = 30
Raised = tuple[str, int, int]  # What, before and after.


@contextmanager
def following_the_sheet(play: Play, creature: Creature) -> Iterator[list[Raised]]:
    """Around a change of abilities and of level. The list is filled as it ends."""
    weapons = {it: attack_ability(creature, it).value for it in creature.gear if it.is_weapon}
    casting, raised = _casting(creature), list[Raised]()
    yield raised
    for weapon, former in weapons.items():
        gain = attack_ability(creature, weapon).value - former
        if gain and weapon.to_hit is not None:
            raised.append((weapon.name, weapon.to_hit, weapon.to_hit + gain))
            play.change(weapon, to_hit=weapon.to_hit + gain)
            dice = with_bonus(weapon.dice or DEFAULT_DAMAGE, gain)
            if weapon.whole_damage and not weapon.is_spell and len(dice) <= LONGEST_DICE:
                play.change(weapon, dice=dice)
    for spell in creature.gear if (gain := _casting(creature) - casting) else ():
        if _has_a_printed_difficulty(spell):
            former = spell.difficulty
            play.change(spell, difficulty=min(MAX_DIFFICULTY, former + gain))
            raised.append((spell.name, former, spell.difficulty))


def _casting(creature: Creature) -> int:
    core = rulebook().core
    abilities = (ability_part(core, creature, it) for it in PRINTED_ABILITIES["attack_spell"])
    return max(each.value for each in abilities) + creature.training(core)


def _has_a_printed_difficulty(item: Item) -> bool:
    return bool(item.is_spell and item.saving and item.difficulty) and not item.own_difficulty
