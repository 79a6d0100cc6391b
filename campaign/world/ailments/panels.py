"""The GM's gauges. A player's sheet has only the symptoms of their own character."""

from collections.abc import Iterator
from typing import TypedDict

from django.utils.translation import gettext

from campaign.content.rulebook import rulebook
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import Chip, Face, Named, chip, chips_of, face, sheet_parts
from campaign.table.actions import GM, PLAYERS
from campaign.table.panels import panel
from campaign.table.time_words import duration_words
from campaign.table.view import View, section
from campaign.table.wording import in_language
from campaign.world.ailments.models import CONTACT_LABELS, Exposure, Infection, Risk
from campaign.world.ailments.radiation import dose_of, dose_words
from rules.packs import Disease
from rules.radiation import tenths


class InfectionView(Named):
    who: str
    stage: str
    next: str
    hours: int
    damage: int


class DoseView(Face):
    tenths: int
    dose: str
    sources: list[dict[str, str]]


class AilmentsView(TypedDict):
    diseases: list[tuple[str, str]]
    sources: list[tuple[str, str]]
    infections: list[InfectionView]
    risks: list[dict[str, str]]
    exposures: list[str]
    doses: list[DoseView]


def _infections(creature: Creature) -> list[tuple[Infection, Disease]]:
    own = Infection.where(creature=creature)
    return [(each, germ) for each in own if (germ := rulebook().diseases.get(each.disease))]


def _dose(creature: Creature) -> DoseView | None:
    running = Exposure.where(creature=creature)
    if not ((running or creature.dose != "0") and rulebook().options.radiation):
        return None
    dose = tenths(dose_of(creature))
    sources = [
        {
            "id": str(each.pk),
            "name": in_language(rulebook().radiation_source(each.source).name),
            "since": duration_words(each.seconds),
        }
        for each in running
    ]
    if not (dose or running):
        return None
    return {**face(creature), "tenths": dose, "dose": dose_words(dose), "sources": sources}


@section("ailments")
def ailments_section(view: View) -> AilmentsView | None:
    if not view.seat.is_gm:
        return None
    book, exposures = rulebook(), Exposure.in_play()
    # Sets, so that a crowd with no dose is not read creature by creature.
    dosed = set(Creature.where()).difference(Creature.where(dose="0"))
    irradiated = Creature.among(it.pk for it in (*dosed, *(each.creature for each in exposures)))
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
            for creature in Creature.among(each.creature_id for each in Infection.where())
            for infection, germ in _infections(creature)
        ],
        "risks": [
            {
                "id": str(risk.pk),
                "who": risk.creature.name,
                "name": in_language(book.diseases[risk.disease].name),
                "contact": str(CONTACT_LABELS[risk.contact]),
            }
            for risk in Risk.in_play()
            if risk.disease in book.diseases
        ],
        "exposures": [str(each.pk) for each in exposures],
        "doses": [dose for each in irradiated if (dose := _dose(each))],
    }


def _symptoms(creature: Creature) -> list[str]:
    sick = _infections(creature)
    return [in_language(germ.symptoms) for each, germ in sick if each.stage == Infection.Stage.SICK]


@chips_of.listen(30)
def _chips(view: View, creature: Creature) -> Iterator[Chip]:
    if view.seat.is_gm:
        for infection, germ in _infections(creature):
            yield chip(f"{in_language(germ.name)} · {infection.get_stage_display()}", "secret")
        if dose := _dose(creature):
            yield chip(f"{gettext('Dose')} · {dose['dose']}", "secret")
    # The seat is asked last, so that all players share the card of a healthy creature.
    elif _symptoms(creature) and creature.holder_id == view.seat.pk:
        yield chip(gettext("Unwell"), "ember")


sheet_parts.listen(30)(lambda view, creature: {"symptoms": _symptoms(creature)})
panel("disease", "world/ailments/disease.html", slot="ailments", order=10, by=GM)
panel("radiation", "world/ailments/radiation.html", slot="ailments", order=20, by=GM)
panel("my-symptoms", "world/ailments/mine.html", slot="play", order=26, by=PLAYERS)
