"""The GM's Story tab. Players get none of it."""

from django.utils.translation import gettext_lazy

from campaign.clock.words import date_words
from campaign.story.facts import BRANCH, branches, known_facts
from campaign.story.models import Scene
from campaign.story.scenes import scenes
from campaign.table.actions import GM
from campaign.table.cards import in_language
from campaign.table.models import Facts
from campaign.table.panels import gm_tab, panel
from campaign.table.view import View, section


@section("story")
def story_section(view: View) -> Facts | None:
    if not view.seat.is_gm:
        return None
    facts = view.load(known_facts)
    keys = {fact.key for fact in facts}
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
            {"key": each.milestone, "text": in_language(each.milestone_text)}
            for each in branches().values()
            if each.milestone not in keys and view["rules"]["night"]
        ],
        "met": [each["name"] for each in view["camp"].get("table", ()) if each["met"]],
    }


@section("scenes")
def scenes_section(view: View) -> Facts | None:
    listed = [_scene(each) for each in scenes(view.seat)] if view.seat.is_gm else []
    current = next((each for each in listed if not each["done"]), None)
    return {"all": listed, "current": current} if listed else None


def _scene(scene: Scene) -> Facts:
    cues = [
        {"label": in_language(cue["label"]), "tab": cue["tab"], "played": number in scene.played}
        for number, cue in enumerate(scene.cues)
    ]
    unread = bool(scene.aloud) and not scene.read
    return {
        "id": str(scene.pk),
        "day": scene.day,
        "title": in_language(scene.title),
        "aloud": in_language(scene.aloud),
        "notes": in_language(scene.notes).splitlines(),
        "unread": unread,
        "cues": cues,
        "next_cue": None
        if unread
        else next((n for n, c in enumerate(cues) if not c["played"]), -1),
        "done": scene.done,
    }


gm_tab("story", gettext_lazy("Story"), order=50, columns=("scenes", "facts"))
panel("scene", "story/scene.html", slot="story", order=10, by=GM, needs=["scenes"])
panel("scenes", "story/scenes.html", slot="scenes", order=10, by=GM, needs=["scenes"])
panel("facts", "story/facts.html", slot="facts", order=10, by=GM, needs=["story"])
panel("guide", "story/guide.html", slot="party", order=10, by=GM, needs=["scenes"])
panel("branch", "story/branch.html", slot="alerts", order=20, by=GM, needs=["story"])
