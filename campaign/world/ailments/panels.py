"""The GM's gauges. A player's sheet has only the symptoms of their own character."""

from collections.abc import Iterator

from django.utils.translation import gettext

from campaign.content.rulebook import rulebook
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import chip, chips_of, face, sheet_parts
from campaign.table.actions import GM, PLAYERS
from campaign.table.models import Facts
from campaign.table.panels import panel
from campaign.table.time_words import duration_words
from campaign.table.view import View, section
from campaign.table.wording import in_language
from campaign.world.ailments.contagion import risks
from campaign.world.ailments.models import CONTACT_LABELS, Exposure, Infection
from campaign.world.ailments.radiation import dose_of, dose_words, exposures
from rules.packs import Disease
from rules.radiation import tenths


def _infections(view: View, creature: Creature) -> list[tuple[Infection, Disease]]:
    diseases = rulebook().diseases
    own = Infection.where(creature=creature)
    return [(each, diseases[each.disease]) for each in own if each.disease in diseases]


def _dose(view: View, creature: Creature) -> Facts | None:
    book = rulebook()
    if not book.options.radiation:
        return None
    running = Exposure.where(creature=creature)
    dose = tenths(dose_of(book, creature, running))
    sources = [
        {
            "id": str(each.pk),
            "name": in_language(book.radiation_source(each.source).name),
            "since": duration_words(each.seconds),
        }
        for each in running
    ]
    return (
        {"tenths": dose, "dose": dose_words(dose), "sources": sources} if dose or running else None
    )


@section("ailments")
def ailments_section(view: View) -> Facts | None:
    if not view.seat.is_gm:
        return None
    book, creatures = rulebook(), access.visible(view.seat)
    by_id = {each.pk: each for each in creatures}
    return {
        "diseases": [(key, in_language(each.name)) for key, each in book.diseases.items()],
        "sources": [(key, in_language(each.name)) for key, each in book.radiation_sources.items()],
        "infections": [
            {
                "id": str(infection.pk),
                "who": creature.name,
                "name": in_language(germ.name),
                "stage": infection.get_stage_display(),
                "next": duration_words(infection.seconds),
                "hours": infection.hours_left,
                "damage": infection.damage,
            }
            for creature in creatures
            for infection, germ in _infections(view, creature)
        ],
        "risks": [
            {
                "id": str(risk.pk),
                "who": by_id[risk.creature_id].name,
                "name": in_language(book.diseases[risk.disease].name),
                "contact": str(CONTACT_LABELS[risk.contact]),
            }
            for risk in risks(view.seat)
            if risk.disease in book.diseases
        ],
        "exposures": [str(each.pk) for each in exposures(view.seat)],
        "doses": [face(each) | dose for each in creatures if (dose := _dose(view, each))],
    }


def _symptoms(view: View, creature: Creature) -> list[str]:
    sick = _infections(view, creature)
    return [in_language(germ.symptoms) for each, germ in sick if each.stage == Infection.Stage.SICK]


@chips_of.listen(30)
def _chips(view: View, creature: Creature) -> Iterator[Facts]:
    if view.seat.is_gm:
        for infection, germ in _infections(view, creature):
            yield chip(f"{in_language(germ.name)} · {infection.get_stage_display()}", "secret")
        if dose := _dose(view, creature):
            yield chip(f"{gettext('Dose')} · {dose['dose']}", "secret")
    elif creature.holder_id == view.seat.pk and _symptoms(view, creature):
        yield chip(gettext("Unwell"), "ember")


sheet_parts.listen(30)(lambda view, creature: {"symptoms": _symptoms(view, creature)})
NEEDS = ["ailments", "party:outline", "enemies:outline", "rules"]
panel("disease", "world/ailments/disease.html", slot="ailments", order=10, by=GM, needs=NEEDS)
panel("radiation", "world/ailments/radiation.html", slot="ailments", order=20, by=GM, needs=NEEDS)
panel(
    "my-symptoms",
    "world/ailments/mine.html",
    slot="play",
    order=26,
    by=PLAYERS,
    needs=["playing:outline"],
)
