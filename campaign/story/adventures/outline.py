"""An adventure's scenes, in order. It reads no text, so that an edit of one leaves it standing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import PurePosixPath
from typing import NamedTuple, Protocol

from campaign.story.adventures.models import Adventure, Part
from campaign.story.adventures.rewriting import Note
from campaign.table.state.remembering import remembered

# Past either, a scene goes on in another, so that opening one never costs much.
MOST_PARTS = 80
MOST_PARTS_WITH_NO_HEADING = 3


class Headed(Protocol):
    @property
    def file(self) -> str: ...
    @property
    def level(self) -> int: ...
    @property
    def title(self) -> str: ...
    @property
    def is_bare(self) -> bool: ...


class Heading(NamedTuple):
    """What the outline needs of a part."""

    file: str
    level: int
    title: str
    is_bare: bool


class Span(NamedTuple):
    title: str
    level: int  # Of its heading. It is 0 for a note that opens without one.
    depth: int  # How many chapters it is in.
    start: int
    end: int
    is_bare: bool


@dataclass(frozen=True)
class Scene:
    """A chapter is one too, for the text between its heading and its first scene."""

    id: str  # That of its first part.
    title: str
    parts: tuple[Part, ...]
    level: int
    depth: int
    chapter: str  # The title of the innermost one, or else the note's folder.
    is_chapter: bool
    is_bare: bool  # It has nothing to read but its heading.


@dataclass(frozen=True)
class Outline:
    scenes: tuple[Scene, ...]
    places: dict[Part, int] = field(compare=False)  # The index of each part's scene.


@remembered
def parts_of(adventure: Adventure) -> tuple[Part, ...]:
    return tuple(sorted(Part.where(adventure=adventure), key=lambda part: part.rank))


@remembered
def outline(adventure: Adventure) -> Outline:
    parts = parts_of(adventure)
    spans = spans_of(parts, adventure.level, adventure.title)
    chapters: list[str] = []
    scenes = []
    for span, following in zip(spans, [*spans[1:], None], strict=False):
        own = parts[span.start : span.end]
        chapters[span.depth :] = [span.title]
        scenes.append(
            Scene(
                id=str(own[0].pk),
                title=span.title,
                parts=own,
                level=span.level,
                depth=span.depth,
                chapter=chapters[-2] if span.depth else PurePosixPath(own[0].file).parent.name,
                is_chapter=following is not None and following.depth > span.depth,
                is_bare=span.is_bare,
            )
        )
    places = {part: at for at, scene in enumerate(scenes) for part in scene.parts}
    return Outline(tuple(scenes), places)


def scene_of(part: Part) -> Scene:
    whole = outline(part.adventure)
    return whole.scenes[whole.places[part]]


def notes_of(adventure: Adventure) -> list[Note]:
    """Its files, as they now stand."""
    texts: dict[str, list[str]] = {}
    for part in parts_of(adventure):
        texts.setdefault(part.file, []).append(part.source)
    return [Note(path, "".join(sources)) for path, sources in texts.items()]


def spans_of(parts: Sequence[Headed], level: int, title: str) -> list[Span]:
    """For stored parts, or for those of a preview. `title` names a lone text with no heading."""
    files = [list(each) for _file, each in groupby(parts, key=lambda part: part.file)]
    spans: list[Span] = []
    for own in files:
        name = PurePosixPath(own[0].file).stem if len(files) > 1 else ""
        offset = spans[-1].end if spans else 0
        inside = _spans_of_a_file(own, level, name or title, is_one_of_many=len(files) > 1)
        spans += [it._replace(start=offset + it.start, end=offset + it.end) for it in inside]
    return spans


def _spans_of_a_file(
    parts: Sequence[Headed], level: int, name: str, *, is_one_of_many: bool
) -> Iterator[Span]:
    # A note's properties go with the heading under them.
    opening = int(len(parts) > 1 and parts[0].is_bare and not parts[0].level and parts[1].level > 0)
    starts = [0, *(at for at in range(opening + 1, len(parts)) if 0 < parts[at].level <= level)]
    above: list[int] = []
    for start, end in zip(starts, [*starts[1:], len(parts)], strict=True):
        head = parts[start or opening]
        is_the_note = is_one_of_many and not start and not (head.level == 1 and head.title)
        title = name if is_the_note or not head.level else head.title or "…"
        above = [each for each in above if each < head.level]
        for number, (first, last) in enumerate(_pages(parts, start, end), start=1):
            numbered = title if number == 1 else f"{title} ({number})"
            own = parts[first:last]
            is_bare = all(it.is_bare for it in own) and sum(it.level > 0 for it in own) < 2
            yield Span(numbered, head.level, len(above), first, last, is_bare)
        above += [head.level] if head.level or is_one_of_many else []


def _pages(parts: Sequence[Headed], start: int, end: int) -> Iterator[tuple[int, int]]:
    unheaded = 0
    for at in range(start, end):
        unheaded += not parts[at].level
        if at - start == MOST_PARTS or unheaded > MOST_PARTS_WITH_NO_HEADING:
            yield start, at
            start, unheaded = at, int(not parts[at].level)
    yield start, end
