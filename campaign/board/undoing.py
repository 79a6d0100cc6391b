"""The board's own undo button: its edits are quiet, so the header's passes over them."""

from django.db.models import BigIntegerField, F, Subquery
from django.db.models.functions import Coalesce

from campaign.board.data_panels import board_data
from campaign.board.models import Door, Glimpse, Lamp, Map, Mark, Token, Walls
from campaign.board.stage import map_of
from campaign.table.journal import title_for_gm
from campaign.table.models import Entry, Facts
from campaign.table.view import View, section

ENTRIES_SEARCHED = 1000
MODELS = [model._meta.label_lower for model in (Door, Glimpse, Lamp, Map, Mark, Token, Walls)]
EDITS = (
    Entry.objects.filter(seq=F("step"), quiet=True, undoable=True, undone=False, undoes=None)
    .filter(changes__0__model__in=MODELS)
    .only("seq", "kind", "facts", "gm_facts")
    .order_by("-seq")
)


@section("board_undo")
def board_undo(view: View) -> Facts | None:
    campaign = view.seat.campaign
    if not view.seat.is_gm or map_of(view.seat) is None:
        return None
    # From the last change, since nothing else has this section built again.
    changes = campaign.entries.all()
    too_old = changes.order_by("-seq").values("seq")[ENTRIES_SEARCHED : ENTRIES_SEARCHED + 1]
    since = Coalesce(Subquery(too_old), 0, output_field=BigIntegerField())
    entry = EDITS.filter(campaign=campaign, seq__gt=since).first()
    if entry is None:
        return None
    return {"seq": entry.seq, "title": title_for_gm(entry)}


board_data("board_undo")
