"""The ways into a seat: a GM's session, a player's cookie, a bearer token, a screen's link."""

from collections.abc import Mapping
from datetime import timedelta
from importlib import import_module
from typing import Literal
from uuid import UUID, uuid5

from django.conf import settings
from django.contrib.auth import get_user
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from campaign.table.limits import attempts
from campaign.table.models import Campaign, Role, Seat, digest_of

COOKIE_PREFIX = "seat-"
COOKIE_LIFETIME = timedelta(days=400)  # The most that browsers allow; each visit renews it.

# Plain SQL: each request runs it, and the ORM would take a fifth of a roll's time to write it.
SEAT_OF_KEY = """
    SELECT seat.* FROM campaign_seatkey AS seat_key
    JOIN campaign_seat AS seat ON seat.id = seat_key.seat_id
    JOIN campaign_campaign AS campaign ON campaign.id = seat.campaign_id
    WHERE seat_key.digest = %s AND seat.role <> %s AND campaign.deleted_at IS NULL
"""

Door = Literal["gm", "play", "watch", "screen"]


def open_seats() -> QuerySet[Seat]:
    """Deleting a campaign shuts all its seats."""
    return Seat.objects.select_related("campaign").filter(campaign__deleted_at=None)


def seat_behind(
    cookies: Mapping[str, str],
    door: Door,
    campaign_id: UUID | None = None,
    seat_id: UUID | None = None,
    code: str = "",
) -> Seat | None:
    """The seat whose screen this browser may see. Through "watch", a GM sees a player's."""
    if door == "screen" or campaign_id is None:
        return screen_behind(code)
    if door == "play":
        seat = browser_seat(cookies, campaign_id)
        return seat if seat and seat.role == Role.PLAYER else None
    seats = open_seats().filter(campaign_id=campaign_id)
    account_id = _signed_in_account(cookies)
    gm = seats.filter(role=Role.GM, account_id=account_id).first() if account_id else None
    if gm and seat_id:
        return seats.filter(role=Role.PLAYER, pk=seat_id).first()
    return gm


def screen_behind(code: str) -> Seat | None:
    """By its link alone: in the GM's own browser, it is still only the screen."""
    campaign = Campaign.objects.filter(screen_code=code.lower(), deleted_at=None).first()
    return screen_of(campaign) if campaign else None


def try_screen(address: str, code: str) -> Seat | None:
    """For a code that may be a guess: too many wrong ones raise `TooSoonError`."""
    return attempts.try_code(address, code.lower(), lambda: screen_behind(code))


def screen_of(campaign: Campaign) -> Seat:
    """Never stored, so nothing can list it, address it, give it a token or export it."""
    return Seat(id=uuid5(campaign.pk, Role.SCREEN), campaign=campaign, role=Role.SCREEN)


def browser_seat(cookies: Mapping[str, str], campaign_id: UUID) -> Seat | None:
    seat = seat_of_token(cookies.get(cookie_name(campaign_id), ""))
    return seat if seat and seat.campaign_id == campaign_id and not seat.is_gm else None


def bearer_seat(authorization: str) -> Seat | None:
    scheme, _, token = authorization.partition(" ")
    seat = seat_of_token(token.strip()) if scheme.lower() == "bearer" else None
    return seat if seat and seat.role != Role.GUEST else None


def seat_of_token(token: str) -> Seat | None:
    if not token:
        return None
    return next(iter(Seat.objects.raw(SEAT_OF_KEY, [digest_of(token), Role.GONE])), None)


def cookie_name(campaign_id: UUID) -> str:
    return f"{COOKIE_PREFIX}{campaign_id.hex}"


def keep_seat(response: HttpResponse, campaign_id: UUID, token: str) -> None:
    name = cookie_name(campaign_id)
    response.set_cookie(name, token, COOKIE_LIFETIME, httponly=True, samesite="Lax")


def _signed_in_account(cookies: Mapping[str, str]) -> int | None:
    # From the cookie and not from a request, so that a socket can check it again at any time.
    request = HttpRequest()
    store = import_module(settings.SESSION_ENGINE).SessionStore
    request.session = store(cookies.get(settings.SESSION_COOKIE_NAME))
    account_id: int | None = get_user(request).pk
    return account_id
