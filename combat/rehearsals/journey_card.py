"""What the card of a journey's rehearsal says: a row per figure, and a column per pace."""

from django.utils.translation import gettext as _

from campaign.content.rulebook import rulebook
from campaign.table.clock import Clock
from campaign.table.models import Facts
from campaign.world.ailments.models import Infection, Risk
from campaign.world.camp.models import Camp
from campaign.world.camp.own_table import has_own_table
from campaign.world.journey.models import PACE_LABELS
from combat.rehearsals.figures import margin, quantile, range_words, share_words
from combat.rehearsals.journeys import LIGHT, MOST_DAYS, JourneyRehearsal, JourneyTally, PaceTally

ENOUGH = 19 / 20
WORRYING = 0.2
TO_COME = "…"  # At a pace that has yet to be walked.


def values(rehearsal: JourneyRehearsal, tally: JourneyTally) -> Facts:
    options, paces, supplies = rulebook().options, tally.paces.values(), rehearsal.supplies
    is_cut_off = any(each.mishaps["cut_off"] for each in paces)
    risks = (
        ("lost", _("Getting lost"), options.survival),
        ("hunger", _("Running out of food"), "hunger" in supplies),
        ("thirst", _("Running out of water"), "thirst" in supplies),
        (LIGHT, _("Running out of light"), LIGHT in supplies),
        ("night", _("A night event goes badly"), options.night),
        ("ill", _("Falling ill"), options.disease),
        ("fell", _("Someone drops to 0 HP"), True),
        ("died", _("Losing someone"), True),
        ("cut_off", _("Cut off after %d days") % MOST_DAYS, is_cut_off),
    )
    labels = {"hunger": _("Food"), "thirst": _("Water"), LIGHT: _("Light, in hours")}
    enough = {it: [_enough(each, it, rehearsal.held[it]) for each in paces] for it in supplies}
    return {
        "paces": [PACE_LABELS[pace] for pace in tally.paces],
        "days": [_days(each) for each in paces],
        "risks": [
            (label, [_risk(each.mishaps[key], each.runs) for each in paces])
            for key, label, applies in risks
            if applies
        ],
        "supplies": [(labels[it], rehearsal.held[it], enough[it]) for it in supplies],
        "margin": margin(max(1, min(each.runs for each in paces))),
        "has_nights": options.night,
        "has_own_nights": options.night and has_own_table(Camp.current()),
        "has_light": LIGHT in supplies,
        "is_dark": Clock.current().light == "dark",
        "has_no_germ": options.disease and not (Risk.in_play() or Infection.in_play()),
    }


def _days(pace: PaceTally) -> str:
    return range_words(pace.days) if pace.days else "—" if pace.runs else TO_COME


def _risk(count: int, runs: int) -> tuple[str, bool]:
    """The figure, and whether it is a worry."""
    return (share_words(count, runs), count >= WORRYING * runs) if runs else (TO_COME, False)


def _enough(pace: PaceTally, supply: str, held: int) -> tuple[int | str, bool]:
    if not pace.runs:
        return TO_COME, False
    enough = quantile(pace.needed[supply], ENOUGH)
    return enough, enough > held
