"""A meal on demand, and the GM's hand on the stocks and on the days without."""

from collections.abc import Iterable

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import require
from campaign.creatures.gear.editing import MAX_QUANTITY
from campaign.creatures.gear.reach import check_room_for_an_item
from campaign.creatures.sheets import access
from campaign.creatures.sheets.editing import tell_edit
from campaign.creatures.sheets.models import Creature, Item
from campaign.creatures.timers.passage import Passage
from campaign.table.actions import GM, SEATED, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import ActionForm, RowField, RowsField, whole_number_field
from campaign.table.play import EVERYONE, Play
from campaign.table.refusals import stale
from campaign.world.supplies.meals import feed, reckon
from campaign.world.supplies.privation import NEED_LABELS, PRIVATION, days_without
from campaign.world.supplies.shortages import warn
from campaign.world.supplies.stocks import KINDS, Stock, portions
from rules.durations import DAY, HOUR
from rules.privation import Need

MAX_DAYS = 999
FULL_FOR = HOUR


def need_field() -> forms.Field:
    return forms.ChoiceField(label=_("Need"), choices=NEED_LABELS)


class MealForm(ActionForm):
    creatures = RowsField(access.own_characters, label=_("Who"))
    need = need_field()


class StockForm(ActionForm):
    need = need_field()
    quantity = whole_number_field(_("Quantity"), 0, MAX_QUANTITY, required=True)


class FastForm(ActionForm):
    creature = RowField(access.party, label=_("Character"))
    need = need_field()
    days = whole_number_field(_("Days without"), 0, MAX_DAYS, required=True)


@action(MealForm, by=SEATED)
def take_meal(play: Play, *, creatures: Iterable[Creature], need: Need) -> None:
    """No status stops it: the others feed whoever cannot act."""
    require(need)
    with Passage(play) as passage:
        stock = Stock(need, passage.moment)
        wanting = [c for c in stock.moment.party if c in creatures and getattr(c, need) >= FULL_FOR]
        if not wanting:
            raise stale(gettext("There is no need of it yet."))
        fed = [each for each in wanting if feed(play, stock, each)]
        if not fed:
            none_left = {
                "hunger": gettext("No food is left."),
                "thirst": gettext("No water is left."),
            }
            raise stale(none_left[need])
        who = ", ".join(each.name for each in fed)
        play.tell("ate" if need == "hunger" else "drank", EVERYONE, {"who": who})
        warn(passage, need, fed)


@action(StockForm, by=GM)
def set_stock(play: Play, *, need: Need, quantity: int) -> None:
    """What the party's bag holds in all."""
    require(need)
    with Passage(play) as passage:
        items = Stock(need, passage.moment).shared
    items = items or Item.where(pile=Item.Pile.BAG, kind=KINDS[need], destroyed=False)[:1]
    if quantity and not items:
        check_room_for_an_item(play, None)
        name = gettext("Rations") if need == "hunger" else gettext("Water")
        items = [play.create(Item, name=name, kind=KINDS[need], pile=Item.Pile.BAG, quantity=0)]
    more = quantity - portions(items)
    for item in items:
        taken = max(more, -item.quantity)
        tell_edit(play, None, item, play.change(item, quantity=item.quantity + taken))
        more -= taken


@action(FastForm, by=GM)
def set_days_without(play: Play, *, creature: Creature, need: Need, days: int) -> None:
    require(need)
    if days != days_without(creature, need):
        play.change(creature, **{need: days * DAY})
        reckon(play, creature, need)


presents_sentence("ate", _("Something to eat for %(who)s"), PRIVATION)
presents_sentence("drank", _("Something to drink for %(who)s"), PRIVATION)
