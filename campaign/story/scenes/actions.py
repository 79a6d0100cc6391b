"""Prepared scenes: a text to read aloud, notes, and cues that each play an action in one tap."""

from collections.abc import Iterable, Sequence

from django import forms
from django.apps import apps
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.story.scenes.conditions import holds
from campaign.story.scenes.cues import CueStep, cues_of, is_spent
from campaign.story.scenes.models import Scene
from campaign.table.actions import ACTIONS, GM, action
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.forms import ActionForm, DiceForm, RowField, whole_number_field
from campaign.table.play import EVERYONE, GM_ALONE, Play
from campaign.table.refusals import RefusalError, already_done, stale
from campaign.table.wording import bold, in_language
from rules.packs import Text

MAX_CUES = 20


class SceneForm(ActionForm):
    scene = RowField(lambda _seat: Scene.where(), label=_("Scene"))


class CueForm(SceneForm, DiceForm):
    cue = whole_number_field(_("Step"), 0, MAX_CUES, required=True)
    # For a cue that asks who.
    creature = RowField(access.present, label=_("Character"), required=False)


class FinishForm(SceneForm):
    done = forms.BooleanField(label=_("Played"), required=False)


@action(SceneForm, by=GM)
def read_scene(play: Play, *, scene: Scene) -> None:
    if not (scene.aloud and play.change(scene, read=True)):
        raise stale(gettext("This is already revealed."))
    play.tell(scene_read(title=scene.title, aloud=scene.aloud), EVERYONE)


@action(CueForm, by=GM)
def play_cue(play: Play, *, scene: Scene, cue: int, creature: Creature | None) -> None:
    if cue >= len(scene.cues):
        raise RefusalError(gettext("This scene has no such step."), field="cue")
    cued = cues_of(scene)[cue]
    if is_spent(scene, cue):
        raise already_done()
    if not holds(cued.when, scene):
        raise stale(gettext("This step is already behind you, or its time has not come."))
    play.change(scene, played=sorted({*scene.played, cue}))
    _set_archived(play, cued.enters, archived=False)
    _set_archived(play, cued.exits, archived=True)
    who = creature.name if creature else None
    play.tell(cue_played(label=cued.label, who=who), GM_ALONE, quiet=True)
    # One undo takes them all back, but correcting a roll leaves the cue played.
    for step in cued.steps:
        play.next_step_in_chain()
        if holds(step.when, scene):
            _run(play, step, creature)


def _set_archived(play: Play, rows: Iterable[Sequence[str]], *, archived: bool) -> None:
    for label, pk in rows:
        play.change(apps.get_model(label).fetch(pk), archived=archived)


def _run(play: Play, step: CueStep, chosen: Creature | None) -> None:
    arguments = step.form(play.seat, chosen).arguments()
    arguments.pop("faces", None)
    play.action = step.action
    ACTIONS[step.action].run(play, **arguments)


@action(FinishForm, by=GM)
def finish_scene(play: Play, *, scene: Scene, done: bool) -> None:
    if not play.change(scene, done=done):
        raise already_done()
    kind = SCENE_DONE if done else SCENE_REOPENED
    play.tell(kind(title=scene.title), GM_ALONE, quiet=True)


@entry_kind("scene")
def scene_read(*, title: Text, aloud: Text) -> Card:
    return Card(bold(in_language(title)), body=in_language(aloud), aloud=True)


@entry_kind("cue")
def cue_played(*, label: Text, who: str | None = None) -> Card:
    """Its label alone, so that it fits on the undo button."""
    return Card(bold(in_language(label)), body=who or "")


SCENE_DONE = presents_sentence("scene_done", _("Scene played: %(title)s"))
SCENE_REOPENED = presents_sentence("scene_reopened", _("Scene reopened: %(title)s"))
