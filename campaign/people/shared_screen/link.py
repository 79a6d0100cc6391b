"""The screen's link, which the GM makes, renews and switches off. No entry holds its code."""

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from campaign.people.seats.addresses import origin_for, qr_code
from campaign.table.actions import GM, action
from campaign.table.cards import Told, presents_sentence
from campaign.table.forms import ActionForm
from campaign.table.models import Facts, random_code
from campaign.table.panels import fragment, panel
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import stale
from campaign.table.state import writing
from campaign.table.view import View, section

CODE_LENGTH = 10  # 49 bits, and still bearable on a TV's remote.


def new_code() -> str:
    return random_code(CODE_LENGTH).lower()


def _set_code(play: Play, code: str | None, told: Told) -> None:
    writing.assign(play.campaign, screen_code=code)
    play.tell(told, GM_ALONE, quiet=True)


@action(ActionForm, by=GM, undoable=False)
def open_screen(play: Play) -> None:
    """A link that exists is kept: a second tap must not cut off the TV."""
    _set_code(play, play.campaign.screen_code or new_code(), SCREEN_OPENED())


@action(ActionForm, by=GM, undoable=False)
def renew_screen(play: Play) -> None:
    if not play.campaign.screen_code:
        raise stale(gettext("The shared screen is switched off."))
    _set_code(play, new_code(), SCREEN_RENEWED())


@action(ActionForm, by=GM, undoable=False)
def close_screen(play: Play) -> None:
    _set_code(play, None, SCREEN_CLOSED())


SCREEN_OPENED = presents_sentence("screen_opened", _("The shared screen is switched on"))
SCREEN_RENEWED = presents_sentence("screen_renewed", _("The shared screen’s link was renewed"))
SCREEN_CLOSED = presents_sentence("screen_closed", _("The shared screen was switched off"))


@section("screen_link")
def link_section(view: View) -> str | None:
    code = view.seat.campaign.screen_code
    return reverse("screen-link", args=[code]) if code and view.seat.is_gm else None


@fragment("screen", "people/shared_screen/dialog.html", by=GM)
@fragment("screen-link", "people/shared_screen/link.html", by=GM)
def link_card(view: View, request: HttpRequest) -> Facts:
    if not (path := link_section(view)):
        return {}
    # With the language, since a stream's browser speaks English whatever the table does.
    short, ending = origin_for(request) + path, f"/{get_language()}/"
    link = short + ending
    return {"short": short, "link": link, "path": path + ending, "qr": qr_code(link)}


panel("screen-card", "people/shared_screen/card.html", slot="table", order=20, by=GM)
panel("screen-menu", "people/shared_screen/menu.html", slot="menu", order=10, by=GM)
panel("screen-button", "people/shared_screen/button.html", slot="maps", order=90, by=GM)
