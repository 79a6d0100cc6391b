"""The screen's page. Its address is all that opens it: it reads no cookie, and sets none."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.table import auth
from campaign.table.frames import Cursor
from campaign.table.limits import attempts
from campaign.table.pages import answer_poll, filled_slots, seated
from campaign.table.refusals import TooSoonError
from campaign.table.state import storage
from campaign.table.view import View, campaign_section


def behind_a_code(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Limits guesses on every route, since each would tell a right code from a wrong one."""

    @wraps(view)
    def guarded(request: HttpRequest, code: str, language: str = "", **kwargs: Any) -> HttpResponse:
        if language:  # It is part of the address, so every relative request keeps it.
            translation.activate(language)
        try:
            auth.try_screen(attempts.address_of(request), code)
        except TooSoonError as refusal:
            return refusal.mark(_closed(request, wait=str(refusal)))
        return view(request, code=code, **kwargs)

    return guarded


@require_safe
@never_cache
@behind_a_code
def short_link(request: HttpRequest, code: str) -> HttpResponse:
    if auth.screen_behind(code) is None:
        return _closed(request)
    return redirect("screen", code=code.lower(), language=translation.get_language())


@require_safe
@never_cache
def page(request: HttpRequest, door: auth.Door, code: str) -> HttpResponse:
    seat = auth.screen_behind(code)
    if seat is None:
        return _closed(request)
    with storage.at_table(seat) as screen:
        view = View(screen)
        cursor = Cursor.of(view)
        slots = filled_slots(screen, cursor)
        context = {"campaign": campaign_section(view), "cursor": cursor, "slots": slots}
    return render(request, "people/shared_screen/page.html", context)


poll = require_safe(never_cache(seated(answer_poll)))


def _closed(request: HttpRequest, **context: str) -> HttpResponse:
    return render(request, "people/shared_screen/closed.html", context, status=HTTPStatus.NOT_FOUND)
