"""Steps that show a map, and put creatures on it."""

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.board.maps.editing import column_width
from campaign.board.maps.limits import MAX_CELLS
from campaign.board.models import Map
from campaign.board.stage import shown_map
from campaign.creatures.sheets.models import Creature
from campaign.story.steps.arguments import Named, Number
from campaign.story.steps.naming import Who
from campaign.story.steps.registry import Calls, call, step
from campaign.table.refusals import stale
from rules.board.grids import ROW_HEIGHT


@step(
    pgettext_lazy("step", "map"),
    _("Show a map"),
    icon="map",
    group="story",
    tab="board",
    shown=Named(_("Map"), among=lambda: [(each, each.name) for each in Map.where()]),
)
def show_map(shown: Map) -> Calls:
    if shown != shown_map():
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
)
def place(who: list[Creature], column: int, row: int) -> Calls:
    """Around a cell of the map that is shown, counted from its top left."""
    if not (shown := shown_map()):
        raise stale(gettext("Show a map first."))
    row_height = ROW_HEIGHT if shown.grid == Map.Grid.HEX_ROWS else 1
    x = shown.offset_x + (column - 0.5) * shown.cell * column_width(shown.grid)
    y = shown.offset_y + (row - 0.5) * shown.cell * row_height
    yield call("place_tokens", map=shown, creatures=who, x=x, y=y)
