"""Buying and selling back. Of two who tap the last one at once, the first gets it."""

from zlib import crc32

from django import forms
from django.conf import settings
from django.utils.translation import get_language, gettext, override
from django.utils.translation import gettext_lazy as _

from campaign.content.shelf import entry_of, names_of
from campaign.creatures.gear import reach
from campaign.creatures.gear.models import Item
from campaign.creatures.gear.moving import counted
from campaign.creatures.gear.stacks import MAX_QUANTITY, add_stack, is_like, take_out, twin_of
from campaign.creatures.gear.summaries import WORN
from campaign.creatures.gear.written import spec_values
from campaign.creatures.money.cards import line, money_paid, party_aside
from campaign.creatures.money.coins import words_in_each_language
from campaign.creatures.money.models import PartyPurse
from campaign.creatures.money.paying import payer_and_purse
from campaign.creatures.money.purses import gain, pay
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.story.shops.models import Shop, Ware
from campaign.story.shops.stocking import shops, wares_of
from campaign.table.actions import SEATED, action
from campaign.table.cards import Card, entry_kind
from campaign.table.forms import ActionForm, RowField, whole_number_field
from campaign.table.models import Facts
from campaign.table.play import Play
from campaign.table.refusals import RefusalError, stale
from rules.money import marked_up
from rules.packs import Text
from rules.table_text import versions

GONE = _("This is not on sale any more.")
CLOSED = _("This shop is closed.")


class TradeForm(ActionForm):
    fixed = ("prices",)

    quantity = whole_number_field(_("Quantity"), 1, MAX_QUANTITY, initial=1)
    # `price_mark`, as the page showed it. With none, any price will do.
    prices = forms.CharField(label=_("Prices"), max_length=8, required=False)


class BuyForm(TradeForm):
    ware = RowField(wares_of, label=_("Item"), gone=GONE)
    creature = access.own_character_field()
    from_party = forms.BooleanField(label=_("From the party’s purse"), required=False)


class SellForm(TradeForm):
    shop = RowField(shops, label=_("Shop"), gone=CLOSED)
    item = RowField(reach.movable_items, label=_("Item"))


def price_mark(shop: Shop) -> str:
    """It changes with any price, so that nobody trades at one that they have not seen."""
    prices = shop.buys_at, [ware.asking_price for ware in shop.wares]
    return f"{crc32(str(prices).encode()):x}"


def _check_the_counter(play: Play, shop: Shop, prices: str) -> None:
    if not shop.is_open:
        play.refuse_or_warn(str(CLOSED))
    if prices and not play.is_replay and prices != price_mark(shop):
        raise stale(gettext("The prices have just changed. Look again."))


def item_values(ware: Ware) -> Facts:
    """The library's item, if it still has it."""
    spec = entry_of("items", ware.key) if ware.key else None
    return spec_values(spec) if spec else {"name": ware.name}


@action(BuyForm, by=SEATED)
def buy_item(
    play: Play,
    *,
    ware: Ware,
    quantity: int,
    prices: str,
    creature: Creature | None,
    from_party: bool,
) -> None:
    """With no character, the GM buys for the party's bag, with its purse."""
    from_party = from_party or (play.seat.is_gm and creature is None)
    buyer, purse = payer_and_purse(play, creature, from_party)
    _check_the_counter(play, ware.shop, prices)
    if ware.is_limited and ware.stock < quantity:
        sold_out = gettext("Sold out: %s.") % ware
        raise stale(gettext("Only %d left.") % ware.stock if ware.stock else sold_out)
    if (count := quantity * ware.lot) > MAX_QUANTITY:
        raise RefusalError(gettext("A stack holds at most %d.") % MAX_QUANTITY, field="quantity")
    paid = pay(play, purse, quantity * ware.asking_price)
    if ware.is_limited:
        play.change(ware, stock=ware.stock - quantity)
    if not ware.is_service:
        _deliver(play, ware, count, buyer)
    told = (money_paid if ware.is_service else item_bought)(
        by=buyer.name if buyer else None,
        what=counted(str(ware), count),
        amount=words_in_each_language(paid),
        from_party=from_party,
    )
    play.tell(told, access.onlookers(buyer))


def _deliver(play: Play, ware: Ware, count: int, buyer: Creature | None) -> None:
    """In the buyer's language, unless they already have a stack of it in another."""
    choices = []
    for language in dict.fromkeys((get_language(), *dict(settings.LANGUAGES))):
        with override(language):
            values = item_values(ware)
        choices.append(values | {"quantity": count, "equipped": values.get("kind") not in WORN})
    stacked = (each for each in choices if twin_of(each, buyer, Item.Pile.BAG))
    add_stack(play, next(stacked, choices[0]), buyer)


def ware_like(shop: Shop, item: Item) -> Ware | None:
    """The one that sells this very thing, in any language."""
    names = names_of("items")
    for ware in shop.wares:
        is_named = item.name in versions(names.get(ware.key, ware.name)).values()
        if is_named and not ware.is_service:
            values = item_values(ware) | {"name": item.name, "text": item.text}
            if is_like(item, values | {"lit": item.lit, "burnt": item.burnt}):
                return ware
    return None


def for_sale(item: Item) -> int:
    """How many of a stack a shop would take: not the one that has begun to burn."""
    if not item.is_object or item.destroyed or item.is_on_fire:
        return 0
    return max(0, item.quantity - bool(item.lit or item.burnt))


def offered_for(shop: Shop, item: Item, quantity: int) -> int:
    """A share of its price, and never more than the shop asks for it. It is rounded down."""
    ware = ware_like(shop, item)
    price, lot = (ware.price, ware.lot) if ware else (item.price, 1)
    return min(price, marked_up(price, shop.factor)) * quantity * shop.buys_at // (100 * lot)


@action(SellForm, by=SEATED)
def sell_item(play: Play, *, shop: Shop, item: Item, quantity: int, prices: str) -> None:
    """What comes out of the party's bag is paid into the party's purse."""
    seller, ware = item.creature, ware_like(shop, item)
    reach.check_free_hands(play, seller)
    _check_the_counter(play, shop, prices)
    if for_sale(item) and quantity > for_sale(item):
        raise stale(gettext("Only %d left.") % for_sale(item), field="quantity")
    if not (for_sale(item) and (amount := offered_for(shop, item, quantity))):
        raise stale(gettext("The shop offers nothing for %s.") % counted(item.name, quantity))
    told = item_sold(
        by=seller.name if seller else None,
        what=counted(item.name, quantity),
        amount=words_in_each_language(amount),
    )
    take_out(play, item, quantity)
    gain(play, seller or PartyPurse.current(), amount)
    if ware and ware.is_limited:
        play.change(ware, stock=min(MAX_QUANTITY, ware.stock + quantity // ware.lot))
    play.tell(told, access.onlookers(seller))


@entry_kind("item_bought")
def item_bought(*, by: str | None, amount: Text, what: str, from_party: bool = False) -> Card:
    sentence, aside = (
        gettext("%(by)s buys %(what)s: %(amount)s"),
        party_aside(from_party and bool(by)),
    )
    return line(sentence, aside, by=by or gettext("The party"), what=what, amount=amount)


@entry_kind("item_sold")
def item_sold(*, by: str | None, what: str, amount: Text) -> Card:
    sentence = gettext("%(by)s sells %(what)s: %(amount)s")
    return line(sentence, by=by or gettext("The party"), what=what, amount=amount)
