"""Bounds far above real play, which keep any formula cheap for a shared server."""

from fractions import Fraction

from rules.dice.errors import DiceError
from rules.messages import gettext_noop

MAX_LENGTH = 500
MAX_TERMS = 100
MAX_NESTING = 20
MAX_DICE = 1_000  # asked for by one term
MAX_THROWS = 5_000  # in one roll, with its rerolls and explosions
MAX_SIDES = 1_000_000
MAX_NUMBER = 1_000_000_000  # typed, or met on the way to the total
MAX_EXPONENT = 30


def check_count(count: int) -> int:
    if not 0 <= count <= MAX_DICE:
        raise DiceError(
            gettext_noop("The number of dice must be from 0 to %(limit)s, not %(count)s."),
            limit=MAX_DICE,
            count=count,
        )
    return count


def check_sides(sides: int) -> int:
    if not 1 <= sides <= MAX_SIDES:
        raise DiceError(
            gettext_noop("A die has from 1 to %(limit)s sides, not %(sides)s."),
            limit=MAX_SIDES,
            sides=sides,
        )
    return sides


def check_size(value: int | Fraction) -> None:
    if not -MAX_NUMBER <= value <= MAX_NUMBER:
        raise too_large()
    if value.denominator > MAX_NUMBER**2:
        raise DiceError(gettext_noop("This formula needs too many decimal places."))


def too_large() -> DiceError:
    return DiceError(
        gettext_noop("Numbers and totals must stay between −%(limit)s and %(limit)s."),
        limit=MAX_NUMBER,
    )


def too_long() -> DiceError:
    return DiceError(
        gettext_noop("This formula is too long: at most %(length)s characters, %(terms)s terms."),
        length=MAX_LENGTH,
        terms=MAX_TERMS,
    )


def too_deep() -> DiceError:
    return DiceError(
        gettext_noop("Brackets and divisions nest at most %(limit)s deep."), limit=MAX_NESTING
    )
