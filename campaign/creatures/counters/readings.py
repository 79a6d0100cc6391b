"""Where a creature's counters stand."""

from campaign.content.rulebook import rulebook
from campaign.creatures.counters.models import Reading, top_of
from campaign.creatures.sheets.models import Creature
from campaign.table.loading import Loader, common
from campaign.table.models import Seat
from rules.packs import Counter


@common
def _stored(seat: Seat) -> dict[tuple[object, str], Reading]:
    rows = Reading.objects.filter(campaign_id=seat.campaign_id, archived=False)
    return {(row.creature_id, row.counter): row for row in rows}


def counters_of(loader: Loader, creature: Creature) -> dict[str, Counter]:
    known = loader.load(rulebook).counters
    return {key: each for key, each in known.items() if each.on_enemies or not creature.is_enemy}


def reading_of(loader: Loader, creature: Creature, counter: Counter) -> Reading:
    return loader.load(_stored).get((creature.pk, counter.key)) or Reading(
        campaign_id=creature.campaign_id,
        creature=creature,
        counter=counter.key,
        value=min(counter.start, top_of(counter)),
    )


def counts_of(loader: Loader, creature: Creature) -> list[tuple[Counter, int]]:
    """A maximum may have been lowered since a value was stored."""
    return [
        (each, min(reading_of(loader, creature, each).value, top_of(each)))
        for each in counters_of(loader, creature).values()
    ]
