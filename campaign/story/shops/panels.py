"""Shops on the GM's Loot tab, and on every phone while they are open."""

from collections.abc import Iterator
from typing import NotRequired

from django.http import HttpRequest
from django.utils.translation import gettext as _

from campaign.content.rulebook import rulebook
from campaign.content.shelf import entry_of
from campaign.creatures.gear import reach
from campaign.creatures.gear.models import Item
from campaign.creatures.gear.moving import counted
from campaign.creatures.gear.summaries import WORN
from campaign.creatures.money.coins import currency, words
from campaign.creatures.money.panels import Amount, amount_of
from campaign.creatures.sheets import access
from campaign.creatures.sheets.panels import Named, named
from campaign.story.shops.models import Shop, Ware
from campaign.story.shops.stocking import shops, wares_of
from campaign.story.shops.trading import for_sale, offered_for, price_mark, ware_like
from campaign.table.actions import GM, PLAYERS, SEATED
from campaign.table.models import Facts, Seat
from campaign.table.panels import fragment, panel
from campaign.table.past.differences import differences_in, moved
from campaign.table.view import View, per_audience, section
from campaign.table.wording import in_language, signed
from rules.packs import ItemSpec


class WareView(Named):
    text: str
    lot: int
    price: Amount  # Of one lot, as it is asked.
    stock: int | None


class ShopView(Named):
    open: bool
    buys_at: int
    prices: str  # For the actions that trade.
    wares: list[WareView]
    factor: NotRequired[int]  # For the GM, like `own_name`.
    own_name: NotRequired[str]


@section("shops")
def shops_section(view: View) -> list[ShopView]:
    return [_shop(view, each) for each in shops(view.seat)] if Shop.where() and currency() else []


def _shop(view: View, shop: Shop) -> ShopView:
    shown: ShopView = {
        "id": str(shop.pk),
        "name": str(shop),
        "open": shop.is_open,
        "buys_at": shop.buys_at,
        "prices": price_mark(shop),
        "wares": [_ware(view, each) for each in shop.wares],
    }
    return shown | {"factor": shop.factor, "own_name": shop.name} if view.seat.is_gm else shown


@per_audience
def _ware(view: View, ware: Ware) -> WareView:
    spec = entry_of("items", ware.key) if ware.key else None
    return {
        **named(ware),
        "text": _about(spec) if spec else "",
        "lot": ware.lot,
        "price": amount_of(ware.asking_price),
        "stock": ware.stock if ware.is_limited else None,
    }


def _about(spec: ItemSpec) -> str:
    """The figure that a buyer compares, then its description."""
    has_dice = spec.kind not in Item.WEAPONS or rulebook().core.rolls_damage
    figure = signed(spec.bonus) if spec.kind in WORN else spec.dice if has_dice else ""
    return " · ".join(filter(None, (figure, in_language(spec.text))))


@fragment("ware", "story/shops/ware_form.html", by=GM)
def ware_form(view: View, request: HttpRequest) -> Facts:
    """Fetched when its row is opened."""
    ware = next((it for it in wares_of(view.seat) if str(it.pk) == request.GET.get("id")), None)
    if ware is None:
        return {}
    stock = ware.stock if ware.is_limited else ""
    return {
        "id": str(ware.pk),
        "price": words(ware.price),
        "stock": stock,
        "is_service": ware.is_service,
    }


@fragment("shop-offers", "story/shops/offers.html", by=SEATED)
def offers(view: View, request: HttpRequest) -> Facts:
    """What a shop would pay for the things that this seat may sell."""
    seat = view.seat
    shop = next((it for it in shops(seat) if str(it.pk) == request.GET.get("id")), None)
    if shop is None:
        return {}
    carried = (item for each in access.own_characters(seat) for item in each.gear)
    items = (*carried, *reach.shared_items().where(pile=Item.Pile.BAG))
    rows = [row for item in items if for_sale(item) and (row := _offer(shop, item))]
    return {"id": str(shop.pk), "prices": price_mark(shop), "offers": rows}


def _offer(shop: Shop, item: Item) -> Facts | None:
    """For one. What is too cheap for that, or is sold in bundles, goes by several."""
    most, ware = for_sale(item), ware_like(shop, item)
    sizes = (min(most, ware.lot) if ware else 1, most)
    size = next((each for each in sizes if offered_for(shop, item, each)), None)
    if size is None:
        return None
    return {
        "id": str(item.pk),
        "name": counted(item.name, item.quantity),
        "owner": item.creature.name if item.creature else str(Item.Pile.BAG.label),
        "sales": [(each, words(offered_for(shop, item, each))) for each in sorted({size, most})],
    }


OnSale = dict[Shop, tuple[bool, dict[Ware, tuple[int, int | None]]]]


def _on_sale(seat: Seat) -> OnSale:
    return {
        shop: (
            shop.is_open,
            {it: (it.asking_price, it.stock if it.is_limited else None) for it in shop.wares},
        )
        for shop in shops(seat)
    }


@differences_in(_on_sale, order=37, covers={Shop: {"is_open", "factor"}, Ware: None})
def _shop_lines(before: OnSale, after: OnSale) -> Iterator[str]:
    for shop in before | after:
        (was_open, former), (is_open, wares) = (it.get(shop, (False, {})) for it in (before, after))
        if was_open != is_open:
            sentence = _("Open for trade: %(shop)s") if is_open else _("Closed for trade: %(shop)s")
            yield sentence % {"shop": shop}
        for ware in former | wares if shop in before and shop in after else ():
            if former.get(ware) != wares.get(ware):
                yield moved(f"{shop} · {ware}", _terms(former.get(ware)), _terms(wares.get(ware)))


def _terms(terms: tuple[int, int | None] | None) -> str:
    if terms is None:
        return "—"
    price, stock = terms
    in_stock = "" if stock is None else _("%(count)s in stock") % {"count": stock}
    return ", ".join(filter(None, (words(price), in_stock)))


panel("shops", "story/shops/gm.html", slot="hoards", order=5, by=GM)
panel("closed-shops", "story/shops/closed.html", slot="hoards", order=15, by=GM)
panel("my-shops", "story/shops/player.html", slot="play", order=26, by=PLAYERS)
