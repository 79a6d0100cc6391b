"""A form that is sent twice, as by a double click, does its work once.

This is for forms outside any table. Actions have their idempotency keys.
"""

import json
import threading
from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any
from weakref import WeakValueDictionary

from django.conf import settings
from django.contrib.auth import login
from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaign.people.accounts.models import Account
from campaign.table.models import digest_of

KEPT_SECONDS = 60

# Not the shared cache, since an answer may hold a token or a link.
_ANSWERS = LocMemCache(__name__, {"TIMEOUT": KEPT_SECONDS})
_UNDER_WAY: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
_LISTING = threading.Lock()


def once(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A repeat gets the first answer, which the browser has dropped along with its cookies."""

    @wraps(view)
    def answer(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if "csrfmiddlewaretoken" not in request.POST:
            return view(request, **kwargs)
        key = _key(request)
        with _LISTING:
            turn = _UNDER_WAY.setdefault(key, threading.Lock())
        with turn:
            if kept := _ANSWERS.get(key):
                return _again(request, *kept)
            session = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
            response = view(request, **kwargs)
            if response.status_code < HTTPStatus.BAD_REQUEST:
                signed_in = request.user.pk if request.session.session_key != session else None
                _ANSWERS.set(key, (response, signed_in))
            return response

    return answer


def form_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    return never_cache(require_http_methods(["GET", "HEAD", "POST"])(once(view)))


def _key(request: HttpRequest) -> str:
    """The CSRF token is masked afresh on each page, so it tells one showing from the next."""
    files = [
        (each.name, each.size) for name in request.FILES for each in request.FILES.getlist(name)
    ]
    session = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    return digest_of(json.dumps([request.path, session, sorted(request.POST.lists()), files]))


def _again(request: HttpRequest, response: HttpResponse, signed_in: int | None) -> HttpResponse:
    if signed_in is not None:
        login(request, Account.objects.get(pk=signed_in))
    return response
