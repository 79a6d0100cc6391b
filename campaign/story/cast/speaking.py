"""Putting a person on stage, and speaking as them. Either is how the players meet them."""

from collections.abc import Sequence
from functools import partial
from typing import TypedDict

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.emblems.guessing import emblem_of
from campaign.creatures.sheets import access
from campaign.creatures.sheets.creation import check_alias
from campaign.creatures.sheets.models import Creature
from campaign.story.cast.models import OnStage
from campaign.story.cast.people import PersonForm
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.forms import ActionForm, RowsField
from campaign.table.play import EVERYONE, GM_ALONE, Audience, Play
from campaign.table.refusals import already_done
from campaign.table.wording import bold, phrase

LONGEST_SPEECH = 4000


class Likeness(TypedDict):
    """What a face is drawn from. Its colour is the person's own, and tells nothing of a side."""

    name: str
    hue: int | str
    portrait: str
    emblem: str


class SpeechForm(PersonForm):
    to = RowsField(access.party, label=_("Seen by"), required=False)  # With none, everyone.
    text = forms.CharField(label=_("Message"), max_length=LONGEST_SPEECH)


class StageForm(SpeechForm):
    text = forms.CharField(label=_("Message"), max_length=LONGEST_SPEECH, required=False)


def likeness(person: Creature) -> Likeness:
    emblem = emblem_of(person, shows_side=False)
    return Likeness(name=person.name, hue=person.hue, portrait=person.portrait, emblem=emblem)


@action(StageForm, by=GM)
def put_on_stage(play: Play, *, creature: Creature, to: Sequence[Creature], text: str) -> None:
    """In place of whoever was there, and perhaps with their first words."""
    stage = OnStage.current()
    if not play.change(stage, person_id=creature.pk, shown_to=_ids(to)) and not play.is_replay:
        raise already_done()
    play.change(stage, words="")
    told = partial(came_on_stage, face=likeness(creature), to=[each.name for each in to])
    play.tell(
        told(who=creature.name), _meet(play, creature, to), for_gm=told(who=creature.both_names)
    )
    if text:
        speak_as(play, creature=creature, text=text, to=to)


@action(ActionForm, by=GM)
def leave_stage(play: Play) -> None:
    if (person := OnStage.current().who) is None:
        raise already_done()
    empty_stage(play)
    play.tell(LEFT_STAGE(who=person.both_names), GM_ALONE)


def empty_stage(play: Play) -> None:
    """The caller tells the journal."""
    play.change(OnStage.current(), person_id=None, shown_to=[], words="")


@action(SpeechForm, by=GM)
def speak_as(play: Play, *, creature: Creature, text: str, to: Sequence[Creature]) -> None:
    stage = OnStage.current()
    all_on_stage_hear = not to or (stage.shown_to and set(stage.shown_to) <= set(_ids(to)))
    if stage.who is creature and all_on_stage_hear:
        play.change(stage, words=text)
    told = partial(spoke, face=likeness(creature), text=text, to=[each.name for each in to])
    play.tell(
        told(who=creature.name), _meet(play, creature, to), for_gm=told(who=creature.both_names)
    )


def _meet(play: Play, person: Creature, characters: Sequence[Creature]) -> Audience:
    """Gives those characters' players. With no character, everyone meets the person."""
    check_alias(play, person)
    if not characters:
        play.change(person, met=True)
        return EVERYONE
    play.change(person, met_by=sorted({*person.met_by, *_ids(characters)}))
    return access.players_of(_ids(characters))


def _ids(characters: Sequence[Creature]) -> list[str]:
    return [str(each.pk) for each in characters]


@entry_kind("on_stage")
def came_on_stage(*, who: str, face: Likeness, to: list[str]) -> Card:
    sentence = gettext("%(who)s is here, for %(to)s") if to else gettext("%(who)s is here")
    return Card(phrase(sentence, who=bold(who), to=", ".join(to)), face=face)


@entry_kind("spoke")
def spoke(*, who: str, face: Likeness, text: str, to: list[str]) -> Card:
    title = phrase(gettext("%(who)s, to %(to)s"), who=bold(who), to=", ".join(to))
    return Card(title if to else bold(who), body=quoted(text), face=face)


def quoted(words: str) -> str:
    return words if words.startswith(tuple('"“«—–')) else gettext("“%s”") % words


LEFT_STAGE = presents_sentence("left_stage", _("%(who)s leaves the stage"))
