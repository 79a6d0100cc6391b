"""The GM writes a scene, or edits one in place."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from campaign.content.files.decoding import tidied
from campaign.story.adventures import limits
from campaign.story.adventures.aligning import Passage
from campaign.story.adventures.fields import adventure_field, found
from campaign.story.adventures.merging import merged
from campaign.story.adventures.models import LONGEST_TITLE, Adventure, Part
from campaign.story.adventures.outline import outline, parts_of, scene_of
from campaign.story.adventures.relinking import redirect_links
from campaign.story.adventures.rewriting import (
    Note,
    apply_rewrite,
    end_of_properties,
    note_an_addition,
    passages_of,
    plan_rewrite,
    ranks_between,
    require_room,
)
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind
from campaign.table.forms import MAX_KEYS, ActionForm, KeysField
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import RefusalError
from campaign.table.wording import bold, phrase
from rules.adventure import cut

REMOVED_MEANWHILE = _("It has been removed. Save again to keep your text as a new adventure.")
PROBE = "A heading that follows"


class MarkdownField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(label=_("Text"), required=False, max_length=limits.MAX_SCENE_CHARACTERS)

    def to_python(self, value: Any) -> str:
        """Leading spaces mean something, and a line break counts as one character."""
        return tidied(str(value or "")).rstrip()


class SceneForm(ActionForm):
    """Parts are plain ids, so that a text is kept even if they have been removed meanwhile.

    `text` replaces `parts`, whose text was `was` when the edit began, and which `until` followed.
    With no parts it is a new scene before `until`; with no adventure either, a new adventure.
    """

    adventure = adventure_field(required=False, gone=REMOVED_MEANWHILE)
    title = forms.CharField(label=_("Title"), required=False, max_length=LONGEST_TITLE)
    parts = KeysField(required=False)
    until = forms.CharField(required=False)
    was = MarkdownField()
    text = MarkdownField()


@action(SceneForm, by=GM)
def save_scene(
    play: Play,
    *,
    adventure: Adventure | None,
    title: str,
    parts: list[str],
    until: str,
    was: str,
    text: str,
) -> None:
    standing = [part for each in parts if (part := found(Part, each))]
    if standing:
        old = _run_of(standing, until)
        written = rewrite(play, old, _with_their_edits(play, old, was, text))
    elif not text:
        raise RefusalError(gettext("Write something first."), field="text")
    else:
        if parts:
            play.warnings.append(gettext("This scene had been removed. Your text brings it back."))
        whole = adventure or new_adventure(play, title, level=2)
        written = _insert(play, whole, text, found(Part, until))
    ids = [str(part.pk) for part in written]
    ids[MAX_KEYS // 2 : -MAX_KEYS // 2] = []
    owner = (written or standing)[0].adventure
    name = scene_of(written[0]).title if written else owner.title
    play.tell(scene_saved(title=name, adventure=str(owner.pk), parts=ids), GM_ALONE, quiet=True)


@entry_kind("scene_saved")
def scene_saved(*, title: str, adventure: str, parts: list[str]) -> Card:
    heading = phrase(gettext("Scene saved: %(title)s"), title=bold(title))
    return Card(heading, api={"adventure": adventure, "parts": parts})


def new_adventure(play: Play, title: str, *, level: int) -> Adventure:
    sentence = gettext("A campaign holds at most %s adventures.")
    limits.require(len(Adventure.where()) + 1, limits.MAX_ADVENTURES, sentence)
    title = " ".join(title.split())[:LONGEST_TITLE] or play.campaign.name
    return play.create(Adventure, title=title, level=level)


def replace_in_part(play: Play, part: Part, start: int, end: int, text: str) -> None:
    """As any edit, it keeps the ids of blocks. The caller tells the journal."""
    rewrite(play, [part], part.source[:start] + text + part.source[end:])


def rewrite(play: Play, old: Sequence[Part], text: str) -> list[Part]:
    """Replace adjacent parts of one file. Only a new title makes it read the others."""
    adventure, file, last = old[0].adventure, old[0].file, old[-1].source
    after, before = neighbours(old)
    gap = last[len(last.rstrip()) :]
    if before and before.file == file:
        require_closed(text)
        gap = gap if text.rstrip().endswith(last.rstrip()[-LONGEST_TITLE:]) else "\n\n"
    new = passages_of([Note(file, text.rstrip() + gap)]) if text.strip() else []
    if not (new or after or before):
        new = [Passage(file, 0, "", "")]  # An adventure keeps a page to write on.
    grows = len(new) > len(old) or len(text) > sum(len(part.source) for part in old)
    titles = {part: part.title for part in old}
    written = apply_rewrite(play, adventure, plan_rewrite(old, new), after=after, before=before)
    renamed = {titles[it]: it.title for it in written if titles.get(it, it.title) != it.title}
    redirect_links(play, adventure, renamed)
    if grows:
        require_room()
    return written


def neighbours(run: Sequence[Part]) -> tuple[Part | None, Part | None]:
    """The part before these, and the one after."""
    parts = parts_of(run[0].adventure)
    first, last = parts.index(run[0]), parts.index(run[-1])
    return parts[first - 1] if first else None, parts[last + 1] if last + 1 < len(parts) else None


def require_closed(text: str) -> None:
    """Or it would swallow the scenes that follow it."""
    if cut(f"{text}\n\n# {PROBE}\n")[-1].title != PROBE:
        cause = gettext("A secret or a block of code is opened, and never closed. Add its end: %s")
        raise RefusalError(cause % "%%  -->  </div>  ```", field="text")


def end_with_a_blank_line(play: Play, part: Part) -> None:
    """For a part that another is about to follow."""
    require_closed(part.source)
    if part.source and not part.source.endswith("\n\n"):
        play.change(part, source=part.source.rstrip("\n") + "\n\n")


def set_properties_apart(play: Play, part: Part) -> None:
    """Front matter is hidden only at the top of its file, so it cannot move with its heading."""
    if not (part.level and (end := end_of_properties(part.source))):
        return
    after = neighbours([part])[0]
    (rank,) = ranks_between(play, part.adventure, [None], after=after, before=part)
    properties = {"file": part.file, "source": part.source[:end], "is_bare": True}
    play.change(part, source=part.source[end:])
    play.create(Part, adventure=part.adventure, rank=rank, **properties)
    note_an_addition(play, part.adventure)


def conflict_notice() -> str:
    return gettext("This passage was changed twice at once. Keep one of the two versions below.")


def conflict_warning(count: int) -> str:
    warning = ngettext(
        "%d passage was also changed elsewhere. Both versions are kept, under a note.",
        "%d passages were also changed elsewhere. Both versions are kept, under a note.",
        count,
    )
    return warning % count


def _run_of(standing: list[Part], until: str) -> Sequence[Part]:
    """With any section that another GM has since added among them, or split from the last."""
    parts, file = parts_of(standing[0].adventure), standing[0].file
    same_file = (it for it in standing if (it.adventure, it.file) == (parts[0].adventure, file))
    places = [parts.index(part) for part in same_file]
    start, end = min(places), max(places) + 1
    following = found(Part, until)
    while end < len(parts) and parts[end] is not following and parts[end].file == file:
        is_newer = parts[end].serial > following.serial if following else not until
        if not is_newer:
            break
        end += 1
    return parts[start:end]


def _with_their_edits(play: Play, old: Sequence[Part], was: str, text: str) -> str:
    now = "".join(part.source for part in old).rstrip()
    both = merged(was, now, text, conflict_notice())
    if both.conflicts:
        play.warnings.append(conflict_warning(both.conflicts))
    return both.text


def _insert(play: Play, adventure: Adventure, text: str, before: Part | None) -> list[Part]:
    parts = parts_of(adventure)
    before = before if before and before.adventure is adventure else None
    if before and adventure.level and not parts.index(before):
        set_properties_apart(play, before)
    after = neighbours([before])[0] if before else parts[-1] if parts else None
    file = next((part.file for part in (after, before) if part), "")
    if parts and not adventure.level and not (after and before and after.file == before.file):
        file = _unused_file(adventure, cut(text)[0].title, beside=file)
    if after and after.file == file:
        end_with_a_blank_line(play, after)
    if is_followed := bool(before and before.file == file):
        require_closed(text)
    new = passages_of([Note(file, text + ("\n\n" if is_followed else "\n"))])
    written = apply_rewrite(play, adventure, plan_rewrite([], new), after=after, before=before)
    require_room()
    return written


def _unused_file(adventure: Adventure, title: str, *, beside: str) -> str:
    """Where each scene is a note, so is a new one."""
    taken = {scene.parts[0].file.casefold() for scene in outline(adventure).scenes}
    stem = beside[: beside.rfind("/") + 1] + (file_name(title) or gettext("Scene"))
    paths = (f"{stem} {n}.md" if n > 1 else f"{stem}.md" for n in range(1, len(taken) + 2))
    return next(path for path in paths if path.casefold() not in taken)


def file_name(title: str) -> str:
    """Without the characters that Windows forbids."""
    allowed = "".join(" " if letter in '\\/:*?"<>|' else letter for letter in title[:80])
    return " ".join(allowed.split()).strip(". ")
