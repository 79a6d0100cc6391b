"""The table's page and what it calls, at the same relative addresses behind every door."""

from collections import defaultdict
from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.contrib.auth.views import redirect_to_login
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    JsonResponse,
    QueryDict,
)
from django.shortcuts import render
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from campaign.table import auth, journal, presence
from campaign.table.actions import perform
from campaign.table.frames import Cursor, Opened, polled_frame, render_feed, whole_number
from campaign.table.limits import acting
from campaign.table.models import Seat
from campaign.table.page_files import stylesheets_of
from campaign.table.panels import GM_TABS, draw_fragment, first_tabs, panels_of
from campaign.table.refusals import RefusalError
from campaign.table.searching import MAX_SEARCH_LENGTH
from campaign.table.state import storage
from campaign.table.view import View

UNBUILT = SafeString("<template data-unbuilt></template>")


def seated(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Give a view the seat behind its door, or answer that there is none."""

    @wraps(view)
    def opened(
        request: HttpRequest,
        door: auth.Door,
        campaign_id: UUID | None = None,
        seat_id: UUID | None = None,
        code: str = "",
        **kwargs: Any,
    ) -> HttpResponse:
        seat = auth.seat_behind(request.COOKIES, door, campaign_id, seat_id, code)
        if seat is None:
            answer = {"error": _("You no longer have a seat at this table.")}
            return JsonResponse(answer, status=HTTPStatus.UNAUTHORIZED)
        with storage.at_table(seat) as held:
            return view(request, held, **kwargs)

    return opened


def seated_page(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Like `seated`, for an address that a person opens: without a seat, they get a page."""

    @wraps(view)
    def opened(
        request: HttpRequest,
        door: auth.Door,
        campaign_id: UUID,
        seat_id: UUID | None = None,
        **kwargs: Any,
    ) -> HttpResponseBase:
        seat = auth.seat_behind(request.COOKIES, door, campaign_id, seat_id)
        if seat is None:
            return _turned_away(request, door)
        with storage.at_table(seat) as held:
            return view(request, held, **kwargs)

    return opened


def _door(request: HttpRequest) -> str:
    """Through "watch" the seat is a player's, but the page is the GM's."""
    assert request.resolver_match is not None
    return str(request.resolver_match.kwargs["door"])


def _turned_away(request: HttpRequest, door: auth.Door) -> HttpResponse:
    if door != "play" and not request.user.is_authenticated:
        return redirect_to_login(request.path)
    return render(request, "table/no_seat.html", status=HTTPStatus.FORBIDDEN)


def filled_slots(seat: Seat, cursor: Cursor) -> dict[str, list[str]]:
    slots: dict[str, list[str]] = defaultdict(list)
    for panel in panels_of(seat):
        html = cursor.panels[panel].html if panel in cursor.panels else UNBUILT
        markup = '<div class="panel" id="panel-{}">{}</div>'
        slots[panel.slot].append(format_html(markup, panel.name, html))
    return slots


@require_safe
@never_cache
@ensure_csrf_cookie
@seated_page
def table(request: HttpRequest, seat: Seat) -> HttpResponse:
    door, campaign_id = _door(request), seat.campaign_id
    view = View(seat)
    cursor = Cursor.of(view, request.GET.getlist("tab") or first_tabs())
    slots = filled_slots(seat, cursor)
    context = {
        "campaign": view["campaign"],
        "seat": view["seat"],
        "cursor": cursor,
        "slots": dict(slots),
        "tabs": [(tab, slots[tab.name], [slots[each] for each in tab.columns]) for tab in GM_TABS],
        "first_tabs": first_tabs(),
        "stylesheets": stylesheets_of(seat.role),
        "feed": render_feed(seat, journal.feed(seat)),
        "watching": door == "watch",
    }
    response = render(request, "table/gm.html" if seat.is_gm else "table/player.html", context)
    if door == "play":
        auth.keep_seat(response, campaign_id, request.COOKIES[auth.cookie_name(campaign_id)])
    return response


@require_POST
@seated
def act(request: HttpRequest, seat: Seat, *, name: str) -> HttpResponse:
    try:
        if _door(request) == "watch":
            cause = _("You are only looking at this screen. Act from your own.")
            raise RefusalError(cause, HTTPStatus.FORBIDDEN)
        acting.admit(seat)
        key = request.headers.get("Idempotency-Key", "")
        return JsonResponse(perform(seat, name, request.POST, request.FILES, key))
    except RefusalError as refusal:
        return refusal.as_response()


@require_safe
@never_cache
@ensure_csrf_cookie
@seated
def poll(request: HttpRequest, seat: Seat) -> HttpResponse:
    if _door(request) != "watch":
        presence.arrive(seat, "polling")
    return answer_poll(request, seat)


def answer_poll(request: HttpRequest, seat: Seat) -> HttpResponse:
    opened = Opened.parse(request.META.get("QUERY_STRING", ""), request.build_absolute_uri("/"))
    frame = polled_frame(seat, request.GET.get("cursor", ""), opened)
    status = HTTPStatus.UNAUTHORIZED if "error" in frame else HTTPStatus.OK  # A 401 reloads a page.
    return JsonResponse(frame, status=status)


@require_safe
@never_cache
@seated
def history(request: HttpRequest, seat: Seat) -> HttpResponse:
    search = request.GET.get("search", "")[:MAX_SEARCH_LENGTH].replace("\0", "")
    edits = bool(request.GET.get("edits"))
    before = whole_number(request.GET.get("before", ""))
    query = QueryDict(mutable=True)
    query.update({"search": search, "edits": "on" if edits else ""})
    page = journal.feed(seat, before=before, search=search, edits=edits)
    return HttpResponse(render_feed(seat, page, query.urlencode()))


@require_safe
@never_cache
@seated
def part(request: HttpRequest, seat: Seat, *, name: str) -> HttpResponse:
    drawing = draw_fragment(View(seat), name, request)
    return HttpResponse(drawing.html, headers={"Fragment-Digest": drawing.digest})
