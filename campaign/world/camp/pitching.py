"""Making camp: its place and state, the evening meal, and the watches."""

from collections.abc import Mapping
from typing import Any, Unpack

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import require, rulebook
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.timers.passage import Passage
from campaign.table.actions import GM, SEATED, action
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.clock import Clock
from campaign.table.edits import Edit, edit_facts, edit_lines
from campaign.table.forms import ActionForm, DiceForm, EditForm, field_of, whole_number_field
from campaign.table.play import EVERYONE, Play
from campaign.table.refusals import stale
from campaign.table.wording import in_each_language
from campaign.world.camp.models import SHELTERS, Camp
from campaign.world.supplies.meals import serve
from campaign.world.supplies.stocks import needs_in_play
from campaign.world.time.skipping import tell_time
from rules.durations import DUSK, HOUR, is_daytime, until
from rules.night import WATCHES
from rules.privation import Need

FED_FOR = 12 * HOUR


class PitchForm(DiceForm):
    place = field_of(Camp, "place")
    no_meal = forms.BooleanField(label=_("No evening meal"), required=False)


class CampForm(EditForm):
    place = field_of(Camp, "place")
    dome = field_of(Camp, "dome")
    gear = field_of(Camp, "gear")
    proper = field_of(Camp, "proper")

    def dress(self, shown: Mapping[str, Any]) -> None:
        self.fields["dome"].label, states = SHELTERS[shown["rules"]["shelter"]]
        self.offer("dome", states.items())


class WatchForm(ActionForm):
    creature = access.own_character_field()
    watch = whole_number_field(_("Watch"), 0, WATCHES, required=True)  # 0 is none.


def current_camp() -> Camp:
    require("night")
    return Camp.current()


@action(PitchForm, by=GM)
def make_camp(play: Play, *, place: str, no_meal: bool) -> None:
    camp = current_camp()
    if camp.pitched:
        raise stale(gettext("The camp is already made."))
    place = place or camp.place
    play.change(camp, place=place)  # Kept, even if something stops the clock before dusk.
    if pitch(play, meal=not no_meal):
        play.tell((CAMP_MADE_AT if place else CAMP_MADE)(place=place), EVERYONE, headline=True)


def pitch(play: Play, *, meal: bool = True) -> bool:
    """Wait for dusk, and eat. False if something stopped the clock on the way."""
    with Passage(play) as passage:
        now = Clock.current().now
        reached = passage.run(until(now, DUSK) if is_daytime(now) else 0)
        for need in needs_in_play() if reached and meal else ():
            serve(need, wanting_supper(need, passage.moment.party), passage)
    if not reached:
        tell_time(passage)
        return False
    camp, dusk_hp = current_camp(), {str(each.pk): each.hp for each in passage.moment.party}
    dome = "sound" if camp.dome == "shifted" else camp.dome  # A tear stays until it is mended.
    play.change(camp, pitched=True, dome=dome, dusk_hp=dusk_hp, sleepless=[], summaries={})
    return True


def wanting_supper(need: Need, party: list[Creature]) -> list[Creature]:
    return [each for each in party if getattr(each, need) >= FED_FOR]


@action(CampForm, by=GM)
def edit_camp(play: Play, **values: Any) -> None:
    change_camp(play, values, quiet=True)


def change_camp(play: Play, values: Mapping[str, object], *, quiet: bool = False) -> None:
    camp = current_camp()
    if moved := play.change(camp, **values):
        edit = edit_facts(camp, moved)
        if "dome" in moved and (shelter := rulebook().options.shelter) != "dome":
            name, states = SHELTERS[shelter]
            words = {"dome": name, **{key: states[key] for key in moved["dome"]}}
            edit["names"] = {key: in_each_language(each) for key, each in words.items()}
        play.tell(camp_changed(**edit), EVERYONE, quiet=quiet)


@action(WatchForm, by=SEATED)
def choose_watch(play: Play, *, creature: Creature | None, watch: int) -> None:
    """It holds for the nights to come, until it is changed."""
    camp, creature = current_camp(), access.acting_creature(play.seat, creature)
    if camp.is_night and not play.seat.is_gm:
        raise stale(gettext("Night has already fallen."))
    if watch and not creature.is_hero:
        play.refuse_or_warn(gettext("By the rules, a companion keeps no watch."))
    if play.change(creature, watch=watch):
        told = (WATCH_TAKEN if watch else WATCH_LEFT)(who=creature.name, watch=str(watch))
        play.tell(told, EVERYONE, quiet=True)


@entry_kind("camp_changed")
def camp_changed(**edit: Unpack[Edit]) -> Card:
    return Card(gettext("The camp changes"), working=edit_lines(edit), topics=["night"])


CAMP_MADE = presents_sentence("camp_made", _("The party makes camp"), "night")
CAMP_MADE_AT = presents_sentence("camp_made_at", _("The party makes camp: %(place)s"), "night")
WATCH_TAKEN = presents_sentence("watch_taken", _("%(who)s takes watch %(watch)s"))
WATCH_LEFT = presents_sentence("watch_left", _("%(who)s will sleep through the night"))
