"""The pages on a journey: its paces and marches, its clock, and its hunger and thirst."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.library.reference.figures import length, span
from campaign.library.reference.pages import Block, Heading, Links, Paragraph, Table
from campaign.library.reference.paragraphs import aside, by_option, by_rule, by_ruling
from campaign.library.reference.readers import Reader
from campaign.table.clock import FIRST_MORNING
from campaign.table.time_words import time_words
from campaign.table.wording import bold, phrase, signed
from campaign.world.camp.pitching import FED_FOR
from campaign.world.journey.models import PACE_LABELS
from campaign.world.supplies.privation import BOTH, NEED_LABELS
from rules.durations import DAWN, DUSK, HOUR, ROUND
from rules.privation import days_per_stage
from rules.travel import PACES, PASSIVE_BASE


def travel_page(reader: Reader) -> Iterator[Block]:
    yield from _paces(reader)

    yield Heading(_("Hard going"))
    yield by_rule(
        "Deep snow, swamp, dense jungle or high peaks make difficult terrain, where the GM "
        "would do well to halve the distance. To climb, swim or crawl halves it in any case, "
        "and may call for rolls."
    )
    yield by_ruling("Both at once leave a quarter.")

    yield Heading(_("Summing up a trip"))
    yield by_rule("The GM may play each day of a trip, or sum it all up.")
    if reader.book.options.night:
        yield by_ruling("A summed-up trip rolls each night’s rest, but no night event.")
    yield credit()
    yield Links(["survival", "supplies", "clock", "night"])


def credit() -> Paragraph:
    return Paragraph(_("The travel and environment figures come from Rôle’n Play."), look="sum")


def _paces(reader: Reader) -> Iterator[Block]:
    yield Table(
        (_("Pace"), _("A minute"), _("An hour"), _("A day")),
        [
            (str(PACE_LABELS[key]), *map(length, (pace.minute, pace.hour, pace.day)))
            for key, pace in PACES.items()
        ],
    )
    yield by_rule(
        "A fast pace gives %(malus)s to passive Perception. A slow one allows Stealth.",
        malus=signed(PACES["fast"].perception),
    )
    yield by_ruling(
        "Passive Perception is %(base)s + the %(ability)s modifier + the skill.",
        base=PASSIVE_BASE,
        ability=reader.ability("wil"),
    )
    if reader.book.core.difficulty is None:
        yield by_ruling(
            "Stealth is a check. Passive Perception above %(base)s counts as a malus.",
            base=PASSIVE_BASE,
        )
    else:
        yield by_ruling(
            "Stealth is a check against the best passive Perception among those who watch."
        )
    yield by_ruling(
        "No column derives from another, so each serves at its own scale. A day’s march "
        "ends at the day’s figure, counted before any halving."
    )
    yield by_ruling("A march stops at dusk, unless the GM gives it a length.")


def clock_page(reader: Reader) -> Iterator[Block]:
    """The written rules have no clock, so all of it is a ruling."""
    yield by_ruling(
        "The story opens on day 1 at %(start)s. Dawn is at %(dawn)s, and dusk at %(dusk)s.",
        start=time_words(FIRST_MORNING),
        dawn=time_words(DAWN),
        dusk=time_words(DUSK),
    )
    yield by_ruling(
        "Time moves by rounds of %(seconds)s seconds: with each new round of a fight, a "
        "march, the night, or a skip by the GM.",
        seconds=ROUND,
    )
    yield by_ruling(
        "Outside a fight, a turn is one such round. What lasts until the day ends stops at dawn."
    )
    yield by_ruling("An absent character is paused: no turn, no test, and nothing wears on them.")
    options = reader.book.options
    stops = (
        (options.hunger, _("a warning or a new stage of hunger")),
        (options.thirst, _("a warning or a new stage of thirst")),
        (options.disease, _("the first symptoms of a disease")),
        (options.radiation, _("a new level of radiation")),
        (options.hazards, _("a held breath giving out")),
        (options.hazards, _("a light that leaves someone in the dark")),
        (True, _("someone at 0 HP")),
        (True, _("a proposed death")),
        (options.night, _("dawn in camp")),
    )
    yield Heading(_("Skipping ahead"))
    listed = ", ".join(stop for applies, stop in stops if applies)
    sentence = _("A skip stops at the first thing that needs a decision: %s.")
    yield Paragraph(sentence % listed, "ruling")
    yield by_ruling("A skip deals no damage per turn, and only ever proposes a death.")
    yield Links(["turns", "travel", "supplies", "night"])


def supplies_page(reader: Reader) -> Iterator[Block]:
    options, steps, columns = reader.book.options, (1, 2, 3), {}
    if options.hunger:
        sentence = _(
            "Hunger worsens every N days, where N is 1 + the %(ability)s modifier %(floor)s."
        )
        ability, floor = bold(reader.ability("con")), aside("ruling", _("at least %d") % 1)
        yield Paragraph(phrase(sentence, ability=ability, floor=floor))
        columns[_("Without food")] = [_("%d × N days") % step for step in steps]
    if options.thirst:
        yield by_rule("Thirst worsens at the same rate for everyone.")
        days = days_per_stage("thirst", 0)
        columns[_("Without water")] = [span(step * days, "day") for step in steps]
    effects = (_("Disadvantage"), _("Unable to act"), _("Death"))
    yield Table((_("Effect"), *columns), list(zip(effects, *columns.values(), strict=True)))
    yield by_ruling(
        "Only whole days count, and a ration restarts its own count. The GM gets a day’s notice "
        "of each stage."
    )
    if options.hunger and options.thirst:
        yield by_ruling("Hunger and thirst together give a single disadvantage.")

    yield Heading(_("Meals"))
    yield by_ruling(
        "A ration lasts one character a day. It comes from that character’s own stock, then "
        "from the party’s bag. Someone unable to act can still be fed."
    )
    if options.meals == "automatic":
        yield by_option(
            "A meal is taken by itself each time a whole day has passed, while stocks last."
        )
    else:
        yield by_option("Nobody eats or drinks until a meal is served.")
    if options.night:
        yield by_ruling(
            "The camp’s meal goes to whoever has had none for %(time)s.",
            time=span(FED_FOR // HOUR, "hour"),
        )
    yield credit()
    yield Links(["clock", "survival", "night"])


def supplies_title(reader: Reader) -> str:
    needs = [need for need in NEED_LABELS if getattr(reader.book.options, need)]
    return str(NEED_LABELS[needs[0]] if len(needs) == 1 else BOTH)
