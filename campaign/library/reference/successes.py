"""How successes are counted at this table."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.library.reference.pages import Block, Heading, Table, option, ruling, written
from campaign.library.reference.readers import Reader
from rules.successes import BARE_POOL, SUCCESS_FROM, from_total, method_of

SHOWN_TOTALS = range(5, 21, 2)


def counting(reader: Reader) -> Iterator[Block]:
    core = reader.book.core
    yield Heading(_("Counting successes"))
    yield written(_("The test asks for a number of successes: the lower it is, the easier."))
    yield ruling(_("That number never drops below 1."))
    if method_of(core) == "pool":
        yield option(
            _(
                "Roll %(dice)s d6, plus the modifier and any bonus. Each step of advantage adds "
                "two dice and each of disadvantage removes two, down to a single die. Every "
                "%(face)s or more is a success."
            ),
            dice=BARE_POOL,
            face=SUCCESS_FROM,
        )
        if core.low_is_best:
            yield ruling(_("This core has no other way to count them."))
    else:
        yield option(
            _("Roll a check, take 3 from its total and halve the rest, rounding down."),
        )
        yield Table(
            (_("Total from"), *map(str, SHOWN_TOTALS)),
            [(_("Successes"), *(str(from_total(total)) for total in SHOWN_TOTALS))],
        )
    if reader.book.options.hazards:
        yield ruling(_("Light has no effect on these tests, which cover hours."))
