"""A fight is bookmarked as it starts, and a change to the past may move its turn."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext, gettext_lazy

from campaign.creatures.sheets.models import Creature
from campaign.table.models import Seat
from campaign.table.past.bookmarks import OCCASIONS
from campaign.table.past.differences import differences_in, moved
from combat.fights.flow import order_for
from combat.fights.groups import group_name
from combat.fights.models import Fight

OCCASIONS["fight_started"] = gettext_lazy("Before the fight")


class Turn(NamedTuple):
    is_on: bool
    round: int
    who: str


def _turn(seat: Seat) -> Turn:
    order = order_for(seat)
    members = Creature.among(order.acting)
    acting = [each for each in members if each.hp] or members[:1]
    return Turn(Fight.current().is_on, order.round, group_name(acting) if acting else "")


@differences_in(_turn, order=20, covers={Fight: None})
def _turn_lines(before: Turn, after: Turn) -> Iterator[str]:
    if before.is_on != after.is_on:
        yield gettext("A fight is under way") if after.is_on else gettext("No fight is under way")
    elif before.round != after.round:
        yield moved(gettext("Round"), before.round, after.round)
    if after.who and after.who != before.who:
        yield gettext("It is now %s’s turn") % after.who
