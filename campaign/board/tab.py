"""The Map tab, which phones have only while a map is shown, and the data that its canvas reads."""

from functools import partial

from django.utils.translation import gettext_lazy

from campaign.table.actions import GM, PLAYERS, SCREEN, SEATED
from campaign.table.models import Facts
from campaign.table.panels import gm_tab, panel
from campaign.table.view import View

ON_CANVAS = "map", "pieces", "tokens", "sight", "route", "plan", "paint", "marks", "board_undo"


def _data(name: str, view: View) -> Facts:
    data, rows = view[name], {}
    # These two grow with the creatures, so they go row by row, after an empty dict or list.
    if data and name == "pieces":
        data, rows = {}, data
    elif data and name == "tokens":
        data, rows = [], {each["id"]: each for each in data}
    return {"name": name, "data": data, "rows": [{"id": key, "value": rows[key]} for key in rows]}


gm_tab("board", gettext_lazy("Map"), order=12, columns=("maps",))
panel("board-head", "board/head.html", slot="board", order=5, by=GM)
panel("board", "board/place.html", slot="board", order=10, by=SEATED, always=True)
panel("board-tab", "board/tab.html", slot="tabs", order=10, by=PLAYERS)
# As panels, so that frames and polling carry them like any other.
for name in ON_CANVAS:
    data, everyone = partial(_data, name), SEATED | SCREEN
    panel(f"data-{name}", "board/data.html", slot="board_data", order=0, by=everyone, values=data)
