"""The page on purses and shops, at a table that has coins."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.creatures.money.coins import currency
from campaign.library.reference.pages import Block, Heading, Links
from campaign.library.reference.paragraphs import by_ruling
from campaign.library.reference.readers import Reader
from campaign.table.wording import in_language


def money_page(_reader: Reader) -> Iterator[Block]:
    coins = currency().coins
    rates = (f"{coins[0].value / it.value:g}\u00a0{in_language(it.short)}" for it in coins[1:])
    yield by_ruling(
        "A purse is one amount, and change is made by itself: %(rates)s.",
        rates=" = ".join([f"1\u00a0{in_language(coins[0].short)}", *rates]),
    )
    yield by_ruling(
        "Nobody pays more than they have. When the GM charges more, the purse is emptied, and "
        "only what it held changes hands."
    )
    yield by_ruling(
        "An even split is among heroes who are present. A companion has no share, and the "
        "remainder goes to the party’s purse, which any player may use."
    )
    yield Heading(_("Shops"))
    yield by_ruling(
        "A shop buys back at a share of the price, rounded down: half, unless the GM says "
        "otherwise. It never pays more than it asks, and takes nothing that is destroyed or begun."
    )
    yield Links(["loot", "gear"])
