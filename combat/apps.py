from django.apps import AppConfig

from campaign.table.registry import load_features

FEATURES = (
    "attacks",
    "duels",
    "effects",
    "fights",
    "findables",
    "hunts",
    "loot",
    "rehearsals",
    "steps",
)


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        load_features(self.name, FEATURES)
