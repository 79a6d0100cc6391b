"""The invitation. No GET here changes anything, since link previews fetch it."""

import secrets
from http import HTTPStatus
from uuid import UUID

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from campaign.creatures.sheets.access import on_sides
from campaign.creatures.sheets.models import Creature, Side
from campaign.creatures.sheets.panels import face
from campaign.creatures.sheets.portraits import portrait_among
from campaign.people.heroes import views as heroes
from campaign.people.heroes.models import HeroOffer
from campaign.people.seats.models import Claim
from campaign.people.seats.returning import may_be_asked_back
from campaign.table import auth
from campaign.table.actions import as_data, perform
from campaign.table.hiding import without_hidden
from campaign.table.limits import attempts
from campaign.table.models import Campaign, Facts, Role, Seat
from campaign.table.refusals import RefusalError, TooSoonError
from campaign.table.state import storage
from campaign.table.state.rows import Rows

MAX_SEATS = 60
CLOSED = "people/seats/closed.html"
LOCKED = gettext_lazy("The table is locked: nobody new can sit down.")
OUT_OF_DATE = gettext_lazy("This invitation is no longer valid")


class CodeForm(forms.Form):
    code = forms.CharField(
        label=gettext_lazy("Table code"),
        max_length=20,
        widget=forms.TextInput(
            {"autocapitalize": "characters", "autocomplete": "off", "spellcheck": "false"}
        ),
    )

    def clean_code(self) -> str:
        return "".join(filter(str.isalnum, self.cleaned_data["code"])).upper()


class ArrivalForm(forms.Form):
    ticket = forms.CharField(min_length=20, max_length=100)
    player = forms.CharField(label=gettext_lazy("Your name"), max_length=40, required=False)


@require_safe
def join_by_code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.GET or None)
    if form.is_valid():
        code = form.cleaned_data["code"]
        tables = Campaign.objects.filter(join_code=code, deleted_at=None)
        try:
            campaign = attempts.try_code(attempts.address_of(request), code, tables.first)
        except TooSoonError as refusal:
            way_in = gettext("The GM’s link and QR code still work.")
            form.add_error("code", f"{refusal} {way_in}")
            return refusal.mark(render(request, "people/accounts/front.html", {"form": form}))
        if campaign:
            return redirect(campaign.invite_path)
        form.add_error("code", gettext("No table has this code. Check it with your GM."))
    return render(request, "people/accounts/front.html", {"form": form})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    campaign = Campaign.objects.filter(invite_token=token, deleted_at=None).first()
    seat = auth.browser_seat(request.COOKIES, campaign.pk) if campaign else None
    claim = Claim.objects.filter(seat=seat).select_related("creature").first() if seat else None
    offer = HeroOffer.objects.filter(seat=seat, archived=False).first() if seat else None
    waiting = any(each and not each.declined for each in (claim, offer))
    if "HX-Request" in request.headers:
        # The waiting page asks whether the GM has answered.
        headers = {} if waiting else {"HX-Refresh": "true"}
        return HttpResponse(status=HTTPStatus.NO_CONTENT, headers=headers)
    if campaign is None:
        return _closed(request, HTTPStatus.NOT_FOUND)
    if seat and seat.role == Role.PLAYER:
        return redirect("play", campaign.pk)
    with storage.reading(campaign.pk):
        offered = [_card(each) for each in _offered(campaign)]
    if campaign.locked and not (offered or waiting):
        return _closed(request, HTTPStatus.FORBIDDEN, locked=True)
    error, status = "", HTTPStatus.OK
    if request.method == "POST":
        try:
            return _arrive(request, campaign, seat)
        except RefusalError as refusal:
            error = str(refusal)
            status = HTTPStatus.FORBIDDEN if campaign.locked else HTTPStatus.BAD_REQUEST
            if "creature" not in request.POST:  # The page that makes a hero stays, and shows it.
                return JsonResponse(refusal.answer, status=status)
    context = {
        "campaign_name": campaign.name,
        "characters": offered,
        "locked": campaign.locked,
        "claim": claim and {"name": claim.creature.name, "declined": claim.declined},
        "offer": offer and {"name": str(offer), "declined": offer.declined},
        "waiting": waiting,
        "ticket": secrets.token_urlsafe(24),
        "typed": request.POST,
        "error": error,
    }
    return render(request, "people/seats/invitation.html", without_hidden(context), status=status)


def _closed(request: HttpRequest, status: int, *, locked: bool = False) -> HttpResponse:
    if request.method == "POST" and "creature" not in request.POST:
        return JsonResponse({"error": str(LOCKED if locked else OUT_OF_DATE)}, status=status)
    return render(request, CLOSED, {"locked": locked}, status=status)


@require_safe
def invitation_portrait(request: HttpRequest, token: str, portrait_id: UUID) -> HttpResponse:
    campaign = get_object_or_404(Campaign, invite_token=token, deleted_at=None)
    with storage.reading(campaign.pk):
        return portrait_among(_offered(campaign), portrait_id)


def _card(creature: Creature) -> Facts:
    is_held = bool(creature.holder and not creature.holder.stand_in)
    return {**face(creature), "concept": creature.concept, "held": is_held}


def _offered(campaign: Campaign) -> Rows[Creature]:
    """A locked table takes no newcomer, but its own players may still ask for their seats."""
    heroes = on_sides(Side.HERO).where(hidden=False)
    return Rows(each for each in heroes if not campaign.locked or may_be_asked_back(each))


@transaction.atomic
def _arrive(request: HttpRequest, campaign: Campaign, seat: Seat | None) -> HttpResponse:
    form = ArrivalForm(request.POST)
    if not form.is_valid():
        raise RefusalError(str(next(iter(form.errors.values()))[0]))
    opened_with = campaign.invite_token
    campaign = Campaign.objects.select_for_update().get(pk=campaign.pk)
    if campaign.invite_token != opened_with:  # It was renewed while this waited for the lock.
        raise RefusalError(str(OUT_OF_DATE))
    creature = request.POST.get("creature")
    with storage.reading(campaign.pk):
        if campaign.locked and creature not in [str(each.pk) for each in _offered(campaign)]:
            raise RefusalError(str(LOCKED))
    ticket = form.cleaned_data["ticket"]
    response = redirect(campaign.invite_path)
    if seat is None:
        # The token follows from the page's ticket, so both halves of a double tap get one seat.
        token = salted_hmac("seat", f"{campaign.pk}{ticket}", algorithm="sha256").hexdigest()
        seat = auth.seat_of_token(token) or _new_seat(campaign, token)
        auth.keep_seat(response, campaign.pk, token)
    if seat.role == Role.GUEST:
        seat.name = form.cleaned_data["player"] or seat.name
        seat.save(update_fields=["name"])
        if creature:
            perform(seat, "take_character", as_data({"creature": creature}))
        else:
            heroes.submit(request, seat)
        seat.refresh_from_db()
    if seat.role == Role.PLAYER:
        response["Location"] = redirect("play", campaign.pk).url
    return response


def _new_seat(campaign: Campaign, token: str) -> Seat:
    if campaign.seats.filter(role__in=[Role.PLAYER, Role.GUEST]).count() >= MAX_SEATS:
        cause = gettext("This table is full (%d seats). The GM can remove players.") % MAX_SEATS
        raise RefusalError(cause)
    seat = Seat.objects.create(campaign=campaign, role=Role.GUEST)
    seat.issue_token(token)
    return seat
