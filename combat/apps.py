from importlib import import_module

from django.apps import AppConfig

# Importing a module registers its actions, cards, sections and panels with the table.
FEATURE_MODULES = (
    "attacks.actions",
    "attacks.cards",
    "attacks.screens",
    "demo",
    "duels",
    "fights.cards",
    "fights.encounters",
    "fights.pacing",
    "fights.screens",
    "fights.turns",
    "hunts",
    "loot.actions",
    "loot.screens",
)


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        for module in FEATURE_MODULES:
            import_module(f"combat.{module}")
