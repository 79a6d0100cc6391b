"""Steps that charge, reward and open a shop. `/give`, `/bag` and `/loot` take coins too."""

import re
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaign.creatures.money.coins import LONGEST_AMOUNT, currency, example
from campaign.creatures.money.paying import AMOUNT, WHAT_FOR
from campaign.creatures.sheets.models import Creature
from campaign.story.shops.models import Shop
from campaign.story.steps.arguments import Argument, Sentence, Title, Words, named
from campaign.story.steps.naming import Who
from campaign.story.steps.reading import LONGEST
from campaign.story.steps.registry import Calls, call, step
from rules.money import USUAL_CURRENCY

BETWEEN_WARES = re.compile(r"[,;] (?![^()]*+\))")


class Amount(Argument):
    """Such as "5 sp" or "2d6 × 10 gp". A table with no coins is told so at the tap."""

    def read(self, words: str) -> Any:
        is_one = len(words) <= LONGEST_AMOUNT and (currency() or USUAL_CURRENCY).terms(words)
        return words if is_one else None

    def example(self) -> str:
        return example()


def _shops() -> list[tuple[Shop, str]]:
    return [(each, str(each)) for each in Shop.where()]


@step(
    pgettext_lazy("step", "pay"),
    _("Charge each"),
    icon="coins",
    group="fights",
    is_offered=currency,
    amount=Amount(AMOUNT),
    who=Who(),
    what=Words(WHAT_FOR, optional=True),
)
def pay(amount: str, who: list[Creature], what: str | None) -> Calls:
    yield call("adjust_money", way="pay", amount=amount, creatures=who, what=what)


@step(
    pgettext_lazy("step", "reward"),
    _("Split a reward"),
    icon="coins",
    group="fights",
    is_offered=currency,
    amount=Amount(AMOUNT),
)
def reward(amount: str) -> Calls:
    yield call("adjust_money", way="split", amount=amount)


@step(
    pgettext_lazy("step", "shop"),
    _("Open a shop"),
    icon="store",
    group="fights",
    tab="loot",
    is_offered=currency,
    name=Title(_("Name"), optional=True),
    wares=Sentence(_("Wares"), optional=True, longest=LONGEST),
)
def shop(name: str | None, wares: str | None) -> Calls:
    """A shop of that name opens as it is. With no wares, it sells all that has a price."""
    known = named(_shops, name or wares or "")
    if known and not known.is_open:
        yield call("edit_shop", shop=known, is_open=True)
    elif not known:
        lines = BETWEEN_WARES.sub("\n", wares or "")
        yield call("open_shop", name=name, wares=lines, everything=not wares)
