"""Bounds far above real play, which keep any formula cheap for a shared server."""

from fractions import Fraction

from rules.messages import DiceError, gettext_noop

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
        cause = gettext_noop("The number of dice must be from 0 to %(limit)s, not %(count)s.")
        raise DiceError(cause, limit=MAX_DICE, count=count)
    return count


def check_sides(sides: int) -> int:
    if not 1 <= sides <= MAX_SIDES:
        cause = gettext_noop("A die has from 1 to %(limit)s sides, not %(sides)s.")
        raise DiceError(cause, limit=MAX_SIDES, sides=sides)
    return sides


def check_size(value: int | Fraction) -> None:
    if not -MAX_NUMBER <= value <= MAX_NUMBER:
        cause = gettext_noop("Numbers and totals must stay between −%(limit)s and %(limit)s.")
        raise DiceError(cause, limit=MAX_NUMBER)
    if value.denominator > MAX_NUMBER**2:
        raise DiceError(gettext_noop("This formula needs too many decimal places."))


def check_depth(depth: int) -> None:
    if depth > MAX_NESTING:
        cause = gettext_noop("Brackets and divisions nest at most %(limit)s deep.")
        raise DiceError(cause, limit=MAX_NESTING)


def check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise too_long()


def too_long() -> DiceError:
    cause = gettext_noop(
        "This formula is too long: at most %(length)s characters, %(terms)s terms."
    )
    return DiceError(cause, length=MAX_LENGTH, terms=MAX_TERMS)


def too_heavy() -> DiceError:
    return DiceError(gettext_noop("These odds are too heavy to work out. You can still roll."))
