from importlib import import_module

from django.apps import AppConfig


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        # Importing a module registers its actions, cards and panels with the table.
        for module in ("attacks", "cards", "screens"):
            import_module(f"combat.{module}")
