"""The GM draws the route, and sets the pace, the weather and where the party is."""

from collections.abc import Mapping
from typing import Any, TypedDict, Unpack

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import require, rulebook
from campaign.creatures.sheets import access
from campaign.creatures.sheets.editing import ADDED, SkillForm
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.edits import Edit, edit_facts, edit_lines
from campaign.table.forms import (
    ActionForm,
    DecimalField,
    EditForm,
    RowField,
    content_named,
    field_of,
)
from campaign.table.models import Facts, GameRow
from campaign.table.play import EVERYONE, GM_ALONE, Play
from campaign.table.refusals import RefusalError, already_done, stale
from campaign.table.wording import bold, distance_words, in_each_language, in_language, phrase
from campaign.world.journey.models import Journey, Leg
from rules.packs import Text

MAX_LEGS = 50
MAX_KM = 100_000


class Conditions(TypedDict):
    """The journey's settings that survival reads, even with travel switched off."""

    weather: str
    bad_season: bool
    long_journey: int


def terrain_choices() -> list[tuple[str, str]]:
    return [(key, in_language(each.name)) for key, each in rulebook().terrains.items()]


def harshness_field(label: Any, *steps: int) -> forms.Field:
    choices = [(0, "—"), *((step, f"+{step}") for step in steps)]
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, initial=0, required=False
    )


class NewLegForm(ActionForm):
    name = forms.CharField(label=_("Towards"), max_length=60, required=False)
    terrain = forms.CharField(label=_("Terrain"), max_length=60)
    km = DecimalField(_("Distance (km)"), 0.001, MAX_KM)

    def dress(self, shown: Mapping[str, Any]) -> None:
        self.offer("terrain", shown["journey"]["terrains"])


class AddLegForm(NewLegForm):
    # The key of a story's milestone, which is reached at the end of the leg.
    milestone = field_of(Leg, "milestone", widget=forms.HiddenInput)


class LegForm(EditForm, NewLegForm):
    leg = RowField(lambda _seat: Leg.where(), label=_("Leg"))
    toxic = harshness_field(_("Toxic terrain"), 2, 3, 4)
    difficult = field_of(Leg, "difficult")
    crawling = field_of(Leg, "crawling")
    familiar = field_of(Leg, "familiar")
    archived = SkillForm.base_fields["archived"]
    earlier = forms.BooleanField(label=_("Move up"), required=False, widget=forms.HiddenInput)


class JourneyForm(EditForm):
    pace = field_of(Journey, "pace")
    weather = field_of(Journey, "weather")
    long_journey = harshness_field(_("Long journey"), 1, 2, 3, 4)
    navigator = RowField(access.party, label=_("Navigator"), required=False)
    guide = RowField(access.party, label=_("Guide"), required=False)
    position = DecimalField(_("True position (km)"), 0, MAX_KM * MAX_LEGS)
    believed = DecimalField(_("Believed position (km)"), 0, MAX_KM * MAX_LEGS)
    bad_season = field_of(Journey, "bad_season")
    outdoors = field_of(Journey, "outdoors")
    shown = field_of(Journey, "shown")

    def dress(self, shown: Mapping[str, Any]) -> None:
        party = [(each["id"], each["name"]) for each in shown["party"]]
        for name in ("navigator", "guide"):
            self.offer(name, [("", gettext("The best at it")), *party])


@action(AddLegForm, by=GM)
def add_leg(play: Play, *, name: str, terrain: str, km: float, milestone: str) -> None:
    require("travel")
    ground, legs = content_named(rulebook().terrains, terrain, "terrain"), Leg.where()
    if len(legs) >= MAX_LEGS:
        raise RefusalError(gettext("A route has at most %d legs.") % MAX_LEGS)
    rank = max((leg.rank for leg in legs), default=0) + 1
    values = {"name": name, "terrain": terrain, "difficult": ground.difficult}
    leg = play.create(Leg, rank=rank, metres=_metres(km), milestone=milestone, **values)
    _tell_edit(play, leg, ADDED)


@action(LegForm, by=GM)
def edit_leg(play: Play, *, leg: Leg, earlier: bool = False, **values: Any) -> None:
    require("travel")
    if "terrain" in values:
        ground = content_named(rulebook().terrains, values["terrain"], "terrain")
        values.setdefault("difficult", ground.difficult)
    if "km" in values:
        values["metres"] = _metres(values.pop("km"))
    if earlier and (former := [each for each in Leg.where() if each.rank < leg.rank]):
        values["rank"] = former[-1].rank
        play.change(former[-1], rank=leg.rank)
    start, metres = _length(before=leg), leg.metres
    moved = play.change(leg, **values)
    if moved.keys() & {"metres", "archived"}:
        _keep_in_place(play, start, metres, 0 if leg.archived else leg.metres)
    # Removing or moving a leg takes one tap, so the Undo button must offer to take it back.
    _tell_edit(play, leg, moved, quiet=not moved.keys() & {"archived", "rank"})


@action(JourneyForm, by=GM)
def set_journey(play: Play, **values: Any) -> None:
    if not (rulebook().options.survival and values.keys() <= Conditions.__required_keys__):
        require("travel")
    journey, length = Journey.current(), _length()
    for name in values.keys() & {"navigator", "guide"}:
        creature = values.pop(name)
        values[f"{name}_id"] = creature and creature.pk
    for name in values.keys() & {"position", "believed"}:
        values[name] = min(_metres(values[name]), length)
    # A party that was not lost still is not, and one that has arrived can see it.
    if "position" in values and (
        journey.position == journey.believed or values["position"] == length
    ):
        values.setdefault("believed", values["position"])
    _tell_edit(play, journey, play.change(journey, **values))


@action(ActionForm, by=GM)
def reveal_position(play: Play) -> None:
    require("travel")
    journey = Journey.current()
    behind = journey.believed - journey.position
    if not play.change(journey, believed=journey.position):
        raise stale(gettext("The party knows where it is."))
    play.tell(bearings_found(behind=behind), EVERYONE)


@action(ActionForm, by=GM)
def clear_route(play: Play) -> None:
    require("travel")
    legs = Leg.where()
    if not legs:
        raise already_done()
    for leg in legs:
        play.change(leg, archived=True)
    play.change(Journey.current(), position=0, believed=0, outdoors=False, shown=False)
    play.tell(ROUTE_CLEARED(), GM_ALONE)


def _metres(km: float) -> int:
    return round(km * 1000)


def _length(*, before: Leg | None = None) -> int:
    return sum(leg.metres for leg in Leg.where() if before is None or leg.rank < before.rank)


def _keep_in_place(play: Play, start: int, was: int, now: int) -> None:
    """A leg changes length or goes. If it is behind the party, what lies ahead stays the same."""
    journey = Journey.current()
    for name in ("position", "believed"):
        at = getattr(journey, name)
        play.change(journey, **{name: at + now - was if at > start + was else min(at, start + now)})


def _tell_edit(play: Play, row: GameRow, moved: Facts, *, quiet: bool = True) -> None:
    if moved:
        told = journey_changed(row=in_each_language(row), **edit_facts(row, moved))
        play.tell(told, GM_ALONE, quiet=quiet)


@entry_kind("journey_changed")
def journey_changed(*, row: Text, **edit: Unpack[Edit]) -> Card:
    title = phrase(gettext("The journey changes: %(what)s"), what=bold(in_language(row)))
    return Card(title, working=edit_lines(edit))


@entry_kind("bearings")
def bearings_found(*, behind: int) -> Card:
    working = [gettext("Its reckoning was out by %s.") % distance_words(abs(behind))]
    return Card(bold(gettext("The party finds its bearings")), working=working, topics=["survival"])


ROUTE_CLEARED = presents_sentence("route_cleared", _("The route is cleared"))
