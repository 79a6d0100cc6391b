"""The day's two tests on demand, on ground that the GM names: they need no route."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import require, rulebook
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature, fields_of
from campaign.creatures.timers.passage import Passage
from campaign.table.actions import GM, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import DiceForm, RowsField, content_named, field_of
from campaign.table.panels import panel
from campaign.table.play import EVERYONE, Play
from campaign.table.refusals import RefusalError
from campaign.table.view import View, section
from campaign.world.journey.models import Journey, Leg
from campaign.world.journey.routes import Conditions, harshness_field, terrain_choices
from campaign.world.journey.trek import Trek
from campaign.world.journey.trials import endure, find_the_way


class SurvivalForm(DiceForm):
    # With none, everyone present.
    creatures = RowsField(access.party, label=_("Who"), required=False)
    terrain = forms.CharField(label=_("Terrain"), max_length=60)
    toxic = harshness_field(_("Toxic terrain"), 2, 3, 4)
    ask = forms.BooleanField(label=_("Players roll their own survival"), required=False)

    def dress(self, shown: Mapping[str, Any]) -> None:
        if wilds := shown["wilds"]:
            self.offer("terrain", wilds["terrains"])


class OrientationForm(DiceForm):
    familiar = field_of(Leg, "familiar")


@action(SurvivalForm, by=GM)
def roll_survival(
    play: Play, *, creatures: Iterable[Creature], terrain: str, toxic: int, ask: bool
) -> None:
    """It stands for the day's test, so a march does not roll it again."""
    content_named(rulebook().terrains, terrain, "terrain")
    with Passage(play) as passage:
        trek = _trek_on(passage, Leg(terrain=terrain, toxic=toxic))
        if not play.change(trek.journey, tested_on=trek.today):
            play.refuse_or_warn(gettext("Survival has already been tested today."))
        play.tell(WILD_TESTS(), EVERYONE)
        endure(passage, trek, only=list(creatures), ask=ask)


@action(OrientationForm, by=GM)
def roll_orientation(play: Play, *, familiar: bool) -> None:
    with Passage(play) as passage:
        trek = _trek_on(passage, Leg(terrain="unknown", familiar=familiar))
        find_the_way(passage, trek, marching=False)


def _trek_on(passage: Passage, ground: Leg) -> Trek:
    require("survival")
    if not passage.moment.party:
        raise RefusalError(gettext("Choose a character first."))
    return Trek(passage.moment, ground)


class WildsView(Conditions):
    terrains: list[tuple[str, str]]


@section("wilds")
def wilds_section(view: View) -> WildsView | None:
    if not (view.seat.is_gm and rulebook().options.survival):
        return None
    return {**fields_of(Journey.current(), Conditions), "terrains": terrain_choices()}


WILD_TESTS = presents_sentence("wild_tests", _("The wild puts the party to the test"), "survival")
panel("off-route", "world/journey/off_route.html", slot="conditions", order=25, by=GM)
