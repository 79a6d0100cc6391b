"""An object on fire burns for some rounds, and is destroyed unless someone puts it out."""

from collections.abc import Iterator
from functools import partial

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import require, rulebook
from campaign.creatures.damage.consequences import suffer
from campaign.creatures.gear.models import Item
from campaign.creatures.prompts.models import Consequence
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.conditions import obstacle
from campaign.creatures.timers.passage import Due, Moment, Passage, falls_due, time_passes
from campaign.table.actions import PLAYERS
from campaign.table.cards import presents_sentence
from campaign.table.panels import panel
from campaign.table.play import EVERYONE, Play
from campaign.table.state.remembering import remembered
from rules.durations import ROUND


def follow_fire(play: Play, item: Item) -> None:
    """After an edit that lights it or puts it out, which takes a player's action."""
    require("statuses")
    if not play.seat.is_gm:
        actor = access.acting_creature(play.seat, item.creature)
        play.refuse_or_warn(obstacle(play.seat, actor))
    if item.pile != Item.Pile.LOOT:
        told = (CAUGHT_FIRE if item.fire_rounds else FIRE_OUT)(what=item.name)
        play.tell(told, access.onlookers(item.creature), headline=True)


@remembered
def _burning() -> list[Item]:
    unlit = set(Item.where(fire_rounds=0))
    return [item for item in Item.where() if item not in unlit and item.is_on_fire]


def _on_fire(moment: Moment) -> list[Item]:
    """Bearer by bearer, then the shared piles."""
    burning = _burning() if rulebook().options.statuses else []
    if not burning:
        return []
    bearers = Creature.among(item.creature_id for item in burning if item.creature_id)
    carried = [it for who in bearers if moment.includes(who) for it in who.gear if it.is_on_fire]
    return carried + [item for item in burning if item.pile in Item.SHARED_PILES]


@falls_due.listen(20)
def _upcoming(moment: Moment) -> Iterator[Due]:
    for item in _on_fire(moment):
        what, who = gettext("Burns up: %s") % item, item.creature.name if item.creature else ""
        yield Due(item.fire_rounds * ROUND, what, partial(_burn_up, item), who, grave=True)


@time_passes.listen(20)
def _elapse(play: Play, moment: Moment, seconds: int) -> None:
    for item in _on_fire(moment):
        play.change(item, fire_rounds=item.fire_rounds - seconds // ROUND)


def _burn_up(item: Item, passage: Passage) -> None:
    if item.creature:
        loss = Consequence(effect="gear_destroyed", item=str(item.pk), what=item.name)
        suffer(passage.play, item.creature, loss)
    else:
        passage.play.change(item, destroyed=True)
        passage.play.tell(BURNT_UP(what=item.name), EVERYONE)


CAUGHT_FIRE = presents_sentence("caught_fire", _("On fire: %(what)s"), "gear")
FIRE_OUT = presents_sentence("fire_out", _("No longer on fire: %(what)s"), "gear")
BURNT_UP = presents_sentence("burnt_up", _("Lost to the fire: %(what)s"), "gear")
panel("my-fires", "creatures/gear/fires.html", slot="play", order=34, by=PLAYERS)
