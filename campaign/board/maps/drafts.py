"""All that a file says of a map, ready for an action to write at once."""

import re
import threading
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import PurePosixPath
from uuid import UUID

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.board.limits import MAX_LIGHT_METRES
from campaign.board.maps import limits
from campaign.board.maps.guessing import likely_grid
from campaign.board.maps.storing import store_picture
from campaign.board.maps.tiling import flattened
from campaign.board.maps.uvtt import Plan, is_uvtt, read_uvtt
from campaign.board.models import Map
from campaign.content.files.decoding import tidied
from campaign.content.files.errors import UnreadableError
from campaign.table.models import Facts
from campaign.table.refusals import RefusalError

CELL = 100  # In the units of a map that has no pixels of its own.
METRES = 1.5
LONGEST_NAME = 60
BRIGHT_FROM, DIM_FROM = 0.7, 0.3

# A large picture takes up to a gigabyte, so the whole server decodes one at a time.
DECODING = threading.RLock()


@dataclass
class Draft:
    """Each part holds the fields of its rows."""

    map: Facts
    walls: list[list[float]] = field(default_factory=list)
    doors: list[Facts] = field(default_factory=list)
    lamps: list[Facts] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def blank_draft(columns: float, rows: float) -> Draft:
    return Draft({"name": "", "width": columns * CELL, "height": rows * CELL, "cell": CELL})


def draft_of(campaign_id: UUID, data: bytes, file_name: str) -> Draft:
    """Slow, and so never under the campaign's lock. Its picture is stored on the way."""
    if not data:
        raise RefusalError(_("This file is empty."))
    try:
        with DECODING:
            if is_uvtt(data, file_name):
                draft = _of_plan(campaign_id, read_uvtt(data))
            else:
                draft = _of_picture(campaign_id, data, file_name)
    except UnreadableError as error:
        raise RefusalError(str(error)) from error
    except ValidationError as error:
        raise RefusalError(error.messages[0]) from error
    except MemoryError as error:
        cause = _("The server has too little memory for this picture. Export it smaller.")
        raise RefusalError(cause) from error
    stem = PurePosixPath(tidied(file_name.encode(errors="replace").decode())).stem
    draft.map["name"] = re.sub(r"[\s_]+", " ", stem).strip()[:LONGEST_NAME]
    return draft


def _of_picture(campaign_id: UUID, data: bytes, file_name: str) -> Draft:
    flat = flattened(BytesIO(data))
    width, height = flat.full_size
    if max(width, height) > limits.MAX_CELLS * min(width, height):
        raise RefusalError(_("This picture is too narrow to be a map."))
    lines = likely_grid(flat, file_name)
    grid = {"cell": lines.cell, "offset_x": lines.x, "offset_y": lines.y}
    picture_id = str(store_picture(campaign_id, flat.picture).pk)
    return Draft({"width": width, "height": height, "picture_id": picture_id, **grid})


def _of_plan(campaign_id: UUID, plan: Plan) -> Draft:
    draft = blank_draft(plan.columns, plan.rows)
    walls = map(_in_units, plan.walls)
    draft.walls = [wall for wall in walls if wall[:2] != wall[2:]]
    # The format has no windows: map makers write one as a portal that lets light through.
    draft.doors = [
        {"ends": _in_units(it.ends), "is_open": it.is_open, "window": it.is_open}
        for it in plan.doors
    ]
    for light in plan.lights:
        x, y = _in_units([light.x, light.y])
        reach = round(min(light.range * METRES, MAX_LIGHT_METRES), 1)
        draft.lamps.append({"x": x, "y": y, "bright": reach / 2, "dim": reach})
    fog = Map.Fog.SIGHT if draft.walls else Map.Fog.NONE
    draft.map |= {"fog": fog.value, "light": _light(plan), "metres": METRES}
    try:
        if plan.image:
            picture = flattened(BytesIO(plan.picture())).picture
            draft.map["picture_id"] = str(store_picture(campaign_id, picture).pk)
        else:
            draft.remarks = [_("This file holds no picture. Add the one that came with it.")]
    except ValidationError as error:
        draft.remarks = [_("The map is imported without its picture."), error.messages[0]]
    if windows := sum(portal.is_open for portal in plan.doors):
        remark = ngettext(
            "%d opening is taken for a window. If it is a door, tap it on the map.",
            "%d openings are taken for windows. If one is a door, tap it on the map.",
            windows,
        )
        draft.remarks.append(remark % windows)
    return draft


def _in_units(cells: list[float]) -> list[float]:
    return [round(value * CELL, 2) for value in cells]


def _light(plan: Plan) -> str:
    if plan.ambient is None:
        return ""
    if plan.ambient >= BRIGHT_FROM:
        return "bright"
    # With no light in it, a dark map would be all black, and look broken.
    return "dark" if plan.ambient < DIM_FROM and plan.lights else "dim"
