"""The page on hit points, healing and the GM's last word."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.creatures.gear.using import KIT_HEALS
from campaign.library.reference.pages import Block, Heading, Page, Table, option, ruling, written
from campaign.library.reference.readers import Reader
from campaign.table.wording import in_language


def health_page(reader: Reader) -> Page:
    cured = [each for each in reader.statuses if each.cured_by_kit]
    return Page(
        "health",
        _("Hit points and healing"),
        [*_hit_points(reader), *_healing([in_language(each.name) for each in cured]), *_fate()],
        about=_("0 HP, medical kits, death"),
        related=("gear", "night", "wounds", *(f"status-{each.key}" for each in cured)),
    )


def death_option(reader: Reader) -> Block:
    return option(
        _("A failed save against death kills.")
        if reader.book.options.or_dies == "dies"
        else _(
            "A failed save against death leaves a player character or a boss at 0 HP, "
            "and kills anyone else."
        )
    )


def _hit_points(reader: Reader) -> Iterator[Block]:
    yield ruling(
        _("Hit points never go below 0 or above the maximum. At 0, an enemy is out of the fight.")
    )
    yield option(
        _("At 0 HP a player character is down: alive, but unable to act until healed.")
        if reader.book.options.at_zero == "down"
        else _("At 0 HP a player character dies, if the GM confirms it.")
    )
    if reader.book.options.damage_types:
        yield death_option(reader)
    yield ruling(
        _(
            "Players see an enemy’s health only in words. It is badly hurt once it has lost "
            "half of its hit points."
        )
    )


def _healing(cured: list[str]) -> Iterator[Block]:
    yield Heading(_("Healing"))
    yield written(_("A medical kit gives back %(dice)s hit points."), dice=KIT_HEALS)
    yield ruling(
        _(
            "A kit serves once, on yourself or on an ally. It gets someone at 0 HP back on their "
            "feet, but does nothing for the dead."
        )
    )
    if cured:
        yield ruling(_("It also ends: %(statuses)s."), statuses=", ".join(cured))


def _fate() -> Iterator[Block]:
    yield Heading(_("The GM’s last word"))
    yield ruling(
        _(
            "Three things never befall a player character without the GM, who confirms them, "
            "waives them or softens them as below. All else takes effect at once."
        )
    )
    yield Table(
        (_("Threat"), _("Softened")),
        [
            (_("Death"), _("0 HP instead")),
            (_("Loss of control"), _("One turn only")),
            (_("Destroyed gear"), _("Only damaged: −1")),
        ],
    )
