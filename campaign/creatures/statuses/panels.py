"""Statuses within the GM's reach during a fight."""

from campaign.table.actions import GM
from campaign.table.panels import panel

panel(
    "give-status",
    "creatures/statuses/give.html",
    slot="moves",
    order=15,
    by=GM,
    needs=["party:outline", "enemies:outline", "rules"],
)
