"""Steps that show a map, and put creatures on it."""

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.board.maps.editing import column_width
from campaign.board.maps.limits import MAX_CELLS
from campaign.board.models import Map
from campaign.board.stage import maps_in_play, shown_map
from campaign.creatures.sheets.models import Creature
from campaign.story.steps.arguments import Named, Number
from campaign.story.steps.naming import Who
from campaign.story.steps.registry import Calls, call, step
from campaign.table.refusals import stale
from rules.board.grids import ROW_HEIGHT


def _maps() -> list[tuple[Map, str]]:
    return [(each, each.name) for each in Map.where()]


@step(
    pgettext_lazy("step", "map"),
    _("Show a map"),
    icon="map",
    group="story",
    tab="board",
    shown=Named(_("Map"), among=_maps),
)
def show_map(shown: Map) -> Calls:
    if shown not in maps_in_play():
        yield call("show_map", map=shown)


@step(pgettext_lazy("step", "no map"), _("Put the map away"), icon="eye-off", group="story")
def hide_map() -> Calls:
    if shown := shown_map():
        yield call("hide_map", map=shown)


@step(
    pgettext_lazy("step", "place"),
    _("Place on the map"),
    icon="map-pin",
    group="story",
    who=Who(),
    column=Number(_("Column"), high=MAX_CELLS, usual=3),
    row=Number(pgettext_lazy("map", "Row"), high=MAX_CELLS, usual=5),
    on=Named(_("Map"), optional=True, among=_maps),
)
def place(who: list[Creature], column: int, row: int, on: Map | None) -> Calls:
    """Around a cell, counted from the top left. With no map, on the one that is shown."""
    if not (on := on or shown_map()):
        raise stale(gettext("Show a map first."))
    row_height = ROW_HEIGHT if on.grid == Map.Grid.HEX_ROWS else 1
    x = on.offset_x + (column - 0.5) * on.cell * column_width(on.grid)
    y = on.offset_y + (row - 0.5) * on.cell * row_height
    yield call("place_tokens", map=on, creatures=who, x=x, y=y)
