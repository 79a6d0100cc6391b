"""The page on survival and orientation."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.library.reference.figures import between, change, changes
from campaign.library.reference.pages import (
    Block,
    Heading,
    Page,
    Table,
    aside,
    joined,
    option,
    ruling,
    written,
)
from campaign.library.reference.readers import Reader
from campaign.library.reference.successes import counting
from campaign.table.time_words import time_words
from campaign.table.wording import in_language, phrase, signed
from campaign.world.journey.models import WEATHER_LABELS
from campaign.world.journey.trials import TESTED_BY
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


def survival_page(reader: Reader) -> Page:
    return Page(
        "survival",
        _("Survival and orientation"),
        [*counting(reader), *_survival(reader), *_daily(reader), *_bearings(reader), *_weather()],
        about=_("Successes, terrain, weather"),
        related=("travel", "supplies", "wounds", "checks"),
    )


def _survival(reader: Reader) -> Iterator[Block]:
    yield Heading(_("Survival"))
    yield written(_("The terrain sets the successes needed, and the situation changes them."))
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
            *changes(
                {str(WEATHER_LABELS[key]): more for key, more in SURVIVAL_WEATHER.items() if more}
            ),
            (_("Bad season"), change(BAD_SEASON)),
            (
                joined((_("Toughness of 5"), aside("ruling", tough)), " "),
                change(dict(Hardship(0, constitution=TOUGH_FROM).demand)["toughness"]),
            ),
            (_("Open wounds"), _("The wound modifier")),
        ],
    )
    yield ruling(
        _(
            "Gear, food and weather each give one row at most, and the GM picks within a range. "
            "Gear and rations are read from the kind of the items carried."
        )
    )


def _daily(reader: Reader) -> Iterator[Block]:
    yield ruling(
        _(
            "Survival is tested once a day, with %(ability)s and any skill named Survival: at "
            "the first march, or at %(time)s on a day spent in the wild without one. Hunger adds "
            "no disadvantage to it."
        ),
        ability=reader.ability("con"),
        time=time_words(TESTED_BY),
    )
    yield option(
        _("Each character makes their own test.")
        if reader.book.options.survivors == "each"
        else _("The guide makes the test for all, and everyone takes the scratches.")
    )
    yield ruling(
        _("You take a scratch for every success that you lack, up to %(most)s."),
        most=MOST_SCRATCHES,
    )
    yield ruling(
        _("The test reads the terrain where the party truly is, so only the GM sees its number.")
    )


def _bearings(reader: Reader) -> Iterator[Block]:
    aids = dict(Bearings(gps=True, map=True, familiar=True).demand)
    yield Heading(_("Orientation"))
    yield ruling(_("It starts from %(base)s successes needed."), base=ORIENTATION_BASE)
    yield written(_("The weather and these aids change the number. A GPS replaces a compass."))
    yield Table(
        (_("Situation"), _("Successes needed")),
        changes(
            {
                _("GPS"): aids["gps"],
                _("Compass"): dict(Bearings(compass=True).demand)["compass"],
                _("Map"): aids["map"],
                _("Familiar terrain"): aids["familiar"],
                _("Clear sky"): ORIENTATION_WEATHER["clear"],
                _("Overcast"): ORIENTATION_WEATHER["overcast"],
                _("Bad weather"): ORIENTATION_WEATHER["poor"],
                _("Terrible weather"): ORIENTATION_WEATHER["terrible"],
            }
        ),
    )
    yield ruling(
        _(
            "The navigator’s test is rolled in secret at the day’s first march, with %(ability)s "
            "and any skill named Orientation. Aids are read from the kind of the items carried. "
            "A failure wastes half of that day’s distance, unknown to the players."
        ),
        ability=reader.ability("int"),
    )


def _weather() -> Iterator[Block]:
    yield Heading(_("Weather"))
    yield ruling(_("The GM sets one weather, which both tests read."))
    yield Table(
        (_("Weather"), _("Survival"), _("Orientation")),
        [
            (str(WEATHER_LABELS[key]), change(more), change(ORIENTATION_WEATHER[key]))
            for key, more in SURVIVAL_WEATHER.items()
        ],
    )
