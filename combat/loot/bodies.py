"""Where looting is free, all the fallen give one loot."""

from django.utils.translation import gettext

from campaign.content.rulebook import rulebook
from campaign.creatures.gear.models import Item
from campaign.creatures.gear.stacks import MAX_QUANTITY, is_like, take_out
from campaign.creatures.money.purses import gain, pay
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.table.actions import GM, action
from campaign.table.forms import ActionForm
from campaign.table.play import Play
from campaign.table.refusals import stale
from combat.loot.actions import looted_bodies, new_loot, open_loot, purse_of
from combat.loot.models import Find, Loot


def bodies() -> list[Creature]:
    """The fallen, outside the party, who are still to be looted."""
    fallen, looted = access.not_backstage().where(hp=0), looted_bodies()
    return [each for each in fallen if not (each.in_party or each in looted)]


@action(ActionForm, by=GM)
def loot_the_fallen(play: Play) -> None:
    """Those who are hidden are left out."""
    fallen = [each for each in bodies() if not each.hidden]
    if not fallen:
        raise stale(gettext("Everything has been taken."))
    if rulebook().options.looting != "free":
        play.refuse_or_warn(gettext("By the rules, each body has its own roll."))
    loot = new_loot(play, gettext("The fallen"))
    for body in fallen:
        # Its own loot, already closed, marks it as searched.
        play.change(play.create(Loot, body=body), is_open=True, archived=True)
        gain(play, loot, pay(play, body, purse_of(body)))
        for item in (it for it in body.gear if it.quantity and it.is_object):
            _put_in(play, loot, item)
    open_loot(play, loot=loot)


def _put_in(play: Play, loot: Loot, item: Item) -> None:
    alike = (it for it in loot.rest if not item.burnt and is_like(it, item.copied()))
    if twin := next((it for it in alike if it.quantity + item.quantity <= MAX_QUANTITY), None):
        play.change(twin, quantity=twin.quantity + item.quantity)
        take_out(play, item, item.quantity)
    else:
        play.change(item, creature_id=None, pile=Item.Pile.LOOT)
        play.create(Find, loot=loot, item=item)
