"""The page on which a hero is made, from the invitation or from the table, and a hero's file."""

import secrets
from http import HTTPStatus
from uuid import UUID

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from campaign.content import shelf
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.portraits import PortraitForm, served_portrait
from campaign.people.heroes import steps
from campaign.people.heroes.files import file_of
from campaign.people.heroes.models import HeroOffer
from campaign.table import auth
from campaign.table.actions import Data, Files, as_data, perform
from campaign.table.hiding import without_hidden
from campaign.table.limits import acting
from campaign.table.limits.storage import require_room
from campaign.table.models import Campaign, Facts, Role, Seat, digest_of
from campaign.table.pages import seated, seated_page
from campaign.table.refusals import RefusalError
from campaign.table.state import storage
from rules.hidden_text import split_hidden

PAGE_FIELDS = ("csrfmiddlewaretoken", "ticket", "player", "picture")  # No action takes these.


def _page(request: HttpRequest, shown: Facts) -> HttpResponse:
    """With `start`, only the two steps that follow from that choice. An empty one is paper."""
    if (key := request.GET.get("start")) is None:
        shown = shown | steps.first_step() | {"ticket": secrets.token_urlsafe(24)}
        return render(request, "people/heroes/page.html", without_hidden(shown))
    if not key:
        paper = steps.paper_steps(for_gm=shown.get("gm", False))
        return render(request, "people/heroes/paper.html", without_hidden(paper))
    if (start := shelf.entry_of("heroes", key)) is None:
        return RefusalError(_("This starting character is no longer offered.")).as_response()
    return render(
        request, "people/heroes/adjust.html", without_hidden(steps.adjusting_steps(start))
    )


@require_safe
@never_cache
def for_a_newcomer(request: HttpRequest, token: str) -> HttpResponse:
    """It sends its form to the invitation, which also says why it is closed."""
    campaign = Campaign.objects.filter(invite_token=token, deleted_at=None, locked=False).first()
    if campaign is None:
        return redirect("invitation", token)
    seat = auth.browser_seat(request.COOKIES, campaign.pk)
    if seat and seat.role == Role.PLAYER:
        return redirect("invitation", token)
    with storage.reading(campaign.pk):
        shown = {"campaign_name": campaign.name, "is_newcomer": True, "action": "./"}
        return _page(request, shown | {"player": seat.name if seat else ""})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@seated_page
def for_a_seat(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        return _page(
            request, {"campaign_name": seat.campaign.name, "gm": seat.is_gm, "action": "hero"}
        )
    try:
        if request.resolver_match and request.resolver_match.kwargs["door"] == "watch":
            cause = _("You are only looking at this screen. Act from your own.")
            raise RefusalError(cause, HTTPStatus.FORBIDDEN)
        acting.admit(seat)
        submit(request, seat)
    except RefusalError as refusal:
        return refusal.as_response()
    return redirect("./")


def submit(request: HttpRequest, seat: Seat) -> None:
    """Makes the hero of the page's form, or offers its file. Its ticket makes a repeat harmless."""
    ticket, picture = request.POST.get("ticket", ""), request.POST.get("picture", "")
    key = ticket and digest_of(ticket)  # A newcomer's ticket opens their seat, and keys are stored.
    if "file" in request.FILES:
        perform(seat, "offer_hero", Data(), Files({"file": [request.FILES["file"]]}), key)
        return
    if picture:
        _check_photo(seat, picture)
    fields = Data({name: each for name, each in request.POST.lists() if name not in PAGE_FIELDS})
    perform(seat, "add_character" if seat.is_gm else "make_character", fields, key=key)
    if picture:  # An action of its own, since one that has a picture cannot be played again.
        held = Creature.objects.filter(
            campaign=seat.campaign_id, holder=None if seat.is_gm else seat.pk
        )
        fields = as_data({"creature": held.latest("serial"), "picture": picture})
        seated_now = Seat.objects.get(pk=seat.pk)  # A newcomer has become a player.
        perform(seated_now, "set_portrait", fields, key=key and f"{key} photo")


def _check_photo(seat: Seat, picture: str) -> None:
    """Before the hero is made, so that a refusal leaves nothing half done."""
    form = PortraitForm(as_data({"picture": picture}))
    form.prepare()
    if isinstance(form.decoded, ValidationError):
        raise RefusalError(form.decoded.messages[0], field="picture")
    require_room(seat.campaign_id, len(form.decoded))


@require_safe
@never_cache
@seated_page
def download(request: HttpRequest, seat: Seat, *, creature_id: UUID) -> HttpResponse:
    creature = next((it for it in access.own_characters(seat) if it.pk == creature_id), None)
    if creature is None:
        raise Http404
    try:
        data = file_of(creature)
    except RefusalError as refusal:
        return refusal.mark(HttpResponse(str(refusal), content_type="text/plain; charset=utf-8"))
    name = f"{shelf.key_for(split_hidden(creature.name).shown)}.hero.json"
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return HttpResponse(data, content_type="application/json", headers=headers)


@require_safe
@seated
def offered_portrait(request: HttpRequest, seat: Seat, *, offer_id: UUID) -> HttpResponse:
    offer = HeroOffer.find(offer_id)
    if not (seat.is_gm and offer and offer.portrait):
        raise Http404
    return served_portrait(seat.campaign_id, UUID(offer.portrait))
