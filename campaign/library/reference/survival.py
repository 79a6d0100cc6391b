"""The page on survival and orientation, and how their successes are counted."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.library.reference.figures import between, change, changes
from campaign.library.reference.pages import Block, Heading, Links, Table, joined
from campaign.library.reference.paragraphs import aside, by_option, by_rule, by_ruling
from campaign.library.reference.readers import Reader
from campaign.table.time_words import time_words
from campaign.table.wording import in_language, phrase, signed
from campaign.world.journey.models import WEATHER_LABELS
from campaign.world.journey.trials import TESTED_BY
from rules.successes import BARE_POOL, SUCCESS_FROM, from_total, method_of
from rules.survival import (
    BAD_SEASON,
    FOOD,
    GEAR,
    MOST_SCRATCHES,
    ORIENTATION_BASE,
    ORIENTATION_WEATHER,
    SURVIVAL_WEATHER,
    TOUGH_FROM,
    Bearings,
    Hardship,
)

SHOWN_TOTALS = range(5, 21, 2)


def survival_page(reader: Reader) -> Iterator[Block]:
    yield from counting(reader)
    yield from _survival(reader)
    yield from _daily(reader)
    yield from _bearings(reader)

    yield Heading(_("Weather"))
    yield by_ruling("The GM sets one weather, which both tests read.")
    yield Table(
        (_("Weather"), _("Survival"), _("Orientation")),
        [
            (str(WEATHER_LABELS[key]), change(more), change(ORIENTATION_WEATHER[key]))
            for key, more in SURVIVAL_WEATHER.items()
        ],
    )
    yield Links(["travel", "supplies", "wounds", "checks"])


def _survival(reader: Reader) -> Iterator[Block]:
    yield Heading(_("Survival"))
    yield by_rule("The terrain sets the successes needed, and the situation changes them.")
    rows = []
    for terrain in reader.listed("terrains"):
        figure = str(terrain.survival)
        is_ruling = terrain.is_ruling or reader.is_own("terrains", terrain)
        shown = aside("ruling", figure) if is_ruling else figure
        rows.append((in_language(terrain.name), shown))
    yield Table((_("Terrain"), _("Successes needed")), rows)
    tough = phrase(
        _("%(ability)s modifier of %(least)s or more"),
        ability=reader.ability("con"),
        least=signed(TOUGH_FROM),
    )
    toughness = dict(Hardship(0, constitution=TOUGH_FROM).demand)["toughness"]
    weather = {str(WEATHER_LABELS[key]): more for key, more in SURVIVAL_WEATHER.items() if more}
    yield Table(
        (_("Situation"), _("Successes needed")),
        [
            (_("Full survival gear"), change(GEAR["full"])),
            (_("Partial survival gear"), change(GEAR["partial"])),
            (_("Rations at hand"), change(FOOD["rations"])),
            (_("No water or food"), change(FOOD["lacking"])),
            (_("Unsuitable protection or clothes"), between(1, 4)),
            (_("Long journey"), between(1, 4)),
            (_("Toxic terrain"), between(2, 4)),
            *changes(weather),
            (_("Bad season"), change(BAD_SEASON)),
            (joined((_("Toughness of 5"), aside("ruling", tough)), " "), change(toughness)),
            (_("Open wounds"), _("The wound modifier")),
        ],
    )
    yield by_ruling(
        "Gear, food and weather each give one row at most, and the GM picks within a range. "
        "Gear and rations are read from the kind of the items carried."
    )


def _daily(reader: Reader) -> Iterator[Block]:
    yield by_ruling(
        "Survival is tested once a day, with %(ability)s and any skill named Survival: at "
        "the first march, or at %(time)s on a day spent in the wild without one. Hunger adds "
        "no disadvantage to it.",
        ability=reader.ability("con"),
        time=time_words(TESTED_BY),
    )
    if reader.book.options.survivors == "each":
        yield by_option("Each character makes their own test.")
    else:
        yield by_option("The guide makes the test for all, and everyone takes the scratches.")
    yield by_ruling(
        "You take a scratch for every success that you lack, up to %(most)s.", most=MOST_SCRATCHES
    )
    yield by_ruling(
        "The test reads the terrain where the party truly is, so only the GM sees its number."
    )


def _bearings(reader: Reader) -> Iterator[Block]:
    aids = dict(Bearings(gps=True, map=True, familiar=True).demand)
    yield Heading(_("Orientation"))
    yield by_ruling("It starts from %(base)s successes needed.", base=ORIENTATION_BASE)
    yield by_rule("The weather and these aids change the number. A GPS replaces a compass.")
    situations = {
        _("GPS"): aids["gps"],
        _("Compass"): dict(Bearings(compass=True).demand)["compass"],
        _("Map"): aids["map"],
        _("Familiar terrain"): aids["familiar"],
        _("Clear sky"): ORIENTATION_WEATHER["clear"],
        _("Overcast"): ORIENTATION_WEATHER["overcast"],
        _("Bad weather"): ORIENTATION_WEATHER["poor"],
        _("Terrible weather"): ORIENTATION_WEATHER["terrible"],
    }
    yield Table((_("Situation"), _("Successes needed")), changes(situations))
    yield by_ruling(
        "The navigator’s test is rolled in secret at the day’s first march, with %(ability)s "
        "and any skill named Orientation. Aids are read from the kind of the items carried. "
        "A failure wastes half of that day’s distance, unknown to the players.",
        ability=reader.ability("int"),
    )


def counting(reader: Reader) -> Iterator[Block]:
    core = reader.book.core
    yield Heading(_("Counting successes"))
    yield by_rule("The test asks for a number of successes: the lower it is, the easier.")
    yield by_ruling("That number never drops below 1.")
    if method_of(core) == "pool":
        yield by_option(
            "Roll %(dice)s d6, plus the modifier and any bonus. Each step of advantage adds "
            "two dice and each of disadvantage removes two, down to a single die. Every "
            "%(face)s or more is a success.",
            dice=BARE_POOL,
            face=SUCCESS_FROM,
        )
        if core.low_is_best:
            yield by_ruling("This core has no other way to count them.")
    else:
        yield by_option("Roll a check, take 3 from its total and halve the rest, rounding down.")
        yield Table(
            (_("Total from"), *map(str, SHOWN_TOTALS)),
            [(_("Successes"), *(str(from_total(total)) for total in SHOWN_TOTALS))],
        )
    if reader.book.options.hazards:
        yield by_ruling("Light has no effect on these tests, which cover hours.")
