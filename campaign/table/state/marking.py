"""A rewrite that strikes thousands of entries marks them after its commit, in short writes.

`Campaign.marking` names it until the last is done, so whoever reads the campaign next finishes the
work, even after a kill.
"""

import time
from uuid import UUID

from django.db import connection, transaction
from pydantic_core import from_json

from campaign.table.limits import write_lock
from campaign.table.models import Campaign
from campaign.table.state import queries

AT_ONCE = 400
PAUSE_SECONDS = 0.002  # Long enough for a table that waits for the lock to take it.


def finish(campaign_id: UUID, rewrite_seq: int) -> None:
    """The campaign gets a new version. Several threads or processes may do it at once."""
    headline = queries.journal(campaign_id).filter(seq=rewrite_seq)
    rewrite = from_json(headline.values_list("recording", flat=True).get())["rewrite"]
    for undone, listed in ((True, rewrite["struck"]), (False, rewrite["shown"])):
        seqs = sorted(seq for _step, seq in listed)
        for start in range(0, len(seqs), AT_ONCE):
            _mark(campaign_id, seqs[start : start + AT_ONCE], undone, rewrite_seq)
            time.sleep(PAUSE_SECONDS)
    with write_lock.in_turn():
        Campaign.objects.filter(pk=campaign_id, marking=rewrite_seq).update(marking=0)


def _mark(campaign_id: UUID, seqs: list[int], undone: bool, revised: int) -> None:
    """Never over the mark of a later rewrite. The `+ 0` keeps SQLite to the index of `seq`."""
    statement = (
        "UPDATE campaign_entry SET undone = %s, revised = %s WHERE campaign_id = %s"
        f" AND revised + 0 < %s AND seq IN ({', '.join(f'{seq:d}' for seq in seqs)})"
    )
    with write_lock.in_turn(), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(statement, [undone, revised, queries.id_for_sql(campaign_id), revised])
