"""What each seat sees of the other seats, and the panels that show it."""

from typing import TypedDict

from django.http import HttpRequest
from django.utils.translation import gettext, gettext_lazy

from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import Face, face
from campaign.people.seats.addresses import origin_for, qr_code
from campaign.people.seats.managing import open_claims, players
from campaign.people.seats.models import Claim
from campaign.people.seats.returning import former_seats
from campaign.table.actions import GM, PLAYERS, SEATED
from campaign.table.models import Facts, Role, Seat
from campaign.table.panels import fragment, gm_tab, panel
from campaign.table.view import View, section


class SeatLabel(TypedDict):
    id: str
    label: str


class Player(SeatLabel):
    characters: list[str]


class OwnClaim(TypedDict):
    id: str
    creature: Face


class OpenClaim(OwnClaim):
    asker: str
    is_new: bool
    seated: bool
    former_seats: list[SeatLabel]


class Invitation(TypedDict):
    path: str
    code: str
    locked: bool


@section("players")
def players_section(view: View) -> list[Player]:
    listed: list[Player] = []
    for number, seat in enumerate(players(view.seat) if view.seat.is_gm else (), start=1):
        held = [each.name for each in Creature.where(holder=seat)]
        label = seat.name or ", ".join(held) or _nameless(seat, number)
        listed.append({"id": str(seat.pk), "label": label, "characters": held})
    return listed


def _nameless(seat: Seat, number: int) -> str:
    """With no name and no character, a player is best known by the one they last had."""
    if (last := Creature.find(seat.playing)) and last.in_party:
        return gettext("Player %(number)d (played %(who)s)") % {"number": number, "who": last.name}
    return gettext("Player %d") % number


@section("claims")
def claims_section(view: View) -> list[OwnClaim]:
    claims = open_claims(view.seat)
    if view.seat.is_gm:
        asked = (_for_the_gm(view, claim) for claim in claims)
        return [each for each in asked if each["former_seats"] or not each["seated"]]
    return [
        {"id": str(claim.pk), "creature": face(claim.creature)}
        for claim in claims
        if claim.seat_id == view.seat.pk and not (claim.creature.hidden or claim.is_seated)
    ]


def _for_the_gm(view: View, claim: Claim) -> OpenClaim:
    labels = {each["id"]: each["label"] for each in players_section(view)}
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
def invitation_section(view: View) -> Invitation | None:
    campaign = view.seat.campaign
    if not view.seat.is_gm:
        return None
    return {"path": campaign.invite_path, "code": campaign.join_code, "locked": campaign.locked}


@fragment("invitation", "people/seats/invitation_card.html", by=GM)
def invitation_card(view: View, request: HttpRequest) -> Facts:
    origin = origin_for(request)
    link = origin + view.seat.campaign.invite_path
    return {**(invitation_section(view) or {}), "origin": origin, "link": link, "qr": qr_code(link)}


gm_tab("table", gettext_lazy("Players"), order=90, icon="users", place="header")
panel("title", "people/seats/title.html", slot="title", order=0, by=SEATED)
panel("online", "people/seats/online.html", slot="online", order=10, by=GM)
panel("claims", "people/seats/claims.html", slot="alerts", order=10, by=GM)
panel("players", "people/seats/players.html", slot="table", order=10, by=GM)
panel("choose", "people/seats/choose.html", slot="play", order=20, by=PLAYERS)
panel("my-seat", "people/seats/my_seat.html", slot="seat", order=20, by=PLAYERS)
