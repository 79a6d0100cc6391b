"""A loot's coins. They need no roll, and are never one of the picks."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.money.coins import MoneyField
from campaign.creatures.money.purses import pay, share_out, sharers
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.table.actions import GM, SEATED, action
from campaign.table.cards import presents_sentence
from campaign.table.play import Play
from campaign.table.refusals import stale
from combat.loot.actions import LootForm, pocket_the_coins, tell_of, why_not_looting
from combat.loot.models import Loot

WAYS = {"split": _("Split evenly"), "party": _("The party’s purse"), "take": _("Take")}


class TakeCoinsForm(LootForm):
    way = forms.ChoiceField(label=_("Action"), choices=WAYS, initial="split", required=False)
    creature = access.own_character_field()


class LootMoneyForm(LootForm):
    correctable = ("money",)

    money = MoneyField(_("Coins"), required=False)


@action(TakeCoinsForm, by=SEATED)
def take_coins(play: Play, *, loot: Loot, way: str, creature: Creature | None) -> None:
    if not loot.is_open:
        raise stale(gettext("Show this loot to the players first."))
    if not loot.money:
        raise stale(gettext("The coins have already been taken."))
    if way == "take" or not play.seat.is_gm:
        creature = access.acting_creature(play.seat, creature)
        play.refuse_or_warn(why_not_looting(creature))
    if way == "split":
        share_out(play, pay(play, loot, loot.money), sharers())
    else:
        pocket_the_coins(play, loot, creature if way == "take" else None)


@action(LootMoneyForm, by=GM)
def set_loot_money(play: Play, *, loot: Loot, money: int | None) -> None:
    play.change(loot, money=money or 0)
    tell_of(play, COINS_RECOUNTED, loot)


COINS_RECOUNTED = presents_sentence("coins_recounted", _("The coins are counted again: %(what)s"))
