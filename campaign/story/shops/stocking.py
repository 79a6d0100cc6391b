"""The GM opens a shop, fills it, changes its prices and closes it."""

import re
from collections.abc import Iterator
from typing import Any
from zlib import crc32

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.modules import is_in_use
from campaign.content.rulebook import rulebook
from campaign.content.shelf import entry_of, names_of
from campaign.creatures.gear.stacks import MAX_QUANTITY
from campaign.creatures.money import coins
from campaign.creatures.money.coins import MoneyField
from campaign.story.adventures.names import library_keys
from campaign.story.playing.progress import ButtonForm, Spot, press
from campaign.story.shops.models import Shop, Ware
from campaign.table.actions import GM, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import ActionForm, EditForm, RowField, field_of, whole_number_field
from campaign.table.models import Facts, Seat
from campaign.table.play import EVERYONE, GM_ALONE, Play
from campaign.table.refusals import RefusalError, already_done, cause_of, stale
from campaign.table.searching import folded
from campaign.table.state.remembering import remembered
from campaign.table.wording import in_each_language, in_language
from rules.adventure import name_index, name_key
from rules.adventure.names import is_plural
from rules.adventure.prices import LONGEST_NAME, Offer, offer_in
from rules.messages import RuleError
from rules.packs import NamedItemSpec, Text
from rules.packs.coins import MOST_MONEY
from rules.table_text import versions

MOST_SHOPS, MOST_WARES, LONGEST_LIST = 30, 200, 15_000
A_MEASURE = re.compile(r" ?\([0-9][^()]*+\)$|, [0-9].*")  # As in "Rope (15 m)".
UNNAMED = _("The shop")


def shops(seat: Seat) -> list[Shop]:
    return Shop.where() if seat.is_gm else Shop.where(is_open=True)


def wares_of(seat: Seat) -> list[Ware]:
    return [ware for shop in shops(seat) for ware in shop.wares]


def title_of(shop: Shop) -> Text:
    return shop.name or in_each_language(UNNAMED)


def wares_field() -> forms.Field:
    label, widget = _("Wares, one per line"), forms.Textarea({"rows": 3})
    return forms.CharField(label=label, max_length=LONGEST_LIST, required=False, widget=widget)


class OpenShopForm(ButtonForm):
    correctable = ("name", "wares")

    name = field_of(Shop, "name")
    wares = wares_field()
    everything = forms.BooleanField(label=_("All that has a price in the library"), required=False)
    factor = whole_number_field(_("Prices (%)"), 1, 10_000, initial=100)
    buys_at = whole_number_field(_("Buys back at (%)"), 0, 100, initial=50)
    hidden = forms.BooleanField(label=_("Hidden"), required=False)


class StockForm(ActionForm):
    correctable = ("wares",)

    shop = RowField(shops, label=_("Shop"))
    wares = wares_field()
    key = forms.CharField(label=_("Item"), max_length=60, required=False)  # In the library.


class ShopForm(EditForm):
    shop = RowField(shops, label=_("Shop"))
    name = field_of(Shop, "name")
    factor = whole_number_field(_("Prices (%)"), 1, 10_000, required=True)
    buys_at = whole_number_field(_("Buys back at (%)"), 0, 100, required=True)
    is_open = field_of(Shop, "is_open")
    archived = forms.BooleanField(label=_("Remove"), required=False)


class WareForm(EditForm):
    ware = RowField(wares_of, label=_("Item"))
    price = MoneyField(_("Price"))
    stock = whole_number_field(_("Stock"), 0, MAX_QUANTITY)  # With none, it never runs out.
    is_service = field_of(Ware, "is_service")
    archived = forms.BooleanField(label=_("Remove"), required=False)


@action(OpenShopForm, by=GM)
def open_shop(
    play: Play,
    *,
    button: list[Spot],
    name: str,
    wares: str,
    everything: bool,
    hidden: bool,
    **terms: int,
) -> None:
    """The same name and list open the same shop again, with the stock that it had left."""
    coins.require_coins()
    source = f"{crc32(' '.join([name, str(everything), *wares.split()]).encode()):x}"
    shop = Shop.where(source=source).first() if wares or everything else None
    if shop and (shop.is_open or hidden):
        raise already_done()
    if shop is None:
        if len(Shop.where()) >= MOST_SHOPS:
            raise RefusalError(gettext("A campaign has at most %d of these.") % MOST_SHOPS)
        shop = play.create(Shop, name=name, source=source)
        _stock(play, shop, [*(_priced_items() if everything else ()), *_typed(wares)])
    play.change(shop, is_open=not hidden, **terms)
    press(play, button)
    told = SHOP_PREPARED if hidden else SHOP_OPENED
    play.tell(told(shop=title_of(shop)), GM_ALONE if hidden else EVERYONE)


@action(StockForm, by=GM)
def add_wares(play: Play, *, shop: Shop, wares: str, key: str) -> None:
    """One that is already on sale takes the new price and stock."""
    added = list(_typed(wares))
    if key:
        if (spec := entry_of("items", key)) is None:
            raise stale(gettext("The library has nothing under the key “%s”.") % key, field="key")
        added.append(_ware_values(Offer(in_language(spec.name)), spec))
    if not added:
        raise RefusalError(gettext("Write a name and a price."), field="wares")
    _stock(play, shop, added)
    play.tell(SHOP_EDITED(shop=title_of(shop)), GM_ALONE, quiet=True)


@action(ShopForm, by=GM)
def edit_shop(play: Play, *, shop: Shop, **values: Any) -> None:
    was_open = shop.is_open
    if not play.change(shop, **values):
        raise already_done()
    is_open = shop.is_open and not shop.archived
    if is_open == was_open:
        play.tell(SHOP_EDITED(shop=title_of(shop)), GM_ALONE, quiet=not shop.archived)
    else:
        play.tell((SHOP_OPENED if is_open else SHOP_CLOSED)(shop=title_of(shop)), EVERYONE)
    for ware in shop.wares if shop.archived else ():
        play.change(ware, archived=True)


@action(WareForm, by=GM)
def edit_ware(play: Play, *, ware: Ware, **values: Any) -> None:
    if "stock" in values:
        values |= {"is_limited": values["stock"] is not None, "stock": values["stock"] or 0}
    play.change(ware, **values)
    play.tell(WARE_EDITED(shop=title_of(ware.shop), what=str(ware)), GM_ALONE, quiet=True)


def _stock(play: Play, shop: Shop, added: list[Facts]) -> None:
    on_sale = {_identity(it.key, it.name, it.lot): it for it in shop.wares}
    wanted = {_identity(it["key"], it["name"], it["lot"]): it for it in added}
    if len(on_sale.keys() | wanted.keys()) > MOST_WARES:
        raise RefusalError(gettext("A shop sells at most %d things.") % MOST_WARES, field="wares")
    for identity, values in wanted.items():
        if identity in on_sale:
            play.change(on_sale[identity], **values)
        else:
            play.create(Ware, shop=shop, **values)


def _identity(key: str, name: str, lot: int) -> tuple[str, int]:
    return key or folded(name), lot


def _priced_items() -> list[Facts]:
    items = (each for each in rulebook().items.values() if each.price and is_in_use(each))
    priced = [(in_language(each.name), each) for each in items]
    priced.sort(key=lambda each: folded(each[0]))
    return [_ware_values(Offer(name), spec) for name, spec in priced]


def _typed(lines: str) -> Iterator[Facts]:
    for line in filter(str.strip, lines.splitlines()):
        offer = offer_in(line)
        if not 0 < len(offer.name) <= LONGEST_NAME:
            cause = gettext("“%(line)s”: give it a name, of %(most)d characters at most.")
            raise RefusalError(cause % {"line": line[:40], "most": LONGEST_NAME}, field="wares")
        key = _key_of(offer.name)
        yield _ware_values(offer, entry_of("items", key) if key else None)


def _key_of(name: str) -> str | None:
    exact = library_keys("items").get(name_key(name))
    return exact or _keys_without_measures().get(name_key(A_MEASURE.sub("", name)))


@remembered
def _keys_without_measures() -> dict[str, str]:
    names = ((it, key) for key, name in names_of("items").items() for it in versions(name).values())
    return name_index((A_MEASURE.sub("", name), key) for name, key in names)


def _ware_values(offer: Offer, spec: NamedItemSpec | None) -> Facts:
    """The price of "Arrows" is that of the library's bundle, and the price of "Arrow", of one."""
    is_a_bundle = spec and (not offer.price or is_plural(folded(offer.name.split()[0])))
    lot = offer.lot or (spec.quantity if spec and is_a_bundle else 1) or 1
    if not (offer.price or (spec and spec.price)):
        cause = gettext("“%(name)s” has no price. Write one, as in “%(name)s: %(price)s”.")
        example = coins.words(coins.currency().shown[0].value) if coins.currency() else "1"
        raise RefusalError(cause % {"name": offer.name, "price": example}, field="wares")
    try:
        price = coins.read(offer.price) if offer.price or not spec else spec.price * lot
    except RuleError as error:
        raise RefusalError(f"{offer.name} · {cause_of(error)}", field="wares") from error
    return {
        "name": capfirst(offer.name),
        "key": spec.key if spec else "",
        "lot": lot,
        "price": min(price, MOST_MONEY),
        "is_limited": offer.stock is not None,
        "stock": offer.stock or 0,
        "is_service": offer.is_service and not spec,
    }


SHOP_OPENED = presents_sentence("shop_opened", _("Open for trade: %(shop)s"), "money")
SHOP_CLOSED = presents_sentence("shop_closed", _("Closed for trade: %(shop)s"))
SHOP_PREPARED = presents_sentence("shop_prepared", _("Shop prepared: %(shop)s"))
SHOP_EDITED = presents_sentence("shop_edited", _("Shop changed: %(shop)s"))
WARE_EDITED = presents_sentence("ware_edited", _("Shop changed: %(shop)s, %(what)s"))
