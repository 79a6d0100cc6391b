"""A map's settings: its name, grid, scale, fog and light."""

from typing import Any, Unpack

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.board import access
from campaign.board.maps.limits import MAX_CELLS
from campaign.board.models import Map
from campaign.content.rulebook import require
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind
from campaign.table.clock import LIGHTS
from campaign.table.edits import Edit, edit_facts, edit_lines
from campaign.table.forms import DecimalField, EditForm, RowField, field_of
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import RefusalError
from campaign.table.wording import bold, phrase
from rules.board.grids import ROW_HEIGHT

LONGEST = 10**6  # In a map's units.
SMALLEST_SCALE, LARGEST_SCALE = 0.1, 100_000  # Metres per cell.
ROUNDING = 1.0001


class MapSettingsForm(EditForm):
    map = RowField(access.maps, label=_("Map"))
    name = field_of(Map, "name")
    grid = field_of(Map, "grid")
    columns = DecimalField(_("Columns"), 1, MAX_CELLS)  # Another way to give `cell`.
    cell = DecimalField(_("Size of a cell"), 0.001, LONGEST)
    offset_x = DecimalField(_("Horizontal shift"), -LONGEST, LONGEST)
    offset_y = DecimalField(_("Vertical shift"), -LONGEST, LONGEST)
    metres = DecimalField(_("Metres per cell"), SMALLEST_SCALE, LARGEST_SCALE)
    grid_drawn = field_of(Map, "grid_drawn")
    fog = field_of(Map, "fog")
    shared_sight = field_of(Map, "shared_sight")
    light = field_of(Map, "light", choices=[("", _("As at the table")), *LIGHTS.items()])


def column_width(grid: str) -> float:
    """In cells. Columns of hexagons fit into one another."""
    return ROW_HEIGHT if grid == Map.Grid.HEX_COLUMNS else 1


@action(MapSettingsForm, by=GM)
def edit_map(play: Play, *, map: Map, **values: Any) -> None:  # noqa: A002
    if values.get("light", map.light) != map.light:
        require("hazards")
    sized_by = "columns" if "columns" in values else "cell"
    if columns := values.pop("columns", None):
        values["cell"] = map.width / columns / column_width(values.get("grid", map.grid))
    if "cell" in values and not fits(values["cell"], map.width, map.height):
        cause = gettext("A map has 1 to %d cells along its longer side.") % MAX_CELLS
        raise RefusalError(cause, field=sized_by)
    if moved := play.change(map, **values):
        rounded = {name: [_rounded(value) for value in pair] for name, pair in moved.items()}
        play.tell(map_edited(name=map.name, **edit_facts(map, rounded)), GM_ALONE, quiet=True)


def fits(cell: float, width: float, height: float) -> bool:
    longer = max(width, height)
    widest = longer / column_width(Map.Grid.HEX_COLUMNS)
    return longer / MAX_CELLS / ROUNDING <= cell <= widest * ROUNDING


def _rounded(value: object) -> object:
    return round(value, 2) if isinstance(value, float) else value


@entry_kind("map_edited")
def map_edited(*, name: str, **edit: Unpack[Edit]) -> Card:
    title = phrase(gettext("The map %(name)s changes"), name=bold(name))
    return Card(title, working=edit_lines(edit))
