"""The JSON API. A bearer token names a seat, which gets what its screen gets and no more."""

import json
import re
from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from itertools import islice
from typing import Any

from django import forms
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from campaign.table import auth, journal
from campaign.table.actions import actions_of, as_data, perform
from campaign.table.forms import ListField
from campaign.table.frames import whole_number
from campaign.table.limits import acting
from campaign.table.models import Facts, Seat
from campaign.table.refusals import RefusalError
from campaign.table.state import storage
from campaign.table.view import View

MAX_VALUES = 100_000
# A whole string, whose commas do not count, or what comes before a value.
STRING_OR_VALUE = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[,\[{]', re.DOTALL)

FIELD_TYPES: list[tuple[Any, str]] = [
    (ListField, "list"),
    (forms.BooleanField, "boolean"),
    (forms.FloatField, "number"),
    (forms.IntegerField, "integer"),
    (forms.Field, "string"),
]


def endpoint(method: str) -> Callable[[Callable[..., Facts]], Callable[..., HttpResponse]]:
    def wrap(view: Callable[..., Facts]) -> Callable[..., HttpResponse]:
        @csrf_exempt
        @never_cache
        @wraps(view)
        def respond(request: HttpRequest, **kwargs: str) -> HttpResponse:
            try:
                with storage.at_table(_admit(request, method)) as seat:
                    return JsonResponse(view(request, seat, **kwargs))
            except RefusalError as refusal:
                refusal.headers |= {"Allow": method, "WWW-Authenticate": "Bearer"}
                return refusal.as_response()

        return respond

    return wrap


@endpoint("GET")
def table(request: HttpRequest, seat: Seat) -> Facts:
    return {"seq": journal.latest_seq(seat), **View(seat).as_json()}


@endpoint("GET")
def entries(request: HttpRequest, seat: Seat) -> Facts:
    after = whole_number(request.GET.get("after", "0"))
    if after is None:
        raise RefusalError(_("“after” must be a whole number, 0 or more."))
    page = journal.page_after(seat, after)
    return {"entries": [journal.as_json(entry, seat) for entry in page.entries], "more": page.more}


@endpoint("GET")
def actions(request: HttpRequest, seat: Seat) -> Facts:
    return {
        "actions": [
            {"name": each.name, "fields": [_described(field) for field in each.form(seat=seat)]}
            for each in actions_of(seat)
        ]
    }


@endpoint("POST")
def act(request: HttpRequest, seat: Seat, name: str) -> Facts:
    acting.admit(seat)
    key = request.headers.get("Idempotency-Key", "")
    return perform(seat, name, as_data(_json_object(request)), key=key)


@csrf_exempt
def not_found(request: HttpRequest, rest: str) -> HttpResponse:
    return JsonResponse({"error": _("The API has no such route.")}, status=HTTPStatus.NOT_FOUND)


def _admit(request: HttpRequest, method: str) -> Seat:
    seat = auth.bearer_seat(request.headers.get("Authorization", ""))
    if seat is None:
        cause = _("Send a seat’s valid token as “Authorization: Bearer TOKEN”.")
        raise RefusalError(cause, HTTPStatus.UNAUTHORIZED)
    if request.method != method:
        raise RefusalError(_("This route takes %s.") % method, HTTPStatus.METHOD_NOT_ALLOWED)
    return seat


def _json_object(request: HttpRequest) -> Facts:
    try:
        text = request.body.decode(json.detect_encoding(request.body)) or "{}"
        _refuse_too_many_values(text)
        body = json.loads(text)
        json.dumps(body, ensure_ascii=False).encode()  # Half a surrogate pair cannot be stored.
    except RequestDataTooBig as error:
        cause = _("The request is too large.")
        raise RefusalError(cause, HTTPStatus.REQUEST_ENTITY_TOO_LARGE) from error
    except (ValueError, RecursionError) as error:
        raise RefusalError(_("The body is not valid JSON in UTF-8.")) from error
    if not isinstance(body, dict):
        raise RefusalError(_("The body must be a JSON object."))
    return body


def _refuse_too_many_values(body: str) -> None:
    """Before parsing, which takes twenty times the size of "[],[],[]…" in memory."""
    if len(body) > MAX_VALUES and any(islice(STRING_OR_VALUE.finditer(body), 2 * MAX_VALUES, None)):
        cause = _("The body has more than %s values.")
        raise RefusalError(
            cause % number_format(MAX_VALUES, force_grouping=True),
            HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
        )


def _described(bound: forms.BoundField) -> Facts:
    field = bound.field
    described = {
        "name": bound.name,
        "label": str(bound.label),
        "type": next(name for kind, name in FIELD_TYPES if isinstance(field, kind)),
        "required": field.required,
    }
    choices: Any = getattr(field, "choices", None)
    if choices is not None:
        described["choices"] = [str(value) for value, _label in choices if value != ""]
    return described
