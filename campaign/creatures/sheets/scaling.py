"""A defence that was written for a d20 is scaled to each core. Any other is the same on all.

Such a sheet has `former_values["d20"]["defence"]`: the points that its present core sets aside.
"""

from campaign.creatures.sheets.models import Creature
from campaign.table.models import Facts
from rules.armour import scaled_defence
from rules.cores import Core
from rules.cores.d20 import D20


def defence_on_a_d20(creature: Creature) -> int | None:
    """None unless its defence was written for one."""
    set_aside: int | None = creature.former_values.get(D20.key, {}).get("defence")
    return None if set_aside is None else creature.defence + set_aside


def scaled_values(creature: Creature, core: Core, on_a_d20: int, former_values: Facts) -> Facts:
    """Its gear keeps its figures, and its own defence makes up the difference."""
    scaled = scaled_defence(core, on_a_d20)
    written = {**former_values.get(D20.key, {}), "defence": on_a_d20 - scaled}
    return {
        "own_defence": creature.own_defence + scaled - creature.defence,
        "former_values": {**former_values, D20.key: written},
    }
