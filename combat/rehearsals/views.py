"""What the GM's page calls: a slice of a rehearsal, which answers with its card, and a sample."""

from collections.abc import Callable
from functools import partial, wraps

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign.story.playing.progress import SpotsField
from campaign.story.steps.reading import LONGEST
from campaign.table.actions import GM
from campaign.table.forms import ActionForm, KeysField, whole_number_field
from campaign.table.models import Facts, Seat
from campaign.table.pages import seated
from campaign.table.panels import panel, stylesheet
from campaign.table.refusals import RefusalError, refusal_of
from campaign.table.state.rows import current
from combat.rehearsals import fight_card, journey_card, running
from combat.rehearsals.fights import FIGHTS, FightRehearsal
from combat.rehearsals.foes import changes_asked
from combat.rehearsals.journeys import JourneyRehearsal
from combat.rehearsals.scenes import Scene
from rules.messages import RuleError

stylesheet("css/rehearsal.css", by=GM)
panel("fight-rehearsal", "combat/rehearsals/fight_slot.html", slot="fighters", order=15, by=GM)
panel("route-rehearsal", "combat/rehearsals/route_slot.html", slot="trials", order=7, by=GM)

Answer = Callable[[HttpRequest, Seat], HttpResponse]


class RehearsalForm(ActionForm):
    route = forms.BooleanField(label=_("The route"), required=False)
    foes = KeysField(label=_("Enemies"), required=False)
    counts = KeysField(label=_("Count"), required=False)
    step = forms.CharField(label=_("Step"), max_length=LONGEST, required=False)
    button = SpotsField(label=_("Button"), required=False)
    encounter = forms.UUIDField(label=_("Encounter"), required=False)
    kinds = KeysField(label=_("Enemies"), required=False)
    more = KeysField(label=_("Count"), required=False)
    gang_up = forms.BooleanField(required=False)
    # The defeats and the runs of the scene as it stands, beside which a variant is shown.
    was_lost = whole_number_field(_("Count"), 0, FIGHTS, initial=0)
    was_runs = whole_number_field(_("Count"), 0, FIGHTS, initial=0)
    ticket = forms.CharField(max_length=32, required=False)
    stop = forms.BooleanField(required=False)
    sample = whole_number_field(_("Count"), 0, FIGHTS - 1, initial=0)


def _scene_of(given: Facts) -> Scene:
    return Scene(
        foes=tuple(given["foes"]),
        counts=tuple(given["counts"]),
        step=given["step"],
        buttons=tuple(given["button"]),
        encounter=str(given["encounter"] or ""),
        more=changes_asked(given["kinds"], given["more"]),
        gang_up=given["gang_up"],
    )


def _in_turn(answer: Answer) -> Answer:
    @wraps(answer)
    def guarded(request: HttpRequest, seat: Seat) -> HttpResponse:
        try:
            with running.in_turn():
                return answer(request, seat)
        except RuleError as error:
            refusal = refusal_of(error)
        except RefusalError as error:
            refusal = error
        if request.method == "POST":
            return refusal.as_response()
        # A dialog takes any failure for a lost link.
        page = render_to_string("combat/rehearsals/sample.html", {"refusal": str(refusal)})
        return HttpResponse(page)

    return guarded


@require_POST
@seated
@_in_turn
def rehearse(request: HttpRequest, _seat: Seat) -> HttpResponse:
    given = RehearsalForm(request.POST).arguments()
    set_up = JourneyRehearsal if given["route"] else partial(FightRehearsal, scene=_scene_of(given))
    rehearsal, progress = running.advance(given["ticket"], set_up, stop=given["stop"])
    tally, is_running = progress.tally, not (progress.is_over or given["stop"])
    with rehearsal.play.state.as_current():
        if isinstance(rehearsal, FightRehearsal):
            was = given["was_lost"], given["was_runs"]
            name, values = "fight", fight_card.values(rehearsal, tally, was)
        else:
            assert isinstance(rehearsal, JourneyRehearsal)
            name, values = "journey", journey_card.values(rehearsal, tally)
    values |= {"runs": tally.runs, "wanted": rehearsal.wanted, "is_running": is_running}
    values |= {"can_go_on": not (is_running or progress.is_over)}
    html = render_to_string(f"combat/rehearsals/{name}.html", values)
    return JsonResponse({"html": html, "ticket": progress.ticket, "is_running": is_running})


@require_safe
@never_cache
@seated
@_in_turn
def sample(request: HttpRequest, _seat: Seat) -> HttpResponse:
    given = RehearsalForm(request.GET).arguments()
    rehearsal = FightRehearsal(current.state, _scene_of(given))
    with rehearsal.play.state.as_current():
        values = fight_card.sample_values(rehearsal, given["sample"])
    return HttpResponse(render_to_string("combat/rehearsals/sample.html", values))
