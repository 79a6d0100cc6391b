"""The GM renames, moves and removes scenes, and whole adventures."""

from collections.abc import Sequence
from itertools import takewhile

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.files.decoding import tidied
from campaign.story.adventures.editing import (
    end_with_a_blank_line,
    neighbours,
    replace_in_part,
    rewrite,
    set_properties_apart,
)
from campaign.story.adventures.fields import AdventureForm, PartField
from campaign.story.adventures.models import LONGEST_TITLE, Adventure, Attachment, Part
from campaign.story.adventures.outline import Scene, outline, parts_of, scene_of
from campaign.story.adventures.rewriting import end_of_properties, ranks_between
from campaign.table.actions import GM, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import ActionForm, whole_number_field
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import RefusalError
from rules.adventure import read

SCENE_RENAMED = presents_sentence("scene_renamed", _("Scene renamed: %(title)s"))
SCENE_MOVED = presents_sentence("scene_moved", _("Scene moved: %(title)s"))
SCENE_REMOVED = presents_sentence("scene_removed", _("Scene removed: %(title)s"))
ADVENTURE_CHANGED = presents_sentence("adventure_changed", _("Adventure changed: %(title)s"))
ADVENTURE_REMOVED = presents_sentence("adventure_removed", _("Adventure removed: %(title)s"))


class TitleField(forms.CharField):
    def __init__(self, *, required: bool = True) -> None:
        super().__init__(label=_("Title"), max_length=LONGEST_TITLE, required=required)

    def to_python(self, value: object) -> str:
        return " ".join(tidied(str(value or "")).split())


class PartForm(ActionForm):
    part = PartField()


class RenameForm(PartForm):
    title = TitleField()


class MoveForm(PartForm):
    """Without `before`, to the end."""

    before = PartField(required=False)


class EditAdventureForm(AdventureForm):
    title = TitleField(required=False)
    level = whole_number_field(_("Scenes"), 0, 6)


@action(RenameForm, by=GM)
def rename_scene(play: Play, *, part: Part, title: str) -> None:
    """Links to it follow. A scene that has no heading gets one."""
    scene = scene_of(part)
    head, former = _body(scene.parts)[0], scene.title
    if head.level and head.title == former:
        line = next(block for block in read(head.source) if block.level)
        start = head.source.find(former, line.start, line.end)
        if start >= 0:  # What else the heading holds stays, such as a secret.
            replace_in_part(play, head, start, start + len(former), title)
        else:
            replace_in_part(play, head, line.start, line.end, heading(head.level, title))
    else:
        opens_its_file = neighbours(scene.parts)[0] not in Part.where(file=head.file)
        level = 1 if opens_its_file else max(1, part.adventure.level)
        start = end_of_properties(head.source)
        replace_in_part(play, head, start, start, "\n" * bool(start) + heading(level, title))
    play.tell(SCENE_RENAMED(title=title), GM_ALONE, quiet=True)


def heading(level: int, title: str) -> str:
    return f"{'#' * level} {title}\n\n"


@action(MoveForm, by=GM)
def move_scene(play: Play, *, part: Part, before: Part | None) -> None:
    """A chapter takes its scenes along."""
    adventure, scene = part.adventure, scene_of(part)
    moved = with_its_scenes(scene)
    if before and (before.adventure is not adventure or before in moved):
        raise RefusalError(gettext("Choose a place elsewhere in this adventure."), field="before")
    if is_a_whole_note := len(Part.where(adventure=adventure, file=part.file)) == len(moved):
        before = before and next(it for it in parts_of(adventure) if it.file == before.file)
    else:
        moved, before = _body(moved), before and _body(scene_of(before).parts)[0]
        for each in filter(None, (moved[0], before)):
            set_properties_apart(play, each)
    leaving = set(moved)
    others = [each for each in parts_of(adventure) if each not in leaving]
    place = others.index(before) if before else len(others)
    after = others[place - 1] if place else None
    file = part.file if is_a_whole_note else (before or others[-1]).file
    if not is_a_whole_note:
        _keep_apart(play, after if after and after.file == file else None, moved, before)
    ranks = ranks_between(play, adventure, [None] * len(moved), after=after, before=before)
    for each, rank in zip(moved, ranks, strict=True):
        play.change(each, rank=rank, file=file)
    play.tell(SCENE_MOVED(title=scene.title), GM_ALONE, quiet=True)


def _keep_apart(play: Play, after: Part | None, moved: Sequence[Part], before: Part | None) -> None:
    """So that neither the moved text nor its new neighbour runs into the one above it."""
    if not moved[0].level or (before and not before.level):
        raise RefusalError(gettext("A text with no heading stays in place. Give it a title first."))
    for followed in filter(None, (after, before and moved[-1])):
        end_with_a_blank_line(play, followed)


def with_its_scenes(scene: Scene) -> Sequence[Part]:
    whole = outline(scene.parts[0].adventure)
    later = whole.scenes[whole.places[scene.parts[0]] + 1 :]
    inside = takewhile(lambda each: each.depth > scene.depth, later)
    return [part for each in (scene, *inside) for part in each.parts]


def _body(parts: Sequence[Part]) -> Sequence[Part]:
    """Without the properties that open a note, which must stay at its top."""
    return parts[1:] if len(parts) > 1 and parts[0].is_bare and not parts[0].level else parts


@action(PartForm, by=GM)
def remove_scene(play: Play, *, part: Part) -> None:
    """Of a chapter, only its heading and its own text."""
    scene = scene_of(part)
    rewrite(play, scene.parts, "")
    play.tell(SCENE_REMOVED(title=scene.title), GM_ALONE)


@action(EditAdventureForm, by=GM)
def edit_adventure(play: Play, *, adventure: Adventure, title: str, level: int | None) -> None:
    level = adventure.level if level is None else level
    play.change(adventure, title=title or adventure.title, level=level)
    play.tell(ADVENTURE_CHANGED(title=adventure.title), GM_ALONE, quiet=True)


@action(AdventureForm, by=GM)
def remove_adventure(play: Play, *, adventure: Adventure) -> None:
    """Its maps, creatures and people stay in the campaign, and so does what players were shown."""
    for row in (
        *Part.where(adventure=adventure),
        *Attachment.where(adventure=adventure),
        adventure,
    ):
        play.change(row, archived=True)
    play.tell(ADVENTURE_REMOVED(title=adventure.title), GM_ALONE)
