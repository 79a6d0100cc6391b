from django.apps import AppConfig

from campaign.table.features import load_features

# In the order that their chips are shown, and their timekeepers asked.
FEATURES = (
    "table",
    "options",
    "characters",
    "statuses",
    "prompts",
    "damage",
    "gear",
    "reference",
    "seats",
    "talk",
    "clock",
    "supplies",
    "hazards",
    "ailments",
    "camp",
    "journey",
    "story",
    "notes",
    "records",
    "oracles",
    "counters",
    "library",
    "packs",
    "screen",
    "board",
    "demo",
)


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        load_features(self.name, FEATURES)
