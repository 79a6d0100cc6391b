"""Each feature keeps its models; Django finds them here."""

from combat.fights.models import Encounter, Fight
from combat.loot.models import Find, Loot, LootRoll

__all__ = ["Encounter", "Fight", "Find", "Loot", "LootRoll"]
