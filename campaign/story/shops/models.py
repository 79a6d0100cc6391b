from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.shelf import names_of
from campaign.table.models import GameRow
from campaign.table.wording import in_language
from rules.money import marked_up


class Shop(GameRow):
    name = models.CharField(_("Name"), max_length=60, blank=True)
    is_open = models.BooleanField(_("Open"), default=False)
    factor = models.IntegerField(_("Prices (%)"), default=100)
    buys_at = models.IntegerField(_("Buys back at (%)"), default=50)  # With 0, it buys nothing.
    source = models.CharField(max_length=8, blank=True)  # A checksum of its first list.

    def __str__(self) -> str:
        return self.name or gettext("The shop")

    @property
    def wares(self) -> list["Ware"]:
        return Ware.where(shop=self)


class Ware(GameRow):
    amounts = frozenset({"stock"})
    known_by = ("name",)

    shop = models.ForeignKey(Shop, models.CASCADE, related_name="+")
    name = models.CharField(_("Name"), max_length=60)
    key = models.CharField(max_length=60, blank=True)  # Of the library's item, if it is one.
    lot = models.IntegerField(default=1)  # How many its price buys.
    price = models.BigIntegerField(_("Price"), default=0)  # Before the shop's factor.
    is_limited = models.BooleanField(default=False)
    stock = models.IntegerField(_("Stock"), default=0)  # In lots, if it is limited.
    is_service = models.BooleanField(_("Nothing is carried away"), default=False)

    def __str__(self) -> str:
        """The library's item has a name in each language."""
        return in_language(names_of("items").get(self.key, self.name))

    @property
    def asking_price(self) -> int:
        return marked_up(self.price, self.shop.factor)
