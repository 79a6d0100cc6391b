"""The GM's one-tap undo, and what it would take back."""

from collections.abc import Iterator

from campaign.table.actions import GM
from campaign.table.journal import title_for_gm
from campaign.table.models import Entry, Facts, Role, Seat
from campaign.table.panels import panel
from campaign.table.state import history
from campaign.table.state.rows import row_of
from campaign.table.undo import rows_changed_by
from campaign.table.view import View, section


@section("undo")
def next_to_undo(view: View) -> Facts | None:
    """What the GM's one-tap button would take back."""
    if not view.seat.is_gm:
        return None
    entry = next(_steps(), None)
    if entry is None:
        return None
    is_answer = entry.chain != entry.seq
    alone = is_answer and _is_interleaved(entry)
    if is_answer and not alone:
        entry = history.entry(entry.chain) or entry
    return {"seq": entry.seq, "title": title_for_gm(entry), "alone": alone}


def _steps(after: int = 0) -> Iterator[Entry]:
    """The headlines that the button may offer, newest first."""
    for entry in history.newest_first(
        after=after, quiet=False, undoable=True, undone=False, undoes=None
    ):
        # A player's chatter must not slip under the finger of a GM who reaches for the button.
        is_chatter = not (entry.changes or entry.dice) and _is_a_players(entry)
        if entry.seq == entry.step and not is_chatter:
            yield entry


def _is_a_players(entry: Entry) -> bool:
    return row_of(Seat, entry.author_id).role == Role.PLAYER


def _is_interleaved(answer: Entry) -> bool:
    """Whether something done while its prompt waited has touched what its chain had changed.

    Taking the whole chain would then undo things out of order, and not lead back to the start.
    """
    changed: set[str] = set()
    for step in reversed([it for it in _steps(answer.chain - 1) if it.seq < answer.seq]):
        if step.chain == answer.chain:
            changed |= rows_changed_by(step)
        elif changed & rows_changed_by(step):
            return True
    return False


panel("undo", "table/undo.html", slot="header", order=20, by=GM, needs=["undo"])
