"""The GM's Story tab. Players get none of it."""

from typing import TypedDict

from django.utils.translation import gettext_lazy

from campaign.creatures.prompts.asking import open_prompts
from campaign.creatures.sheets import access
from campaign.story.scenes.conditions import holds
from campaign.story.scenes.cues import Cue, CueRoll, Tally, is_ready, tallies_of
from campaign.story.scenes.models import Scene
from campaign.table.actions import GM
from campaign.table.panels import gm_tab, panel
from campaign.table.view import View, section
from campaign.table.wording import in_language


class CueButton(TypedDict):
    number: int
    label: str
    hint: str
    tab: str
    asks_who: bool
    either: str
    optional: bool
    played: bool
    ready: bool
    due: bool
    rolls: list[CueRoll]
    picked: list[str]
    awaited: list[str]


class SceneOutline(TypedDict):
    id: str
    day: int
    title: str
    notes: list[str]
    done: bool


class OpenScene(SceneOutline):
    aloud: str
    unread: bool
    cues: list[CueButton]
    reminder: str
    latest: int | None
    next: int | str
    party: list[dict[str, str]]  # Each has an id and a name.
    is_last: bool


class Scenes(TypedDict):
    all: list[SceneOutline]
    current: OpenScene | None


@section("scenes")
def scenes_section(view: View) -> Scenes | None:
    if not (view.seat.is_gm and Scene.where()):
        return None
    scene = Scene.where(done=False).first()
    return {
        "all": [*map(_outline, Scene.where())],
        "current": _open(view, scene) if scene else None,
    }


def _outline(scene: Scene) -> SceneOutline:
    return {
        "id": str(scene.pk),
        "day": scene.day,
        "title": in_language(scene.title),
        "notes": in_language(scene.notes).splitlines(),
        "done": scene.done,
    }


def _open(view: View, scene: Scene) -> OpenScene:
    present = access.present(view.seat)
    tallies, names = tallies_of(scene), {each.name for each in present}
    cues = [_cue(view, scene, number, tallies, names) for number in range(len(scene.cues))]
    unread = bool(scene.aloud) and not scene.read
    latest = max(scene.played, default=None)
    return {
        **_outline(scene),
        "aloud": in_language(scene.aloud),
        "unread": unread,
        "cues": cues,
        # The hint of a cue that leads to another tab must still be in sight from there.
        "reminder": cues[latest]["hint"] if latest is not None and cues[latest]["tab"] else "",
        "latest": latest,
        # A cue that the GM has skipped is not suggested again.
        "next": "read" if unread and not scene.played else _next_among(cues[latest:]),
        "party": [{"id": str(each.pk), "name": each.name} for each in present],
        "is_last": len(Scene.where(done=False)) == 1,
    }


def _next_among(cues: list[CueButton]) -> int | str:
    undecided = any(cue["ready"] and cue["either"] for cue in cues)
    return next((cue["number"] for cue in cues if cue["due"]), "choice" if undecided else "finish")


def _cue(
    view: View, scene: Scene, number: int, tallies: list[Tally], present: set[str]
) -> CueButton:
    cue, tally = Cue(**scene.cues[number]), tallies[number]
    played, ready = number in scene.played, is_ready(view.seat, scene, number)
    optional = holds(cue.optional, scene)
    awaited = []
    if cue.for_failures and number - 1 in scene.played:
        awaited = sorted(present.intersection(tallies[number - 1].failed) - set(tally.picked))
        to_do = bool(awaited) or bool(open_prompts(view.seat))
    else:
        to_do = not (played and cue.asks_who and (tally.is_won(cue) or tally.is_lost(cue)))
    return {
        "number": number,
        "label": in_language(cue.label),
        "hint": in_language(cue.hint),
        "tab": cue.tab,
        "asks_who": cue.asks_who,
        "either": cue.either,
        "optional": optional,
        "played": played,
        "ready": ready,
        "due": ready and not optional and to_do,
        "rolls": list(tally.rolls),
        "picked": [] if cue.reasons else list(tally.picked),
        "awaited": awaited,
    }


gm_tab("story", gettext_lazy("Story"), order=50, columns=("scenes", "facts"))
panel("scene", "story/scenes/scene.html", slot="story", order=10, by=GM)
panel("scenes", "story/scenes/scenes.html", slot="scenes", order=10, by=GM)
panel("guide", "story/scenes/guide.html", slot="party", order=10, by=GM)
