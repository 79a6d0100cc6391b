"""What a link in an adventure names: a scene, a picture, a map or a sound."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath
from posixpath import basename, dirname, normpath
from typing import Literal, cast

from campaign.board.models import Map
from campaign.content.shelf import names_of, own_rows
from campaign.story.adventures.models import Adventure, Attachment, Part
from campaign.story.adventures.outline import parts_of
from campaign.story.adventures.pictures import PICTURE_PREFIX, picture_by_key
from campaign.table.searching import folded
from campaign.table.state.remembering import remembered
from rules.adventure import name_index
from rules.table_text import versions

NOTE_SUFFIXES = (".md", ".markdown", ".txt", ".docx")
NOT_A_WORD = re.compile(r"[\W_]+")
ROOM_NUMBER = re.compile(r"^\W*+[^\W\d]?\d++[^\W\d]?\s*+[.):–—-]\s*+")

Kind = Literal["scene", "picture", "map", "sound"]


@dataclass(frozen=True)
class Named:
    kind: Kind
    name: str
    part: Part | None = None  # Of a scene.
    key: str = ""  # Of a picture.
    map: Map | None = None  # A picture may be a map as well.
    digest: str = ""  # Of a file.


def named(target: str, part: Part | None = None) -> Named | None:
    """For a link's target as written in that part. Its own note and adventure come first."""
    file = part.file if part else ""
    for adventure in dict.fromkeys([*([part.adventure] if part else ()), *Adventure.where()]):
        if scene := passage_named(adventure, target, file):
            return Named("scene", scene.title or _stem(scene.file), part=scene)
        if attached := _attached(adventure, target, file):
            return attached
    if uploaded := _attached(None, target, ""):
        return uploaded
    if picture_by_key(key := target.removeprefix(PICTURE_PREFIX)):
        return Named("picture", "", key=key)
    on_the_board = _maps().get(loose(target)) or _maps().get(loose(_stem(target)))
    return Named("map", on_the_board.name, map=on_the_board) if on_the_board else None


def picture_key(target: str, part: Part | None) -> str | None:
    """None where the picture is still to be uploaded, as one on the web always is."""
    attached = part and _attached(part.adventure, target, part.file)
    key = attached.key if attached else target.removeprefix(PICTURE_PREFIX)
    return key if picture_by_key(key) else None


def spellings(path: str) -> list[str]:
    """The ways to name a file, the most exact first. A web address has only one."""
    if "//" in path:
        return [path]
    path = folded(path.replace("\\", "/"))
    steps = path.split("/")
    return [*("/".join(steps[start:]) for start in range(len(steps))), _stem(path)]


def meanings(target: str, file: str) -> list[str]:
    """The files that a note may mean by this, the likeliest first."""
    if "//" in target:
        return [target]
    path = folded(target.replace("\\", "/").partition("#")[0].strip())
    return [normpath(f"{dirname(folded(file))}/{path}").lstrip("/"), path, basename(path)]


def passage_named(adventure: Adventure, target: str, file: str) -> Part | None:
    passages, notes = _passages(adventure), _notes(adventure)
    path, _mark, heading = target.partition("#")
    heading = loose(heading.rpartition("#")[2])
    paths = meanings(_without_suffix(path), file) if path else []
    if note := next((notes[each] for each in paths if each in notes), None):
        return passages.get((note.file, heading), note)
    if path and heading and (whole := passages.get((None, loose(target)))):
        return whole
    title = heading or loose(path)
    return passages.get((file, title)) or passages.get((None, title))


def _attached(adventure: Adventure | None, target: str, file: str) -> Named | None:
    files = _attachments(adventure)
    same = next((files[each] for each in meanings(target, file) if each in files), None)
    if not same:
        return None
    key = next((each.key for each in same if each.key), "")
    drawn = next((each.map for each in same if each.map and not each.map.archived), None)
    kind = "map" if drawn and "." not in target else "picture" if key else same[0].kind
    if kind == "map" and not drawn:
        return None
    return Named(cast(Kind, kind), _stem(same[0].path), key=key, map=drawn, digest=same[0].digest)


@remembered
def library_keys(kind: str) -> dict[str, str]:
    """By the `name_key` of each name, in any language. The GM's own come before the kit's."""
    own = own_rows(kind)
    names = sorted(names_of(kind).items(), key=lambda each: each[0] not in own)
    return name_index((each, key) for key, name in names for each in versions(name).values())


@remembered
def _passages(adventure: Adventure) -> dict[tuple[str | None, str], Part]:
    """By file and title, and by title alone. "3. The crypt" also goes by "The crypt"."""
    parts = [part for part in parts_of(adventure) if part.title]
    titled = [
        *((part, loose(part.title)) for part in parts),
        *((part, loose(ROOM_NUMBER.sub("", part.title))) for part in parts),
    ]
    return {
        (file, title): part
        for part, title in reversed(titled)
        for file in (part.file, None)
        if title
    }


@remembered
def _notes(adventure: Adventure) -> dict[str, Part]:
    """The first part of each file, by each of its names."""
    firsts = {part.file: part for part in reversed(parts_of(adventure)) if part.file}
    names = {_without_suffix(path): part for path, part in firsts.items()}
    loose = {each: part for name, part in names.items() for each in spellings(name)[:-1]}
    return loose | {folded(name): part for name, part in names.items()}


@remembered
def _attachments(adventure: Adventure | None) -> dict[str, list[Attachment]]:
    """By each of their names, the one whose whole path it is first."""
    files = [it for it in Attachment.where(adventure=adventure) if it.kind != Attachment.Kind.NOTE]
    names = [(depth, name, it) for it in files for depth, name in enumerate(spellings(it.path))]
    by_name: dict[str, list[Attachment]] = {}
    for _depth, name, file in sorted(names, key=lambda each: each[0]):
        by_name.setdefault(name, []).append(file)
    return by_name


@remembered
def _maps() -> dict[str, Map]:
    return {loose(each.name): each for each in Map.where()}


def loose(title: str) -> str:
    """So that the anchor `the-crypt` finds "The crypt!"."""
    return NOT_A_WORD.sub("", folded(title))


def _stem(path: str) -> str:
    return PurePosixPath(path).stem


def _without_suffix(path: str) -> str:
    return path.rpartition(".")[0] if path.lower().endswith(NOTE_SUFFIXES) else path
