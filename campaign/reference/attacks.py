"""The page on attacks, as the table's core rolls them."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.reference.pages import Block, Heading, Page, Paragraph, option, ruling, written
from campaign.reference.readers import Reader
from campaign.table.cards import phrase
from rules.attacks import DEFAULT_DAMAGE, UNARMED_DAMAGE
from rules.cores.d20 import BARE_GOAL
from rules.cores.two_d10 import PARRY


def attack_page(reader: Reader) -> Page:
    on_core = {"2d10": _on_2d10, "2d6": _on_2d6, "d20": _on_d20}[reader.book.core.key]
    return Page(
        "attack",
        _("Attacks"),
        [*on_core(reader), *_on_every_core(reader), *_on_a_map()],
        about=_("Hits, damage, criticals, traps"),
        related=("checks", "damage-types", "gear", "health"),
    )


def _by_reach(reader: Reader) -> dict[str, str]:
    return {"melee": reader.ability("str"), "ranged": reader.ability("agi")}


def _on_2d10(reader: Reader) -> Iterator[Block]:
    options = reader.book.options
    formula = _("Total = 2d10 + ability + bonus − the target’s RES − malus")
    yield Paragraph(formula, look="formula")
    yield written(
        _(
            "Use %(melee)s in melee and %(ranged)s at range. The target loses one hit point for "
            "each point of the total above %(parry)s."
        ),
        parry=PARRY,
        **_by_reach(reader),
    )
    yield ruling(
        _("A total of exactly %(parry)s is no hit: the blow is parried, and nobody is hurt."),
        parry=PARRY,
    )
    yield Heading(_("Riposte"))
    yield written(
        _(
            "Under %(parry)s the target strikes back, and the damage goes to the attacker, "
            "whose own RES applies."
        ),
        parry=PARRY,
    )
    yield ruling(
        _(
            "The attacker loses %(parry)s − total − their RES, if that leaves anything. A riposte "
            "is never doubled and never answered, and a target that cannot act makes none."
        ),
        parry=PARRY,
    )
    yield option(
        _("Ranged attacks draw a riposte too.")
        if options.ranged_riposte
        else _("Only melee attacks draw a riposte.")
    )
    yield Heading(_("Critical"))
    yield written(_("A critical doubles the damage, once RES and all the rest are counted."))
    yield option(
        {
            "double": _("A hit is a critical when the two dice kept show the same face."),
            "double_ten": _("A hit is a critical when the two dice kept both show 10."),
            "nineteen": _("A hit is a critical when the two dice kept add up to 19 or 20."),
            "gm": _("The dice never make a critical by themselves."),
        }[options.critical]
        + " "
        + _("The GM may always grant or refuse one.")
    )


def _on_2d6(reader: Reader) -> Iterator[Block]:
    yield ruling(
        _("Make a check: %(melee)s in melee, %(ranged)s at range. On a failure, nobody is hurt."),
        **_by_reach(reader),
    )
    yield Heading(_("Damage"))
    yield ruling(
        _(
            "On a full or critical success, roll the weapon’s damage. On a partial success, "
            "halve it, rounding up. The target loses what is left after its protection."
        )
    )


def _on_d20(reader: Reader) -> Iterator[Block]:
    formula = _("d20 + modifier + bonus ≥ %(goal)s + dodge + protection")
    yield Paragraph(phrase(formula, goal=BARE_GOAL), "ruling", "formula")
    yield ruling(
        _(
            "Use %(melee)s in melee and %(ranged)s at range. The target’s dodge is its "
            "%(ranged)s modifier. A natural 1 always misses."
        ),
        **_by_reach(reader),
    )
    yield Heading(_("Damage"))
    yield ruling(_("Roll the weapon’s damage and add the same modifier. It never goes below 0."))
    yield ruling(
        _(
            "A natural 20 always hits and is a critical: roll the damage dice twice. "
            "The GM may grant or refuse a critical on any hit."
        )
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
