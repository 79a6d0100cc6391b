"""A refusal: nothing changed, and here is why, in the user's language."""

from http import HTTPStatus
from math import ceil
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.utils.translation import gettext

from rules.dice import FacesNeeded
from rules.messages import RuleError


class RefusalError(Exception):
    """`details` join the error in the JSON answer, such as the `field` at fault."""

    def __init__(self, cause: str, status: int = HTTPStatus.BAD_REQUEST, **details: Any) -> None:
        super().__init__(cause)
        self.status = status
        self.answer = {"error": cause, **details}
        self.headers: dict[str, str] = {}

    def as_response(self) -> HttpResponse:
        return self.mark(JsonResponse(self.answer))

    def mark(self, response: HttpResponse) -> HttpResponse:
        """Give this refusal's status and headers to a page that tells of it."""
        response.status_code = self.status
        for name, value in self.headers.items():
            response[name] = value
        return response


class TooSoonError(RefusalError):
    """The same request will do later."""

    def __init__(self, cause: str, seconds: float) -> None:
        super().__init__(cause, HTTPStatus.TOO_MANY_REQUESTS)
        self.headers["Retry-After"] = str(ceil(seconds))


def stale(cause: str, **details: Any) -> RefusalError:
    """The table has moved on since the screen that sent this was drawn."""
    return RefusalError(cause, HTTPStatus.CONFLICT, **details)


def already_done() -> RefusalError:
    return stale(gettext("This is already done."))


def cause_of(error: RuleError) -> str:
    """In the active language, which the rules do not know."""
    return gettext(error.template) % error.params


def refusal_of(error: RuleError, asking: str = "") -> RefusalError:
    cause = cause_of(error)
    if isinstance(error, FacesNeeded):
        return RefusalError(
            cause, needs={"count": error.count, "sides": error.sides}, asking=asking
        )
    return RefusalError(cause)
