from importlib import import_module

from django.apps import AppConfig

# Importing a module registers its actions, cards, sections and panels with the table.
FEATURE_MODULES = (
    "table.correcting",
    "table.undo",
    "options.changing",
    "characters.checks",
    "characters.creation",
    "characters.health",
    "characters.portraits",
    "characters.screens",
    "characters.sheets",
    "statuses.giving",
    "statuses.inventing",
    "statuses.orders",
    "statuses.screens",
    "statuses.turns",
    "prompts.answering",
    "prompts.requests",
    "prompts.screens",
    "damage.proposals",
    "damage.saves",
    "gear.editing",
    "gear.moving",
    "gear.screens",
    "gear.using",
    "reference.screens",
    "seats.joining",
    "seats.managing",
    "seats.screens",
    "talk.messages",
    "talk.rolls",
    "talk.microphone",
    "talk.pause",
    "talk.signs",
    "talk.sketches",
    "camp.night",
    "camp.screens",
    "demo",
)


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        for module in FEATURE_MODULES:
            import_module(f"campaign.{module}")
