"""A column of weights, as whole numbers."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from django.utils.translation import gettext as _

from campaign.content.files.errors import UnreadableError, quoted


def weight_of(cell: str) -> Fraction:
    """An empty cell weighs 1."""
    written = "".join(cell.split()).removesuffix("%").lstrip("x×") or "1"
    if re.fullmatch("[1-9][0-9]{0,2}[.,][0-9]{3}", written):
        cause = _("In “%s”, the sign may mark thousands or decimals. Write it another way.")
        raise UnreadableError(cause % cell)
    if not re.fullmatch("[0-9]{1,9}(?:[.,][0-9]{1,20})?", written):
        raise UnreadableError(_("“%s” is not a weight, such as 3 or 2.5.") % quoted(cell))
    weight = Fraction(written.replace(",", "."))
    return max(round(weight, 4), Fraction(1, 10_000)) if weight else weight


def in_whole_numbers(weights: Sequence[Fraction]) -> list[int]:
    """In the same proportions."""
    scale = lcm(*(weight.denominator for weight in weights))
    return [int(weight * scale) for weight in weights]
