"""A meal on demand, and the GM's changes to the stocks and to the days without food or water."""

from collections.abc import Iterable

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import require
from campaign.creatures.gear.models import Item
from campaign.creatures.gear.reach import check_room_for_an_item
from campaign.creatures.gear.stacks import MAX_QUANTITY
from campaign.creatures.sheets import access
from campaign.creatures.sheets.editing import tell_edit
from campaign.creatures.sheets.models import Creature
from campaign.creatures.timers.passage import Passage
from campaign.table.actions import GM, SEATED, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import ActionForm, RowField, RowsField, whole_number_field
from campaign.table.play import EVERYONE, Play
from campaign.table.refusals import stale
from campaign.world.supplies.meals import feed, warn
from campaign.world.supplies.privation import NEED_LABELS, PRIVATION, days_without, tell_stage
from campaign.world.supplies.stocks import KINDS, in_the_bag, portions, stacks
from rules.durations import DAY, HOUR
from rules.privation import Need

MAX_DAYS = 999
FULL_FOR = HOUR


class MealForm(ActionForm):
    creatures = RowsField(access.own_characters, label=_("Who"))
    need = forms.ChoiceField(label=_("Need"), choices=NEED_LABELS)


class StockForm(ActionForm):
    need = forms.ChoiceField(label=_("Need"), choices=NEED_LABELS)
    quantity = whole_number_field(_("Quantity"), 0, MAX_QUANTITY, required=True)


class FastForm(ActionForm):
    creature = RowField(access.party, label=_("Character"))
    need = forms.ChoiceField(label=_("Need"), choices=NEED_LABELS)
    days = whole_number_field(_("Days without"), 0, MAX_DAYS, required=True)


@action(MealForm, by=SEATED)
def take_meal(play: Play, *, creatures: Iterable[Creature], need: Need) -> None:
    """No status stops it: the others feed whoever cannot act."""
    require(need)
    with Passage(play) as passage:
        party = passage.moment.party
        wanting = [each for each in party if each in creatures and getattr(each, need) >= FULL_FOR]
        if not wanting:
            raise stale(gettext("There is no need of it yet."))
        fed, is_food = [each for each in wanting if feed(play, need, each)], need == "hunger"
        if not fed:
            raise stale(gettext("No food is left.") if is_food else gettext("No water is left."))
        play.tell((ATE if is_food else DRANK)(who=", ".join(each.name for each in fed)), EVERYONE)
        warn(passage, need, fed)


@action(StockForm, by=GM)
def set_stock(play: Play, *, need: Need, quantity: int) -> None:
    """What the party's bag holds in all."""
    require(need)
    items = stacks(need, None) or in_the_bag().where(kind=KINDS[need], destroyed=False)[:1]
    if quantity and not items:
        check_room_for_an_item(None)
        name = gettext("Rations") if need == "hunger" else gettext("Water")
        items = [play.create(Item, name=name, kind=KINDS[need], pile=Item.Pile.BAG, quantity=0)]
    more = quantity - portions(need, None)
    for item in items:
        taken = max(more, -item.quantity)
        tell_edit(play, None, item, play.change(item, quantity=item.quantity + taken))
        more -= taken


@action(FastForm, by=GM)
def set_days_without(play: Play, *, creature: Creature, need: Need, days: int) -> None:
    require(need)
    if days != days_without(creature, need):
        play.change(creature, **{need: days * DAY})
        tell_stage(play, creature, need)


ATE = presents_sentence("ate", _("Something to eat for %(who)s"), PRIVATION)
DRANK = presents_sentence("drank", _("Something to drink for %(who)s"), PRIVATION)
