"""What each seat sees of the other seats, and the panels that show it."""

import segno
from django.http import HttpRequest
from django.utils.safestring import mark_safe
from django.utils.translation import gettext, gettext_lazy

from campaign.creatures.sheets.panels import face
from campaign.people.seats.addresses import players_origin
from campaign.people.seats.managing import open_claims, players
from campaign.people.seats.models import Claim
from campaign.people.seats.returning import former_seats
from campaign.table.actions import GM, PLAYERS, SEATED
from campaign.table.models import Facts, Role, Seat
from campaign.table.panels import fragment, gm_tab, panel
from campaign.table.view import View, section


@section("players")
def players_section(view: View) -> list[Facts]:
    if not view.seat.is_gm:
        return []
    listed = []
    for number, seat in enumerate(players(view.seat), start=1):
        held = [each["name"] for each in view["party"] if each.get("seat") == str(seat.pk)]
        label = seat.name or ", ".join(held) or _nameless(view, seat, number)
        listed.append({"id": str(seat.pk), "label": label, "characters": held})
    return listed


def _nameless(view: View, seat: Seat, number: int) -> str:
    """With no name and no character, a player is best known by the one they last had."""
    for each in view["party"]:
        if each["id"] == str(seat.playing):
            values = {"number": number, "who": each["name"]}
            return gettext("Player %(number)d (played %(who)s)") % values
    return gettext("Player %d") % number


@section("claims")
def claims_section(view: View) -> list[Facts]:
    claims = open_claims(view.seat)
    if view.seat.is_gm:
        asked = (_for_the_gm(view, claim) for claim in claims)
        return [each for each in asked if each["former_seats"] or not each["seated"]]
    return [
        {"id": str(claim.pk), "creature": face(claim.creature)}
        for claim in claims
        if claim.seat_id == view.seat.pk and not (claim.creature.hidden or claim.is_seated)
    ]


def _for_the_gm(view: View, claim: Claim) -> Facts:
    labels = {each["id"]: each["label"] for each in view["players"]}
    former = [str(seat.pk) for seat in former_seats(claim)]
    return {
        "id": str(claim.pk),
        "creature": face(claim.creature),
        "asker": labels.get(str(claim.seat_id), claim.seat.name),
        "is_new": claim.seat.role == Role.GUEST,
        "seated": claim.is_seated,
        "former_seats": [{"id": pk, "label": labels.get(pk, "")} for pk in former],
    }


@section("invitation")
def invitation_section(view: View) -> Facts | None:
    campaign = view.seat.campaign
    if not view.seat.is_gm:
        return None
    return {"path": campaign.invite_path, "code": campaign.join_code, "locked": campaign.locked}


@fragment("invitation", "people/seats/invitation_card.html", by=GM)
def invitation_card(view: View, request: HttpRequest) -> Facts:
    origin = players_origin(request.scheme or "http", request.get_host())
    link = origin + view["invitation"]["path"]
    code = segno.make_qr(link, error="m").svg_inline(omitsize=True, border=3, light="#fff")
    return {**view["invitation"], "origin": origin, "link": link, "qr": mark_safe(code)}


gm_tab("table", gettext_lazy("Players"), order=90)
panel("title", "people/seats/title.html", slot="title", order=0, by=SEATED, needs=["campaign"])
panel(
    "online",
    "people/seats/online.html",
    slot="header",
    order=10,
    by=GM,
    needs=["online", "invitation"],
)
panel(
    "claims",
    "people/seats/claims.html",
    slot="alerts",
    order=10,
    by=GM,
    needs=["claims", "online"],
)
panel(
    "players",
    "people/seats/players.html",
    slot="table",
    order=10,
    by=GM,
    needs=["players", "online", "party:outline", "campaign"],
)
panel(
    "choose",
    "people/seats/choose.html",
    slot="play",
    order=20,
    by=PLAYERS,
    needs=["party", "playing", "claims"],
)
panel(
    "my-seat",
    "people/seats/my_seat.html",
    slot="party",
    order=20,
    by=PLAYERS,
    needs=["party:outline", "playing:outline", "claims", "seat"],
)
