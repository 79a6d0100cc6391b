from django.apps import AppConfig

from campaign.table.registry import load_features

# Each imports only those before it.
LAYERS = (
    "table",
    "content",
    "creatures",
    "world",
    "board",
    "story",
    "library",
    "people",
    "archive",
)


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        load_features(self.name, LAYERS)
