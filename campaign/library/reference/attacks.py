"""The page on attacks, as the table's core rolls them."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.library.reference.pages import Block, Heading, Page, from_core, ruling
from campaign.library.reference.readers import Reader
from rules.attacks import DEFAULT_DAMAGE, UNARMED_DAMAGE


def attack_page(reader: Reader) -> Page:
    by_reach = {"melee": reader.ability("str"), "ranged": reader.ability("agi")}
    on_core = (from_core(each, **by_reach) for each in reader.book.core.attack_rules())
    return Page(
        "attack",
        _("Attacks"),
        [*on_core, *_on_every_core(reader), *_on_a_map()],
        about=_("Hits, damage, criticals, traps"),
        related=("checks", "damage-types", "gear", "health"),
    )


def _on_every_core(reader: Reader) -> Iterator[Block]:
    core = reader.book.core
    if core.rolls_damage:
        yield ruling(
            _("A weapon deals %(weapon)s unless it has dice of its own. Bare hands deal %(bare)s."),
            weapon=DEFAULT_DAMAGE,
            bare=UNARMED_DAMAGE,
        )
    yield Heading(_("Several targets"))
    yield ruling(_("One throw serves for all of them, and is read against each in turn."))
    yield Heading(_("Traps"))
    trap = _("A trap attacks like a creature, with its power in place of an ability’s modifier.")
    yield ruling(trap + " " + _("It draws no riposte.") if core.ripostes else trap)


def _on_a_map() -> Iterator[Block]:
    yield Heading(_("Melee and range on a map"))
    yield ruling(
        _(
            "Melee reaches the next cell, unless a wall is between. The card picks a weapon to "
            "suit, and you may pick another: the weapon says whether an attack is melee or ranged."
        )
    )
