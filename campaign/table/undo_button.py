"""The GM's one-tap undo, and what it would take back."""

from typing import TypedDict

from django.db.models import F, Q

from campaign.table.actions import GM
from campaign.table.journal import title_for_gm
from campaign.table.models import Entry, Role, Seat
from campaign.table.panels import panel
from campaign.table.state import history
from campaign.table.state.rows import row_of
from campaign.table.undo import rows_changed_by
from campaign.table.view import View, section

# The same test as `_is_offered`, for the entries that are no longer in memory.
OFFERED = Q(seq=F("step"), quiet=False, undoable=True, undone=False, undoes=None)
OFFERED &= ~Q(changes=[], dice=[], author__role=Role.PLAYER)


class NextToUndo(TypedDict):
    seq: int
    title: str
    alone: bool


@section("undo")
def next_to_undo(view: View) -> NextToUndo | None:
    """What the GM's one-tap button would take back."""
    if not view.seat.is_gm:
        return None
    entry = next(iter(history.latest(1, _is_offered, OFFERED)), None)
    if entry is None:
        return None
    is_answer = entry.chain != entry.seq
    alone = is_answer and _is_interleaved(entry)
    if is_answer and not alone:
        entry = history.entry(entry.chain) or entry
    return {"seq": entry.seq, "title": title_for_gm(entry), "alone": alone}


def _is_offered(entry: Entry) -> bool:
    # A player's chatter must not slip under the finger of a GM who reaches for the button.
    is_chatter = (
        not (entry.changes or entry.dice) and row_of(Seat, entry.author_id).role == Role.PLAYER
    )
    stands = entry.undoable and not entry.undone and entry.undoes is None
    return entry.seq == entry.step and stands and not (entry.quiet or is_chatter)


def _is_interleaved(answer: Entry) -> bool:
    """Whether something done while its prompt waited has touched what its chain had changed.

    Taking the whole chain would then undo things out of order, and not lead back to the start.
    """
    changed: set[str] = set()
    for step in filter(_is_offered, history.oldest_first(after=answer.chain - 1)):
        if step.seq == answer.seq:
            break
        if step.chain == answer.chain:
            changed |= rows_changed_by(step)
        elif changed & rows_changed_by(step):
            return True
    return False


panel("undo", "table/undo.html", slot="header", order=20, by=GM)
