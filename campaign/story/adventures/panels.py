"""The editor, and the dialogs that arrange an adventure and its scenes."""

from collections.abc import Sequence
from typing import TypedDict

from django.http import HttpRequest
from django.utils.translation import gettext as _

from campaign.story.adventures import limits
from campaign.story.adventures.arranging import heading, with_its_scenes
from campaign.story.adventures.blocks import blocks_of
from campaign.story.adventures.editing import neighbours
from campaign.story.adventures.fields import found
from campaign.story.adventures.models import LONGEST_TITLE, Adventure, Part
from campaign.story.adventures.outline import Headed, outline, parts_of, scene_of, spans_of
from campaign.table.actions import GM
from campaign.table.models import Facts
from campaign.table.panels import fragment, panel
from campaign.table.view import View


class LevelChoice(TypedDict):
    level: int
    scenes: int


def level_choices(parts: Sequence[Headed], chosen: int) -> list[LevelChoice]:
    """Each level of heading that the text has, and how many scenes it would make."""
    levels = {part.level for part in parts} - {0} | {chosen}
    levels |= {0} if len({part.file for part in parts}) > 1 else set()
    counts = {
        it: sum(not span.is_bare for span in spans_of(parts, it, "")) for it in sorted(levels)
    }
    return [{"level": level, "scenes": count} for level, count in counts.items()]


@fragment("scene-editor", "story/adventures/editor.html", by=GM)
def scene_editor(view: View, request: HttpRequest) -> Facts:
    """Of the scene that holds `part`, of a new one `after` a scene, or else of a new adventure."""
    asked = request.GET.get("part", "")[:36]
    values = {"name": asked or "new", "longest_title": LONGEST_TITLE}
    if part := found(Part, asked):
        scene = scene_of(part)
        text = "".join(each.source for each in scene.parts).rstrip()
        ids = " ".join(str(each.pk) for each in scene.parts)
        cursor = _cursor(request.GET.get("block", ""), scene.parts)
        return (
            values
            | _place(scene.parts)
            | {"parts": ids, "was": text, "text": text, "cursor": cursor}
        )
    if part := found(Part, request.GET.get("after")):
        scene, level = scene_of(part), part.adventure.level
        is_a_sibling = level and scene.level and not scene.is_chapter
        text = heading(scene.level if is_a_sibling else max(level, 1), _("New scene"))
        return values | _place(scene.parts) | {"name": f"after-{scene.id}", "text": text}
    return values | {"text": heading(2, _("First scene"))}


def _cursor(block_id: str, parts: Sequence[Part]) -> int:
    """At the block that was being read, or else under the heading, as a browser counts."""
    starts, text = [], ""
    for part in parts:
        starts += [(each, len(text) + each.block.start) for each in blocks_of(part)]
        text += part.source
    asked = (start for it, start in starts if block_id in it.ids and not it.block.level)
    first = (start for it, start in starts if it.block.kind not in ("heading", "secret"))
    return len(text[: next(asked, next(first, len(text)))].encode("utf-16-le")) // 2


def _place(parts: Sequence[Part]) -> Facts:
    following = neighbours(parts)[1]
    return {
        "adventure": str(parts[0].adventure_id),
        "until": str(following.pk) if following else "",
    }


@fragment("scene-tools", "story/adventures/scene_tools.html", by=GM)
def scene_tools(view: View, request: HttpRequest) -> Facts:
    if not (part := found(Part, request.GET.get("part"))):
        return {}
    scene = scene_of(part)
    moved = with_its_scenes(scene)
    inside, following = set(moved), neighbours(moved)[1]
    others = (each for each in outline(part.adventure).scenes if each.parts[0] not in inside)
    return {
        "edited": {"id": scene.id, "title": scene.title, "is_chapter": scene.is_chapter},
        "places": [(each.id, "\u2003" * each.depth + each.title) for each in others],
        "following": str(following.pk) if following else "",
        "longest_title": LONGEST_TITLE,
    }


@fragment("adventure-tools", "story/adventures/adventure_tools.html", by=GM)
def adventure_tools(view: View, request: HttpRequest) -> Facts:
    if not (adventure := found(Adventure, request.GET.get("adventure"))):
        return {}
    return {
        "edited": {"id": str(adventure.pk), "title": adventure.title, "level": adventure.level},
        "levels": level_choices(parts_of(adventure), adventure.level),
        "last": next((str(part.pk) for part in reversed(parts_of(adventure))), ""),
        "longest_title": LONGEST_TITLE,
    }


@fragment("adventure-import", "story/adventures/import.html", by=GM)
def adventure_import(view: View, request: HttpRequest) -> Facts:
    return {"most_bytes": str(limits.MAX_BYTES), "megabytes": limits.MAX_BYTES // limits.MEGABYTE}


panel(
    "adventure-files", "story/adventures/files.html", slot="adventure", order=0, by=GM, always=True
)
