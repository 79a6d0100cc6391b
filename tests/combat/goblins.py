"""A Fantasy table: Brune (AC 16, 30 HP), Odon (AC 12, 8 HP), and goblins with 7 HP and AC 15."""

from campaign.models import Creature
from rules.packs import CreatureSpec, ItemSpec
from tests.kits import KitTable
from tests.snapshots import built_once


def printed(name, to_hit, dice, kind="melee", of="slashing", **more):
    return ItemSpec(
        name=name,
        kind=kind,
        to_hit=to_hit,
        dice=dice,
        whole_damage=True,
        damage_types={of: 0},
        **more,
    )


def spec(name, *gear, **figures):
    return CreatureSpec(key=name.lower(), name=name, gear=gear, **figures)


SWORD = printed("Sword", 5, "1d8+3")
BRUNE = spec("Brune", SWORD, hp=30, armour_class=16, scores={"str": 16})
ODON = spec("Odon", hp=8, armour_class=12)
GOBLIN = spec(
    "Goblin",
    printed("Scimitar", 4, "1d6+2"),
    printed("Bow", 4, "1d6+1", "ranged", "piercing", range=12),
    hp=7,
    armour_class=15,
    scores={"str": 8, "agi": 14},
)


@built_once
def heroes():
    table = KitTable("fantasy")
    table.brune, table.odon = table.seats("Brune", BRUNE), table.seats("Odon", ODON)
    return table


def goblins(table, count, **values):
    """Numbered after those that are there."""
    first = Creature.objects.filter(campaign=table.campaign, kind="goblin").count() + 1
    return [table.has(GOBLIN, name=f"Goblin {first + n}", **values) for n in range(count)]


def ambushed(count, lurking=0):
    """The goblins (17) play first, then Brune (10) and Odon (5)."""
    table = heroes()
    seen, unseen = goblins(table, count), goblins(table, lurking, hidden=True)
    table.gm.does("prepare_encounter", name="Ambush", enemies=seen, lurking=unseen)
    [encounter] = table.gm.section("encounters")
    table.started = table.gm.does("start_fight", encounter=encounter["id"], faces=[10, 5, 15])
    return table


def acting(person):
    return [row["name"] for row in person.section("fight")["order"] if row["active"]]
