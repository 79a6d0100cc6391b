"""What a status that follows its source's turns needs to know of the fight."""

from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.source_turns import plays_ahead
from combat.fights.models import Fight


@plays_ahead.listen()
def _plays_ahead(creature: Creature) -> bool:
    fight, who = Fight.current(), str(creature.pk)
    announced = fight.announced
    if "ahead" not in announced or announced["who"] != who or who not in fight.order:
        return False
    return bool(fight.order[who].began < announced["round"])
