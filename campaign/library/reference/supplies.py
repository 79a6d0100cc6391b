"""The page on hunger, thirst and meals."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.library.reference.figures import span
from campaign.library.reference.pages import Block, Heading, Page, Paragraph, Table
from campaign.library.reference.paragraphs import aside, by_rule, by_ruling
from campaign.library.reference.readers import Reader
from campaign.library.reference.travel import credit
from campaign.table.wording import bold, phrase
from campaign.world.camp.pitching import FED_FOR
from rules.durations import HOUR
from rules.privation import days_per_stage


def supplies_page(reader: Reader) -> Page:
    return Page(
        "supplies",
        _("Hunger and thirst"),
        [*_privation(reader), *_meals(reader), credit()],
        about=_("Days without, meals"),
        related=("clock", "survival", "night"),
    )


def _privation(reader: Reader) -> Iterator[Block]:
    options, steps, columns = reader.book.options, (1, 2, 3), {}
    if options.hunger:
        sentence = _(
            "Hunger worsens every N days, where N is 1 + the %(ability)s modifier %(floor)s."
        )
        yield Paragraph(
            phrase(
                sentence,
                ability=bold(reader.ability("con")),
                floor=aside("ruling", _("at least %d") % 1),
            )
        )
        columns[_("Without food")] = [_("%d × N days") % step for step in steps]
    if options.thirst:
        yield by_rule("Thirst worsens at the same rate for everyone.")
        days = days_per_stage("thirst", 0)
        columns[_("Without water")] = [span(step * days, "day") for step in steps]
    effects = (_("Disadvantage"), _("Unable to act"), _("Death"))
    yield Table((_("Effect"), *columns), list(zip(effects, *columns.values(), strict=True)))
    yield by_ruling(
        "Only whole days count. Eating restarts the count for food, and drinking the one for "
        "water. The GM gets a day’s notice of each stage."
    )
    if options.hunger and options.thirst:
        yield by_ruling("Hunger and thirst together give a single disadvantage.")


def _meals(reader: Reader) -> Iterator[Block]:
    yield Heading(_("Meals"))
    yield by_ruling(
        "One item of food and one of water last one character a day. They come from that "
        "character’s own stock, then from the party’s bag. Someone unable to act can still "
        "be fed."
    )
    yield Paragraph(
        _("A meal is taken by itself each time a whole day has passed, while stocks last.")
        if reader.book.options.meals == "automatic"
        else _("Nobody eats or drinks until a meal is served."),
        "option",
    )
    if reader.book.options.night:
        yield by_ruling(
            "The camp’s meal goes to whoever has had none for %(time)s.",
            time=span(FED_FOR // HOUR, "hour"),
        )
