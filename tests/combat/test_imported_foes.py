"""A pasted stat block, played against Brune (AC 16, 30 HP) and Odon (AC 12, 8 HP)."""

import pytest

from campaign.creatures.resources.models import Resource
from tests.combat.goblins import heroes
from tests.combat.playing import answers, gear, next_turn, write
from tests.combat.test_throwing_together import Card
from tests.snapshots import built_once

pytestmark = pytest.mark.django_db

DRAKE = """## Drake
*Large dragon, unaligned*

**Armor Class** 13
**Hit Points** 40 (6d10 + 7)
**Speed** 30 ft.
STR 16 DEX 10 CON 12 INT 4 WIS 10 CHA 8
**Damage Resistances** slashing

### Actions
***Multiattack.*** The drake makes three attacks: one with its bite and two with its claws.

***Bite.*** *Melee Weapon Attack:* +6 to hit, reach 5 ft. *Hit:* 7 (1d8 + 3) piercing damage, and
the target must make a DC 12 Constitution saving throw, taking 7 (2d6) poison damage on a failed
save, or half as much damage on a successful one.

***Claw.*** *Melee Weapon Attack:* +6 to hit, reach 5 ft. *Hit:* 6 (1d6 + 3) slashing damage.

***Fire Breath (Recharge 5–6).*** The drake exhales fire in a 15-foot cone. Each creature there must
make a DC 13 Dexterity saving throw, taking 14 (4d6) fire damage on a failed save, or half as much.
"""


@built_once
def lair():
    """The drake plays first, then Brune and Odon."""
    table = heroes()
    table.gm.does("import_content", text=DRAKE)
    table.gm.does("place_creature", key="drake")
    write(table, "Drake", hidden=False)
    table.gm.does("start_fight", faces=[10, 5, 15])
    return table


def strikes(table, attacker, weapon, target, faces):
    blow = {"attacker": table.id(attacker), "target": table.id(target)}
    table.gm.does("attack", **blow, weapon=str(gear(table, attacker)[weapon].pk), faces=faces)


@pytest.mark.parametrize(("save", "poison"), [(11, 7), (12, 3)])
def test_its_bite_asks_for_a_save(save, poison):
    table = lair()
    strikes(table, "Drake", "Bite", "Brune", [10, 4, 3, 4])
    assert table.hp("Brune") == 30 - (4 + 3)
    answers(table.brune, [save])
    assert table.hp("Brune") == 30 - (4 + 3) - poison


def test_it_bites_once_and_claws_twice():
    table = lair()
    card = Card(table)
    for line in range(3):
        card.choose(line, "targets", table.id("Brune"))
    assert card.lines == ["Brune Bite 55%", "Brune Claw 55%", "Brune Claw 55%"]
    card.throw(faces=[9, 10, 3, 12, 4])
    assert table.hp("Brune") == 30 - (3 + 3) - (4 + 3)


def test_its_breath_is_spent_and_comes_back_on_a_5():
    table = lair()
    breath, both = gear(table, "Drake")["Fire Breath"], [table.id("Brune"), table.id("Odon")]
    table.gm.does("use_item", item=str(breath.pk), target=both, faces=[6, 5, 3, 1])
    answers(table.brune, [12])
    answers(table.odon, [13])
    assert (table.hp("Brune"), table.hp("Odon")) == (30 - 15, 8 - 7)
    for face, left in ((4, 0), (5, 1)):
        next_turn(table, 2)
        next_turn(table, faces=[face])
        assert Resource.objects.get(name="Fire Breath").left == left


def test_a_sword_deals_it_half():
    table = lair()
    next_turn(table)
    strikes(table, "Brune", "Sword", "Drake", [8, 4])
    assert table.hp("Drake") == 40 - (4 + 3) // 2
