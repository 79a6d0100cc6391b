"""The pages and files of the time between games, and the links that lead to them."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.content.rulebook import rulebook
from campaign.creatures.sheets import access
from campaign.creatures.sheets.abilities import defence_label
from campaign.creatures.sheets.panels import sheet
from campaign.story.recap import journal_files, summary
from campaign.story.recap.journal_files import download
from campaign.story.recap.reading import any_player, zone_named
from campaign.table.actions import GM, PLAYERS
from campaign.table.hiding import as_read_by, without_hidden
from campaign.table.models import Facts, Seat
from campaign.table.pages import seated_page
from campaign.table.panels import fragment, panel
from campaign.table.view import View, campaign_section
from campaign.world.time.panels import clock_section

JOURNAL_WRITERS = {"md": journal_files.as_markdown, "csv": journal_files.as_csv}


def _recap(request: HttpRequest, seat: Seat) -> summary.Recap:
    zone = zone_named(request.GET.get("zone", ""))
    return summary.recap_of(seat, request.GET.get("evening", ""), zone)


@require_safe
@never_cache
@seated_page
def recap_page(request: HttpRequest, seat: Seat) -> HttpResponse:
    told = _recap(request, seat)
    context = {"recap": told, "zone": request.GET.get("zone", ""), "gm": seat.is_gm}
    context["markdown"] = summary.as_markdown(told)
    return render(request, "story/recap/recap.html", context)


@require_safe
@never_cache
@seated_page
def recap_file(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    told = _recap(request, seat)
    part = told.chapters[0].label if len(told.chapters) == 1 else ""
    name = f"{told.campaign} {_('Recap')} {part}"
    return download(request, iter([summary.as_markdown(told)]), name, "md")


@require_safe
@never_cache
@seated_page
def journal_file(request: HttpRequest, seat: Seat, *, extension: str) -> HttpResponseBase:
    zone = zone_named(request.GET.get("zone", ""))
    reader = any_player(seat) if request.GET.get("version") == "players" else seat
    # The name warns a GM who is about to pass the file on.
    whose = _("with secrets") if reader.is_gm else ""
    campaign = as_read_by(reader, seat.campaign.name)
    name = f"{campaign} {_('Journal')} {whose} {timezone.localdate(timezone=zone)}"
    return download(request, JOURNAL_WRITERS[extension](reader, zone), name, extension)


@require_safe
@never_cache
@seated_page
def sheets_page(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The seat's characters, or the one that is asked for, as any player would see them."""
    view, wanted = View(any_player(seat)), request.GET.get("creature", "")
    characters = access.own_characters(seat).where(hidden=False)
    chosen = [each for each in characters if str(each.pk) == wanted]
    context = {
        "choices": [(str(each.pk), without_hidden(each.name)) for each in characters],
        "chosen": wanted if chosen else "",
        "sheets": [without_hidden(sheet(view, each)) for each in chosen or characters],
        "campaign": campaign_section(view),
        "clock": clock_section(view),
        "rules": {"defence": defence_label(rulebook().core.key)},
        "gm": seat.is_gm,
    }
    return render(request, "story/recap/sheets.html", context)


@fragment("records", "story/recap/links.html", by=PLAYERS)
def links(view: View, request: HttpRequest) -> Facts:
    return {}


panel("records", "story/recap/card.html", slot="table", order=20, by=GM)
panel("my-records", "story/recap/button.html", slot="journal", order=20, by=PLAYERS)
panel("print", "story/recap/print.html", slot="sheet", order=90, by=PLAYERS)
