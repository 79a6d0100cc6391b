"""Where a creature's counters stand."""

from campaign.content.rulebook import rulebook
from campaign.creatures.counters.models import Reading, top_of
from campaign.creatures.sheets.models import Creature
from rules.packs import Counter


def counters_of(creature: Creature) -> dict[str, Counter]:
    known = rulebook().counters
    return {key: each for key, each in known.items() if each.on_enemies or not creature.is_enemy}


def count_of(creature: Creature, counter: Counter) -> int:
    """A maximum may have been lowered since a value was stored."""
    reading = Reading.where(creature=creature, counter=counter.key).first()
    return min(reading.value if reading else counter.start, top_of(counter))


def counts_of(creature: Creature) -> list[tuple[Counter, int]]:
    return [(each, count_of(creature, each)) for each in counters_of(creature).values()]
