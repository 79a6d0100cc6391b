"""The Map tab: always there for the GM, and on phones only while a map is shown."""

from django.utils.translation import gettext_lazy

from campaign.table.actions import GM, PLAYERS, SEATED
from campaign.table.panels import gm_tab, panel

gm_tab("board", gettext_lazy("Map"), order=12, columns=("maps",))
panel("board-head", "board/head.html", slot="board", order=5, by=GM, needs=["map", "fight:outline"])
panel("board", "board/place.html", slot="board", order=10, by=SEATED, needs=["map"])
panel("board-tab", "board/tab.html", slot="tabs", order=10, by=PLAYERS, needs=["map"])
