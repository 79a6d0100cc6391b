"""The GM's Story tab. Players get none of it."""

from django.utils.translation import gettext_lazy

from campaign.characters.roster import seen_creatures
from campaign.clock.words import date_words
from campaign.library.content import rulebook
from campaign.story.conditions import holds
from campaign.story.cues import Cue, cues_of, is_ready
from campaign.story.facts import BRANCH, branches, known_facts
from campaign.story.models import Scene
from campaign.story.scenes import scenes
from campaign.table.actions import GM
from campaign.table.cards import in_language
from campaign.table.loading import common
from campaign.table.models import Facts, Seat
from campaign.table.panels import gm_tab, panel
from campaign.table.view import View, section


@section("story")
def story_section(view: View) -> Facts | None:
    if not view.seat.is_gm:
        return None
    facts = view.load(known_facts)
    keys = {fact.key for fact in facts}
    milestones = {it.milestone: it.milestone_text for it in branches(view.load(rulebook)).values()}
    return {
        "facts": [
            {
                "id": str(fact.pk),
                "text": in_language(fact.text),
                "date": date_words(fact.at),
                "suggested": fact.suggested,
                "is_branch": fact.key.startswith(BRANCH),
            }
            for fact in facts
        ],
        "milestones": [
            {"key": key, "text": in_language(text)}
            for key, text in milestones.items()
            if key not in keys and view["rules"]["night"]
        ],
        "met": [each["name"] for each in view["camp"].get("table", ()) if each["met"]],
    }


@section("scenes")
def scenes_section(view: View) -> Facts | None:
    listed = view.load(_headings) if view.seat.is_gm else []
    if not listed:
        return None
    scene, left = view.load(_current), sum(not each.done for each in listed)
    current = _open(view, scene) | {"is_last": left == 1} if scene else None
    return {"all": [_outline(each) for each in listed], "current": current}


@common
def _headings(seat: Seat) -> list[Scene]:
    """These stay in memory between actions, so without the bulk of each scene."""
    return list(scenes(seat).defer("aloud", "cues"))


@common
def _current(seat: Seat) -> Scene | None:
    return scenes(seat).filter(done=False).first()


def _outline(scene: Scene) -> Facts:
    return {
        "id": str(scene.pk),
        "day": scene.day,
        "title": in_language(scene.title),
        "notes": in_language(scene.notes).splitlines(),
        "done": scene.done,
    }


def _open(view: View, scene: Scene) -> Facts:
    cues = [_cue(view, scene, number, cue) for number, cue in enumerate(cues_of(scene))]
    unread = bool(scene.aloud) and not scene.read
    latest = max(scene.played, default=None)
    present = (it for it in seen_creatures(view) if not (it.is_enemy or it.absent or it.dead))
    # What the GM has stepped over is not urged again.
    due = next((cue["number"] for cue in cues[latest:] if cue["due"]), None)
    return _outline(scene) | {
        "aloud": in_language(scene.aloud),
        "unread": unread,
        "cues": cues,
        # The hint of a cue that leads to another tab must still be in sight from there.
        "reminder": cues[latest]["hint"] if latest is not None and cues[latest]["tab"] else "",
        "latest": latest,
        "next": "read" if unread and not scene.played else "finish" if due is None else due,
        "party": [{"id": str(each.pk), "name": each.name} for each in present],
    }


def _cue(view: View, scene: Scene, number: int, cue: Cue) -> Facts:
    played, ready = number in scene.played, is_ready(view, scene, number)
    optional = holds(cue.optional, view, scene)
    return {
        "number": number,
        "label": in_language(cue.label),
        "hint": in_language(cue.hint),
        "tab": cue.tab,
        "asks_who": cue.asks_who,
        "optional": optional,
        "played": played,
        "ready": ready,
        "due": ready and not optional and not (played and cue.asks_who),
    }


gm_tab("story", gettext_lazy("Story"), order=50, columns=("scenes", "facts"))
panel("scene", "story/scene.html", slot="story", order=10, by=GM, needs=["scenes"])
panel("scenes", "story/scenes.html", slot="scenes", order=10, by=GM, needs=["scenes"])
panel("facts", "story/facts.html", slot="facts", order=10, by=GM, needs=["story"])
panel("guide", "story/guide.html", slot="party", order=10, by=GM, needs=["scenes"])
panel("branch", "story/branch.html", slot="alerts", order=20, by=GM, needs=["story"])
