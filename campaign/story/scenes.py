"""Prepared scenes: a text to read aloud, notes, and cues that each play an action in one tap."""

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.story.models import Scene
from campaign.table.actions import ACTIONS, GM, action, as_data
from campaign.table.cards import Card, bold, in_language, presents, presents_sentence
from campaign.table.forms import ActionForm, DiceForm, RowField, whole_number_field
from campaign.table.models import Facts, Seat
from campaign.table.play import EVERYONE, GM_ALONE, Play
from campaign.table.refusals import RefusalError, stale

MAX_CUES = 20


def scenes(seat: Seat) -> QuerySet[Scene]:
    return Scene.objects.filter(campaign_id=seat.campaign_id, archived=False)


class SceneForm(ActionForm):
    scene = RowField(scenes, label=_("Scene"))


class CueForm(SceneForm, DiceForm):
    cue = whole_number_field(_("Step"), 0, MAX_CUES, required=True)


class FinishForm(SceneForm):
    done = forms.BooleanField(label=_("Played"), required=False)


@action(SceneForm, by=GM)
def read_scene(play: Play, *, scene: Scene) -> None:
    if not (scene.aloud and play.change(scene, read=True)):
        raise stale(gettext("This is already revealed."))
    play.tell("scene", EVERYONE, {"title": scene.title, "aloud": scene.aloud})


@action(CueForm, by=GM)
def play_cue(play: Play, *, scene: Scene, cue: int) -> None:
    if cue >= len(scene.cues):
        raise RefusalError(gettext("This scene has no such step."), field="cue")
    if cue in scene.played:
        raise stale(gettext("This is already done."))
    play.change(scene, played=sorted([*scene.played, cue]))
    cued = ACTIONS[scene.cues[cue]["action"]]
    fields = scene.cues[cue]["fields"].items()
    data = as_data({name: in_language(v) if isinstance(v, dict) else v for name, v in fields})
    arguments = cued.form(data, seat=play.seat).arguments()
    arguments.pop("faces", None)
    play.action = cued.name
    cued.run(play, **arguments)
    if not play.entries:
        raise stale(gettext("This is already done."))


@action(FinishForm, by=GM)
def finish_scene(play: Play, *, scene: Scene, done: bool) -> None:
    if not play.change(scene, done=done):
        raise stale(gettext("This is already done."))
    kind = "scene_done" if done else "scene_reopened"
    play.tell(kind, GM_ALONE, {"title": scene.title}, quiet=True)


@presents("scene")
def scene_card(facts: Facts) -> Card:
    return Card(bold(in_language(facts["title"])), body=in_language(facts["aloud"]), aloud=True)


presents_sentence("scene_done", _("Scene played: %(title)s"))
presents_sentence("scene_reopened", _("Scene reopened: %(title)s"))
