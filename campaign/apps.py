from importlib import import_module

from django.apps import AppConfig

# Importing a module registers its actions, cards, sections and panels with the table.
FEATURE_MODULES = (
    "table.correcting",
    "table.undo",
    "options.changing",
    "characters.absence",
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
    "statuses.timing",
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
    "clock.screens",
    "clock.skipping",
    "supplies.screens",
    "supplies.serving",
    "hazards.accidents",
    "hazards.gloom",
    "hazards.screens",
    "ailments.screens",
    "camp.dawn",
    "camp.screens",
    "journey.marching",
    "journey.routes",
    "journey.screens",
    "story.screens",
    "notes.pictures",
    "notes.screens",
    "notes.showing",
    "records.pages",
    "oracles.cards",
    "oracles.screens",
    "counters.adjusting",
    "counters.screens",
    "library.keeping",
    "library.placing",
    "library.screens",
    "library.writing",
    "packs.importing",
    "packs.screens",
    "demo",
)


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        for module in FEATURE_MODULES:
            import_module(f"campaign.{module}")
