"""The page on levels, training, resources and rests, and the part on death saves."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.creatures.growth.experience import grouped, table_has_levels
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import PARTY
from campaign.library.reference.pages import Block, Heading, Links, Table
from campaign.library.reference.paragraphs import by_option, by_ruling
from campaign.library.reference.readers import Reader
from campaign.table.wording import signed
from rules.growth import DECISIVE, PASS_FROM, levels_per_point, training_bonus


def is_in_use(reader: Reader) -> bool:
    has_resources = any(each.resources for each in access.on_sides(*PARTY))
    is_met = "growth" in reader.met or reader.book.options.rest == "full"
    return table_has_levels() or has_resources or is_met


def growth_page(reader: Reader) -> Iterator[Block]:
    book, constitution = reader.book, reader.ability("con")
    yield by_ruling(
        "The GM gives heroes experience, or a level outright. A companion gets neither. Shared "
        "experience is rounded down."
    )
    yield by_ruling(
        "A level brings hit points (the hit die + %(ability)s, at least 1, or a number that you "
        "give) and one more hit die. The rest is for your own rules to say.",
        ability=constitution,
    )
    yield by_ruling(
        "A trained skill or save adds %(bonus)s, and 1 more every %(levels)s levels after the "
        "first. Any other rolls its ability.",
        bonus=training_bonus(book.core, 1),
        levels=levels_per_point(book.core),
    )
    if book.levels:
        yield Table(
            (_("Level"), _("Experience"), _("Trained")),
            [
                (str(level), grouped(needed), signed(training_bonus(book.core, level)))
                for level, needed in enumerate((0, *book.levels), 1)
            ],
        )

    yield Heading(_("Resources and rests"))
    yield by_ruling(
        "A resource belongs to one creature, and a spell or a feature may spend it. It comes "
        "back in full on a short rest, on the night’s rest, at dawn, or never."
    )
    yield by_ruling(
        "A short rest takes an hour. Each player may then spend hit dice, one at a time: each "
        "heals its roll + %(ability)s. The choice stays open for an hour, or until a fight.",
        ability=constitution,
    )
    yield by_ruling(
        "The night’s rest also gives back what a short rest does. Under a roof it needs no camp, "
        "and lasts until dawn. Those outside the party get theirs at dawn."
    )
    if book.options.rest == "full":
        yield by_option("The night’s rest gives back all lost hit points.")
    yield by_ruling(
        "Temporary hit points are lost first. They do not add up: the greater number stays."
    )
    yield Links(["health", "checks", "spells", "night"])


def death_saves_rules() -> Iterator[Block]:
    yield by_option(
        "At 0 HP a player character rolls a death save on each of their turns: a d20, passed on "
        "%(goal)s or more. %(count)s passes steady them, and %(count)s failures propose their "
        "death to the GM.",
        goal=PASS_FROM,
        count=DECISIVE,
    )
    yield by_ruling(
        "A 1 is two failures, a 20 gives 1 hit point, and a blow taken is a failure, even once "
        "steady. Any healing clears the count. Outside a fight the saves follow one another, and "
        "the clock waits for them."
    )
    yield by_ruling("Any loss of hit points is a blow: a fall, or a status’s damage per turn, too.")
