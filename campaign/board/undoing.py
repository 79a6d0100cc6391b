"""The board's own undo button: its edits are quiet, so the header's passes over them."""

from typing import TypedDict

from django.db.models import Q

from campaign.board.models import Door, Glimpse, Lamp, Map, Mark, Token, Walls
from campaign.board.stage import map_of
from campaign.table.journal import title_for_gm
from campaign.table.models import Entry
from campaign.table.state import history
from campaign.table.view import View, section

MODELS = [model._meta.label_lower for model in (Door, Glimpse, Lamp, Map, Mark, Token, Walls)]
IS_EDIT = Q(quiet=True, undoable=True, undone=False, undoes=None, changes__0__model__in=MODELS)


class LastEdit(TypedDict):
    seq: int
    title: str


@section("board_undo")
def board_undo(view: View) -> LastEdit | None:
    if not view.seat.is_gm or map_of(view.seat) is None:
        return None
    last = history.latest(1, _is_edit, IS_EDIT)
    return {"seq": last[0].seq, "title": title_for_gm(last[0])} if last else None


def _is_edit(entry: Entry) -> bool:
    can_be_undone = entry.undoable and not entry.undone and entry.undoes is None
    return entry.quiet and can_be_undone and any(it["model"] in MODELS for it in entry.changes[:1])
