"""For what must still be found once its entries are only in the database."""

from campaign.people.talk.messages import message
from campaign.table.play import EVERYONE
from campaign.table.state import storage
from campaign.table.state.state import ENTRIES_HELD
from tests.cast import playing


def push_out_of_memory(table):
    last = table.gm.last_seq
    with playing(table.gm.seat) as play:
        for _ in range(2 * ENTRIES_HELD + 1):
            play.tell(message(text="Time passes", who=None), EVERYONE)
    assert storage.state_of(table.campaign.pk).floor > last
