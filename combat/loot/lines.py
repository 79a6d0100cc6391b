"""From a typed line or a table's result to money, and the values of items."""

import re
import textwrap
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import get_language, gettext

from campaign.content.rulebook import rulebook
from campaign.creatures.gear.models import Item
from campaign.creatures.gear.stacks import MAX_QUANTITY
from campaign.creatures.gear.written import spec_values
from campaign.table.models import Facts
from campaign.table.play import Play
from campaign.table.refusals import RefusalError
from campaign.table.searching import folded
from combat.loot.coins import without_coins
from rules.table_text import versions
from rules.tables import Result, Wording

LONGEST_NAME = 60
LONGEST_TEXT = 300
# A rolled count may be followed by its formula: "7 (2d6)".
COUNT = r"(?P<count>-?[0-9]{1,10})(?: \([^()]{0,60}[0-9][dD][0-9%][^()]{0,60}\))?"
# "3 x Rope" or "Rope × 3". A bare number may be part of the name: "10 m of rope".
COUNT_FIRST = re.compile(rf"{COUNT} ?(?:[×*] ?|[xX] )(?P<name>.+)")
COUNT_LAST = re.compile(rf"(?P<name>.+?)(?: [xX]| ?[×*]) ?{COUNT}")
COUNT_BARE = re.compile(
    rf"{COUNT} (?!(?:[ck]?m|kg|g|ft|feet|lbs?|l|m[eè]t(?:re|er)s?) )(?P<name>.+)"
)
NAME_ENDS = re.compile(r"[.!?] | ?[:;] |, | [-–—(#]")


class Contents(NamedTuple):
    items: list[Facts]
    money: int = 0


class KnownItems:
    """The name of an item in the library or in play brings that item's figures."""

    def __init__(self) -> None:
        self.in_play = {folded(item.name): item for item in Item.where()}
        specs = rulebook().items.values()
        self.library = {folded(name): it for it in specs for name in versions(it.name).values()}

    def values(self, name: str, count: int | None) -> Facts:
        spelt = self.spelling(name, count or 1)
        if spec := self.library.get(spelt):
            values = spec_values(spec)
        elif item := self.in_play.get(spelt):
            values = item.copied("creature", "destroyed", "text", "quantity")
            values |= {"name": name} if spelt == folded(name) else {}
        else:
            values = {"name": name}
        return values | {"quantity": count or values.get("quantity") or 1}

    def spelling(self, name: str, count: int) -> str:
        """As it is known: for several, maybe in the singular. Empty for an unknown name."""
        name = folded(name)
        endings = ("[sx]", "es") if count > 1 else ()
        singulars = (re.sub(rf"(?<=\w\w){ending}\b", "", name) for ending in endings)
        known = (it for it in (name, *singulars) if it in self.library or it in self.in_play)
        return next(known, "")


def typed_contents(play: Play, text: str) -> Contents:
    known, items, money = KnownItems(), [], 0
    for typed in filter(None, (" ".join(it.split()).lstrip("-•· ") for it in text.splitlines())):
        coins, line = without_coins(play, typed)
        money += coins
        if not line:
            continue
        name, count = _counted(line, known)
        if len(name) > LONGEST_NAME or not (count is None or 0 < count <= MAX_QUANTITY):
            cause = gettext(
                "“%(line)s”: a name has at most %(most)d characters, and a count is 1 or more."
            )
            raise RefusalError(cause % {"line": line[:40], "most": LONGEST_NAME}, field="items")
        items.append(known.values(name, count))
    return Contents(items, money)


def drawn_contents(play: Play, results: Iterable[Result]) -> Contents:
    """In the language of whoever draws. Like results make one stack."""
    known, language = KnownItems(), (get_language() or "")[:2]
    stacks: dict[tuple[str, str], Facts] = {}
    money = 0
    for wording in (each for result in results for each in result.wording(language).listed):
        coins, rest = without_coins(play, " ".join(wording.text.split()))
        money += coins
        if item := _drawn_item(play, replace(wording, text=rest) if coins else wording, known):
            stack = stacks.setdefault((item["name"], item.get("text", "")), item | {"quantity": 0})
            stack["quantity"] = min(MAX_QUANTITY, stack["quantity"] + item["quantity"])
    return Contents(list(stacks.values()), money)


def _drawn_item(play: Play, wording: Wording, known: KnownItems) -> Facts | None:
    line = re.sub(r"(?<!\.)\.$", "", " ".join(wording.text.split()))
    name, count = _counted(line, known, is_rolled=wording.opens_with_roll)
    if wording.is_gap or not name or (count is not None and count < 1):
        return None
    if count and count > MAX_QUANTITY:
        name, count = line, None
    if len(name) <= LONGEST_NAME:
        return known.values(name[0].upper()[0] + name[1:], count)
    title, *rest = NAME_ENDS.split(name, maxsplit=1)
    values = known.values(_shortened(title or name, LONGEST_NAME), count)
    text = " ".join(wording.text.split())
    if len(text) > LONGEST_TEXT and rest and len(title) <= LONGEST_NAME:
        text = rest[0]
    if len(text) > LONGEST_TEXT:
        warning = gettext("The description of “%s” was cut short. The journal has it whole.")
        play.warnings.append(warning % values["name"])
    return values | {"text": _shortened(text, LONGEST_TEXT)}


def _counted(line: str, known: KnownItems, *, is_rolled: bool = False) -> tuple[str, int | None]:
    match = COUNT_FIRST.fullmatch(line) or COUNT_LAST.fullmatch(line)
    if not match and (bare := COUNT_BARE.fullmatch(line)):
        match = bare if is_rolled or known.spelling(bare["name"], int(bare["count"])) else None
    return (match["name"], int(match["count"])) if match else (line, None)


def _shortened(text: str, most: int) -> str:
    return text if len(text) <= most else textwrap.wrap(text, most - 1)[0] + "…"
