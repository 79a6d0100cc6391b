"""A refusal: nothing changed, and here is why, in the user's language."""

from http import HTTPStatus
from typing import Any

from django.utils.translation import gettext

from rules.dice import FacesNeeded
from rules.messages import RuleError


class RefusalError(Exception):
    """`details` join the error in the JSON answer, such as the `field` at fault."""

    def __init__(self, cause: str, status: int = HTTPStatus.BAD_REQUEST, **details: Any) -> None:
        super().__init__(cause)
        self.status = status
        self.answer = {"error": cause, **details}


def stale(cause: str, **details: Any) -> RefusalError:
    """The table has moved on since the screen that sent this was drawn."""
    return RefusalError(cause, HTTPStatus.CONFLICT, **details)


def already_done() -> RefusalError:
    return stale(gettext("This is already done."))


def refusal_of(error: RuleError, asking: str = "") -> RefusalError:
    cause = gettext(error.template) % error.params
    if isinstance(error, FacesNeeded):
        return RefusalError(
            cause, needs={"count": error.count, "sides": error.sides}, asking=asking
        )
    return RefusalError(cause)
