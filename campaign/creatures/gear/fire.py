"""An object on fire burns for some rounds, and is destroyed unless someone puts it out."""

from collections.abc import Iterator
from functools import partial

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import require, rulebook
from campaign.creatures.damage.consequences import suffer
from campaign.creatures.gear.reach import shared_items
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Item
from campaign.creatures.statuses.conditions import obstacle
from campaign.creatures.timers.dues import Due, Moment, falls_due, time_passes
from campaign.creatures.timers.passage import Passage
from campaign.table.actions import PLAYERS
from campaign.table.cards import presents_sentence
from campaign.table.panels import panel
from campaign.table.play import EVERYONE, Play
from rules.durations import ROUND


def follow_fire(play: Play, item: Item) -> None:
    """After an edit that lights it or puts it out, which takes a player's action."""
    require("statuses")
    if not play.seat.is_gm:
        actor = access.acting_creature(play.seat, item.creature)
        play.refuse_or_warn(obstacle(play.seat, rulebook(), actor))
    if item.pile != Item.Pile.LOOT:
        kind = "caught_fire" if item.fire_rounds else "fire_out"
        play.tell(kind, access.onlookers(item.creature), {"what": item.name}, headline=True)


def _on_fire(moment: Moment) -> list[Item]:
    if not moment.book.options.statuses:
        return []
    carried = (item for creature in moment.creatures for item in creature.gear)
    return [item for item in (*carried, *shared_items()) if item.is_on_fire]


@falls_due.listen(20)
def _upcoming(moment: Moment) -> Iterator[Due]:
    names = {str(each.pk): each.name for each in moment.creatures}
    for item in _on_fire(moment):
        what, who = gettext("Burns up: %s") % item, names.get(item.stored("creature_id"), "")
        yield Due(item.fire_rounds * ROUND, what, partial(_burn_up, item), who, grave=True)


@time_passes.listen(20)
def _elapse(play: Play, moment: Moment, seconds: int) -> None:
    for item in _on_fire(moment):
        play.change(item, fire_rounds=item.fire_rounds - seconds // ROUND)


def _burn_up(item: Item, passage: Passage) -> None:
    if item.creature:
        loss = {"effect": "gear_destroyed", "item": str(item.pk), "what": item.name}
        suffer(passage.play, item.creature, loss)
    else:
        passage.play.change(item, destroyed=True)
        passage.play.tell("burnt_up", EVERYONE, {"what": item.name})


presents_sentence("caught_fire", _("On fire: %(what)s"), "gear")
presents_sentence("fire_out", _("No longer on fire: %(what)s"), "gear")
presents_sentence("burnt_up", _("Lost to the fire: %(what)s"), "gear")
panel(
    "my-fires",
    "creatures/gear/fires.html",
    slot="play",
    order=34,
    by=PLAYERS,
    needs=["playing:outline", "bag"],
)
