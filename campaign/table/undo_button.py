"""The GM's one-tap undo, and what it would take back."""

from django.db.models import F, QuerySet

from campaign.table.actions import GM
from campaign.table.journal import title_for_gm
from campaign.table.models import Entry, Facts, Role
from campaign.table.panels import panel
from campaign.table.undo import rows_changed_by
from campaign.table.view import View, section


@section("undo", follows_journal=True)
def next_to_undo(view: View) -> Facts | None:
    """What the GM's one-tap button would take back."""
    if not view.seat.is_gm:
        return None
    loud = view.seat.campaign.entries.filter(quiet=False, undoable=True, undone=False, undoes=None)
    # A player's chatter must not slip under the finger of a GM who reaches for the button.
    loud = loud.filter(seq=F("step")).exclude(changes=[], dice=[], author__role=Role.PLAYER)
    entry = loud.order_by("-seq").first()
    if entry is None:
        return None
    is_answer = entry.chain != entry.seq
    alone = is_answer and _is_interleaved(entry, loud)
    if is_answer and not alone:
        entry = view.seat.campaign.entries.get(seq=entry.chain)
    return {"seq": entry.seq, "title": title_for_gm(entry), "alone": alone}


def _is_interleaved(answer: Entry, steps: QuerySet[Entry]) -> bool:
    """Whether something done while its prompt waited has touched what its chain had changed.

    Taking the whole chain would then undo things out of order, and not lead back to the start.
    """
    changed: set[str] = set()
    for step in steps.filter(seq__gte=answer.chain, seq__lt=answer.seq).order_by("seq"):
        if step.chain == answer.chain:
            changed |= rows_changed_by(step)
        elif changed & rows_changed_by(step):
            return True
    return False


panel("undo", "table/undo.html", slot="header", order=20, by=GM, needs=["undo"])
