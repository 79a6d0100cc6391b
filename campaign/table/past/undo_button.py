"""The GM's one-tap undo, and what it would take back."""

from typing import TypedDict

from django.db.models import F, Q

from campaign.table.actions import GM
from campaign.table.journal import ARRIVALS, title_for_gm
from campaign.table.models import Entry, Role, Seat
from campaign.table.panels import panel
from campaign.table.state import history
from campaign.table.state.rows import row_of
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
    stored = OFFERED & ~Q(kind__in=tuple(sorted(ARRIVALS)))
    # A move whose headline a rewrite has struck goes by an entry that was told in its place.
    retold = (it for it in history.held() if it.retold_by and not (it.undone or it.quiet))
    entry = max((*history.latest(1, _is_offered, stored), *retold), key=_place, default=None)
    if entry is None:
        return None
    is_answer = entry.chain != entry.step
    first = history.entry(entry.chain) if is_answer else None
    alone = is_answer and (first is None or first.undone or _is_interleaved(entry))
    entry = first if first and not alone else entry
    return {"seq": entry.seq, "title": title_for_gm(entry), "alone": alone}


def _place(entry: Entry) -> int:
    return entry.step


def _is_offered(entry: Entry) -> bool:
    # Neither a player's chatter nor their arrival must slip under the finger of a GM.
    is_chatter = (
        not (entry.changes or entry.dice) and row_of(Seat, entry.author_id).role == Role.PLAYER
    )
    stands = entry.undoable and not entry.undone and entry.undoes is None
    is_passed_over = entry.quiet or is_chatter or entry.kind in ARRIVALS
    return entry.seq == entry.step and stands and not is_passed_over


def _is_interleaved(answer: Entry) -> bool:
    """Whether the game went on while its prompt waited. The button then keeps to their order."""
    between = (it for it in history.oldest_first(after=answer.chain) if it.seq < answer.step)
    return any(it.chain != answer.chain and it.changes and _is_offered(it) for it in between)


panel("undo", "table/undo.html", slot="header", order=20, by=GM)
