"""What a hero from another campaign becomes in this one. Nothing is dropped without being named."""

import json
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.money.coins import currency
from campaign.people.heroes.models import HeroOffer
from campaign.people.heroes.paper import kit_items
from campaign.table.models import Facts
from campaign.table.searching import folded
from campaign.table.state.remembering import remembered
from campaign.table.wording import in_each_language
from rules.money import Currency
from rules.packs import HeroSpec, ItemSpec, Text
from rules.packs.coins import MOST_MONEY, Coin
from rules.packs.references import Path, references
from rules.table_text import versions

LARGEST_STACK = 99_999


@dataclass(frozen=True)
class Fitted:
    brought: HeroSpec  # As its file has it.
    hero: HeroSpec
    purse: Currency  # Of the campaign that it comes from.
    unknown: dict[str, list[Text]]  # By kind, the names of what this table lacks.


@remembered
def fitted(offer: HeroOffer) -> Fitted:
    written = json.loads(json.dumps(offer.hero))
    brought = HeroSpec.model_validate_json(json.dumps(written))
    unknown: dict[str, dict[str, Text]] = {}
    # From the last, so that a removal moves no place that is still to come.
    for path, kind, key in reversed(list(references(brought))):
        name = offer.names.get(kind, {}).get(key, key)
        here = _key_here(kind, key, name)
        _replace(written, path, key, here)
        if here is None:
            unknown[kind] = {key: name} | unknown.get(kind, {})
    purse = Currency(Coin.model_validate_json(json.dumps(each)) for each in offer.coins)
    money, foreign = _changed(brought.money, purse)
    hero = HeroSpec.model_validate_json(json.dumps(written | {"money": money}))
    names = {kind: list(each.values()) for kind, each in unknown.items()}
    if foreign:
        names["coins"] = [each.name for each in foreign]
    gear = (*map(_priced, hero.gear), *foreign)
    return Fitted(brought, hero.model_copy(update={"gear": gear}), purse, names)


def _priced(item: ItemSpec) -> ItemSpec:
    """A file has no prices. The kit's item of that name gives its own, so it stacks and sells."""
    alike = (it for it in kit_items().values() if it.kind == item.kind)
    usual = next((it for it in alike if _names(it.name) & _names(item.name)), item)
    return item.model_copy(update={"price": item.price or usual.price})


def _key_here(kind: str, key: str, name: Text) -> str | None:
    """The same key, or else the same name. A module that is off has neither."""
    known: dict[str, Any] = kit_items() if kind == "items" else getattr(rulebook(), kind)
    if key in known:
        return key
    return next((it for it, each in known.items() if _names(each.name) & _names(name)), None)


def _names(text: Text) -> set[str]:
    return set(map(folded, versions(text).values()))


def _replace(written: Facts, path: Path, key: str, other: str | None) -> None:
    """With no other key, it is removed."""
    holder: Any = written
    for step in path[:-1]:
        holder = holder[step]
    place: Any = path[-1]
    if isinstance(ranks := holder[place], dict):
        rank = ranks.pop(key)
        ranks.update({other: rank} if other else {})
    elif other:
        holder[place] = other
    else:
        del holder[place]


def _changed(amount: int, purse: Currency) -> tuple[int, list[ItemSpec]]:
    """Coin by coin. Those that have no value here are kept as items."""
    if not purse:  # The file does not say what its coins are.
        if currency() or not amount:
            return min(amount, MOST_MONEY), []
        purse = Currency([Coin(key="coins", name=in_each_language(_("Coins")), short="?")])
    money, foreign = 0, []
    for coin in (*purse.shown, *purse.coins):
        count, amount = divmod(amount, coin.value)
        spellings = (it for text in (coin.name, coin.short) for it in versions(text).values())
        value = count * next(filter(None, map(currency().value_of, spellings)), 0)
        if value and value.denominator == 1 and money + value <= MOST_MONEY:
            money += int(value)
        elif count:
            foreign.append(_as_an_item(coin, count))
    return money, foreign


def _as_an_item(coin: Coin, count: int) -> ItemSpec:
    """A count too large for a stack is written beside a single one."""
    if count <= LARGEST_STACK:
        return ItemSpec(name=coin.name, quantity=count)
    return ItemSpec(name=coin.name, text=f"× {count}")
