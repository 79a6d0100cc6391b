"""What the GM does to a map: change its settings, open it, show it, hide it and remove it."""
# ruff: noqa: A002 (the API names a field `map`)

from typing import Any, Unpack

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.board.fields import MapForm
from campaign.board.maps.limits import MAX_CELLS
from campaign.board.models import Map, Tabletop, Token
from campaign.board.stage import is_split, tokens_on
from campaign.board.unseen import giving_nobody_away
from campaign.content.rulebook import require
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.clock import LIGHTS
from campaign.table.edits import Edit, edit_facts, edit_lines
from campaign.table.forms import DecimalField, EditForm, field_of
from campaign.table.play import EVERYONE, GM_ALONE, Play
from campaign.table.refusals import RefusalError, already_done
from campaign.table.wording import bold, phrase
from rules.board.grids import ROW_HEIGHT

LONGEST = 10**6  # In a map's units.
SMALLEST_SCALE, LARGEST_SCALE = 0.1, 100_000  # Metres per cell.
ROUNDING = 1.0001

MAP_HIDDEN = presents_sentence("map_hidden", _("The map is put away"))
MAP_OPENED = presents_sentence("map_opened", _("The map %(name)s is opened"))
MAP_REMOVED = presents_sentence("map_removed", _("The map %(name)s is removed"))


class MapSettingsForm(MapForm, EditForm):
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
def edit_map(play: Play, *, map: Map, **values: Any) -> None:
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


@action(MapForm, by=GM)
def show_map(play: Play, *, map: Map) -> None:
    """To everyone. A party that was split when its maps were put away is split as it was."""
    tabletop = Tabletop.current()
    if tabletop.shown_id == map.pk and not is_split():
        raise already_done()
    if is_split():
        play.warnings.append(gettext("The party was split. Everyone now sees this map."))
    with giving_nobody_away(play):
        if tabletop.shown_id or not Token.where(map=map, apart=True):
            for token in Token.where(apart=True):
                play.change(token, apart=False)
        play.change(tabletop, shown_id=map.pk, opened_id=map.pk)
    play.refuse_or_warn(_why_all_black(map))
    play.tell(map_shown(), EVERYONE, for_gm=map_shown(name=map.name))


@action(MapForm, by=GM)
def hide_map(play: Play, *, map: Map) -> None:
    """The others in play go with it. It stays on the GM's screen, if it was there."""
    tabletop = Tabletop.current()
    if tabletop.shown_id != map.pk:
        raise already_done()
    with giving_nobody_away(play):
        for token in tokens_on(map).values() if is_split() else ():
            play.change(token, apart=True)
        play.change(tabletop, shown_id=None, opened_id=tabletop.opened_id or map.pk)
    play.tell(MAP_HIDDEN(), EVERYONE)


@action(MapForm, by=GM)
def open_map(play: Play, *, map: Map) -> None:
    if play.change(Tabletop.current(), opened_id=map.pk):
        play.tell(MAP_OPENED(name=map.name), GM_ALONE, quiet=True)


@action(MapForm, by=GM)
def remove_map(play: Play, *, map: Map) -> None:
    """Not quiet, so that the undo button offers to take it back."""
    tabletop = Tabletop.current()
    held = [field for field in ("shown_id", "opened_id") if getattr(tabletop, field) == map.pk]
    with giving_nobody_away(play):
        play.change(tabletop, **dict.fromkeys(held))
        play.change(map, archived=True)
    play.tell(MAP_REMOVED(name=map.name), GM_ALONE)


def _why_all_black(shown: Map) -> str:
    if shown.fog == Map.Fog.NONE or shown.revealed:
        return ""
    if shown.fog == Map.Fog.PAINTED:
        return gettext("The players see only fog, until you reveal a part of the map.")
    if any(creature.in_party for creature in tokens_on(shown)):
        return ""
    return gettext("The players see only fog, until their characters are placed on the map.")


@entry_kind("map_shown")
def map_shown(*, name: str | None = None) -> Card:
    if name is None:
        return Card(gettext("The GM shows a map"))
    return Card(phrase(gettext("The players see the map %(name)s"), name=bold(name)))
