"""A printed stat block in a campaign's terms, and what its GM is told about it."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING

from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from campaign.content.files.errors import listed, quoted
from rules.packs import Text
from rules.stat_blocks.printed import StatBlock, Term
from rules.table_links import keys_by_name
from rules.table_text import name_folded

if TYPE_CHECKING:
    from rules.stat_blocks.spec import Writer

FIGURES = {
    "name": gettext_lazy("Name"),
    "hp": gettext_lazy("HP"),
    "armour_class": gettext_lazy("Armour class"),
    "speed": gettext_lazy("Speed"),
    "str": pgettext_lazy("ability", "STR"),
    "agi": pgettext_lazy("ability", "DEX"),
    "con": pgettext_lazy("ability", "CON"),
    "int": pgettext_lazy("ability", "INT"),
    "wil": pgettext_lazy("ability", "WIS"),
    "cha": pgettext_lazy("ability", "CHA"),
}
SAME_STATUS = {"unconscious": "knocked_out"}


def writer_for(names: Callable[[str], Mapping[str, Text]]) -> "Writer":
    """A damage type or a condition goes by its usual key, or else by the name that is printed."""
    from rules.stat_blocks.spec import Writer

    by_name = cache(lambda kind: keys_by_name(names(kind)))

    def key_of(kind: str, term: Term) -> str | None:
        words = (term.key, term.word, SAME_STATUS.get(term.key, ""))
        found = (it if it in names(kind) else by_name(kind).get(name_folded(it)) for it in words)
        return next(filter(None, found), None)

    return Writer(key_of)


def figure_names(keys: Collection[str]) -> str:
    return ", ".join(str(FIGURES[key]) for key in keys)


def lacking_words(missing: Collection[str]) -> str:
    return gettext("Its stat block does not give: %s.") % figure_names(missing)


def remarks_on(block: StatBlock, missing: Collection[str]) -> Iterator[str]:
    """For a block that can be played, although it lacks the figures `missing`."""
    name = quoted(block.name)
    if missing:
        words = gettext("“%(name)s” does not give: %(figures)s. They stay as on a blank sheet.")
        yield words % {"name": name, "figures": figure_names(missing)}
    if block.at_odds:
        words = gettext(
            "“%(name)s”: a score and its modifier disagree. The score is kept: %(figures)s."
        )
        yield words % {"name": name, "figures": figure_names(block.at_odds)}
    if not block.is_cairn and (bare := [it.name for it in block.attacks if it.to_hit is None]):
        words = gettext(
            "“%(name)s” gives no bonus to hit, so its ability is used, for: %(attacks)s."
        )
        yield words % {"name": name, "attacks": listed(bare)}


def unplayed_words(block: StatBlock) -> str:
    return gettext("Kept as text, for you to apply: %s.") % listed(block.unplayed)


def unknown_words(words: list[str]) -> str:
    cause = gettext("Kept as text, since the library has no such damage type or status: %s.")
    return cause % listed(words)
