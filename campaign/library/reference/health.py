"""The pages on hit points and healing, and on wounds and the Resistance test."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.creatures.effects.terms import KIT_HEALS
from campaign.library.reference.figures import change, severity_name
from campaign.library.reference.growth import death_saves_rules
from campaign.library.reference.pages import Block, Heading, Links, Table
from campaign.library.reference.paragraphs import by_option, by_rule, by_ruling
from campaign.library.reference.readers import Reader
from campaign.library.reference.survival import counting
from campaign.table.wording import in_language
from rules.wounds import LIGHTEST_FIRST, wound_modifier


def health_page(reader: Reader) -> Iterator[Block]:
    cured = [each for each in reader.statuses if each.cured_by_kit]
    yield by_ruling(
        "Hit points never go below 0 or above the maximum. At 0, an enemy is out of the fight."
    )
    if reader.book.options.at_zero == "down":
        yield by_option(
            "At 0 HP a player character is down: alive, but unable to act until healed."
        )
    elif reader.book.options.at_zero == "saves":
        yield from death_saves_rules()
    else:
        yield by_option("At 0 HP a player character dies, if the GM confirms it.")
    if reader.book.options.damage_types and reader.book.options.damage_lines:
        yield death_option(reader)
    yield by_ruling(
        "Players see an enemy’s health only in words. It is badly hurt once it has lost "
        "half of its hit points."
    )

    yield Heading(_("Healing"))
    yield by_rule("A medical kit gives back %(dice)s hit points.", dice=KIT_HEALS)
    yield by_ruling(
        "A kit serves once, on yourself or on an ally. It gets someone at 0 HP back on their "
        "feet, but does nothing for the dead."
    )
    if cured:
        names = ", ".join(in_language(each.name) for each in cured)
        yield by_ruling("It also ends: %(statuses)s.", statuses=names)
    yield from _fate()
    yield Links(["growth", "gear", "night", "wounds", *(f"status-{each.key}" for each in cured)])


def death_option(reader: Reader) -> Block:
    if reader.book.options.or_dies == "dies":
        return by_option("A failed save against death kills.")
    return by_option(
        "A failed save against death leaves a player character or a boss at 0 HP, "
        "and kills anyone else."
    )


def _fate() -> Iterator[Block]:
    yield Heading(_("The GM’s last word"))
    yield by_ruling(
        "Three things never befall a player character without the GM, who confirms them, "
        "waives them or softens them as below. All else takes effect at once."
    )
    yield Table(
        (_("Threat"), _("Softened")),
        [
            (_("Death"), _("0 HP instead")),
            (_("Loss of control"), _("One turn only")),
            (_("Destroyed gear"), _("Only damaged: −1")),
        ],
    )


def wounds_page(reader: Reader) -> Iterator[Block]:
    yield by_rule(
        "From the lightest to the gravest: %(severities)s.",
        severities=", ".join(severity_name(each).lower() for each in LIGHTEST_FIRST),
    )
    yield by_ruling(
        "A point of any of them is a lost hit point that carries its name. Healing mends "
        "ordinary losses before them, and then works up from the lightest."
    )
    yield by_ruling(
        "The gravest that is still open gives the wound modifier. With half of your hit "
        "points gone, it is +1 or more."
    )
    yield Table(
        (_("Severity"), _("The wound modifier")),
        [
            (severity_name(each), change(wound_modifier({each: 1}, hp=9, maximum=10)))
            for each in LIGHTEST_FIRST
        ],
    )
    options = reader.book.options
    if options.disease or options.radiation:
        yield Heading(_("The Resistance test"))
        yield by_ruling(
            "It is a count of successes, with %(ability)s.", ability=reader.ability("con")
        )
    if not options.survival:  # Whose page would explain it.
        yield from counting(reader)
    yield Links(["health", "survival", "disease", "radiation"])
