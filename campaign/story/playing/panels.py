"""The GM's Adventure tab: the open scene, the outline and the search. Players get none of it."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypedDict

from django.http import HttpRequest
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from campaign.story.adventures.blocks import blocks_of, find_block
from campaign.story.adventures.fields import found
from campaign.story.adventures.models import Adventure, Part
from campaign.story.adventures.outline import Scene, outline, parts_of, scene_of
from campaign.story.notebook.models import Kind
from campaign.story.playing import showing
from campaign.story.playing.chips import QuickForm, long_outcomes, passage_html
from campaign.story.playing.passages import Button, Passage, passages_of
from campaign.story.playing.visits import last_played, played_scenes
from campaign.story.steps.conditions import describe, holds
from campaign.story.steps.reading import Mistake
from campaign.table.actions import GM
from campaign.table.models import Facts
from campaign.table.panels import fragment, gm_tab, panel, stylesheet
from campaign.table.searching import folded, search_words
from campaign.table.state.remembering import remembered
from campaign.table.view import View

MOST_FOUND = 30
AROUND_A_WORD = 50
DEEPEST_INDENT = 3

gm_tab("adventure", _("Adventure"), order=10, icon="book-open", place="left")
panel("adventure", "story/playing/column.html", slot="adventure", order=10, by=GM)
stylesheet("css/adventure.css", by=GM)


class PassageView(TypedDict):
    id: str
    ids: str
    part: str
    kind: str
    html: SafeString
    marker: str
    depth: int
    aside: bool
    is_title: bool  # Of the scene.
    can_be_shown: bool
    shown: list[str]
    offer: showing.Offer | None
    is_next: bool  # To show: it gets the accent.
    outcomes: list[str]
    quick: list[QuickForm]
    condition: str
    is_ruled_out: bool


class Neighbours(NamedTuple):
    number: int  # Among the scenes that have something to read.
    previous: Scene | None
    next: Scene | None


@remembered
def _reading_order(adventure: Adventure) -> tuple[dict[str, Neighbours], int]:
    """By scene. Turning the page skips a chapter that has nothing but its heading."""
    scenes = outline(adventure).scenes
    full: list[Scene | None] = [None, *(each for each in scenes if not each.is_bare), None]
    order, before = {}, 0
    for scene in scenes:
        number = 0 if scene.is_bare else before + 1
        order[scene.id] = Neighbours(number, full[before], full[before + 1 + bool(number)])
        before += bool(number)
    return order, before


def _open_scene(request: HttpRequest) -> Scene | None:
    """That of `block` or `part`; if they are gone, of `near`; at first, where play has got to."""
    asked = request.GET
    moved = find_block(asked["block"], asked.get("part")) if asked.get("block") else None
    part = moved[0] if moved else found(Part, asked.get("part")) or found(Part, asked.get("near"))
    if part and not part.adventure.archived:
        return scene_of(part)
    return last_played() or _first_scene()


@remembered
def _first_scene() -> Scene | None:
    return next(filter(None, map(_opening_of, Adventure.where())), None)


def _opening_of(adventure: Adventure) -> Scene | None:
    scenes = outline(adventure).scenes
    return next((each for each in scenes if not each.is_bare), scenes[0] if scenes else None)


@fragment("adventure-scene", "story/playing/scene.html", by=GM)
def open_scene(view: View, request: HttpRequest) -> Facts:
    if (scene := _open_scene(request)) is None:
        return {"scene": None}
    passages, adventure = passages_of(scene), scene.parts[0].adventure
    order, count = _reading_order(adventure)
    number, previous, following = order[scene.id]
    title = next((each for each in passages[:2] if each.block.kind == "heading"), None)
    clues = showing.clues_in(passages)
    views = [_passage(each, clues.get(each.id), is_title=each is title) for each in passages]
    _mark_the_next(views)
    return {
        "scene": {"id": scene.id, "title": scene.title, "chapter": scene.chapter},
        "asked": f"{request.GET.get('part', '')}/{request.GET.get('block', '')}"[:100],
        "parts": " ".join(str(each.pk) for each in scene.parts),
        "has_heading": title is not None,
        "number": number,
        "count": count,
        "previous": previous and {"id": previous.id, "title": previous.title},
        "next": following and {"id": following.id, "title": following.title},
        "passages": [each for each in views if each["html"]],
    }


def _passage(passage: Passage, clue_of: Button | None, *, is_title: bool) -> PassageView:
    block, quick = passage.block, list[QuickForm]()
    condition = describe(block.condition) if block.condition else ""
    shown = passage.shown[Kind.PASSAGE]
    shows = block.text if block.kind == "heading" else showing.passage_text(passage.part, block)
    return {
        "id": passage.id,
        "ids": " ".join(passage.ids),
        "part": str(passage.part.pk),
        "kind": block.kind,
        "html": passage_html(passage, quick),
        "marker": block.marker,
        "depth": min(block.depth, DEEPEST_INDENT),
        "aside": block.aside,
        "is_title": is_title,
        "can_be_shown": bool(shows),
        "shown": showing.shown_lines(passage),
        "offer": showing.offer(clue_of, shown) if shows else None,
        "is_next": False,
        "outcomes": long_outcomes(passage),
        "quick": quick,
        "condition": condition.message if isinstance(condition, Mistake) else condition,
        "is_ruled_out": bool(block.condition) and not holds(block.condition),
    }


def _mark_the_next(views: Sequence[PassageView]) -> None:
    """A clue that was earned, or else the first passage to read aloud after all those shown."""
    possible = [each for each in views if not each["is_ruled_out"]]
    last = max((at for at, it in enumerate(possible) if it["shown"]), default=-1)
    unread = (each for each in possible[last + 1 :] if each["kind"] == "aloud")
    for each in [it for it in possible if it["offer"]][:1] or islice(unread, 1):
        each["is_next"] = True


class Found(NamedTuple):
    id: str
    part: str
    scene: str
    before: str
    word: str
    after: str


@fragment("adventure-outline", "story/playing/outline.html", by=GM)
def outline_or_search(view: View, request: HttpRequest) -> Facts:
    if (here := _open_scene(request)) is None:
        return {}
    adventure = here.parts[0].adventure
    others = [each for each in Adventure.where() if each is not adventure]
    if words := search_words(request.GET.get("search", "")):
        results = list(islice(_search([adventure, *others], words), MOST_FOUND + 1))
        return {"is_search": True, "found": results[:MOST_FOUND], "more": results[MOST_FOUND:]}
    played = played_scenes()
    return {
        "adventure_id": str(adventure.pk),
        "title": adventure.title,
        "here": here.id,
        "lines": [
            {
                "id": each.id,
                "title": each.title,
                "depth": min(each.depth, DEEPEST_INDENT),
                "is_chapter": each.is_chapter,
                "is_played": each.id in played,
            }
            for each in outline(adventure).scenes
        ],
        "others": [
            {"id": it.id, "title": each.title} for each in others if (it := _opening_of(each))
        ],
    }


@remembered
def folded_source(part: Part) -> str:
    return " ".join(folded(part.source).split())


def _search(adventures: Sequence[Adventure], words: list[str]) -> Iterator[Found]:
    """Passages that have all the words, secrets included. Headings that have them come first."""
    parts = [part for each in adventures for part in parts_of(each)]
    parts = [part for part in parts if all(word in folded_source(part) for word in words)]
    parts.sort(key=lambda part: not all(word in folded(part.title) for word in words))
    for part in parts:
        for stored in blocks_of(part):
            text = " ".join(stored.block.all_text.split())
            if all(word in folded(text) for word in words):
                yield Found(stored.id, str(part.pk), scene_of(part).title, *_around(text, words[0]))


def _around(text: str, wanted: str) -> tuple[str, str, str]:
    words = text.split(" ")
    at = next((at for at, word in enumerate(words) if wanted in folded(word)), 0)
    before, after = " ".join(words[:at]), " ".join(words[at + 1 :])
    before = f"…{before[-AROUND_A_WORD:]}" if before[AROUND_A_WORD:] else before
    after = f"{after[:AROUND_A_WORD]}…" if after[AROUND_A_WORD:] else after
    return before, words[at], after
