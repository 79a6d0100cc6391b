"""A new version of an adventure's files: which one it is, and what its text becomes."""

from collections.abc import Sequence
from dataclasses import dataclass
from posixpath import basename

from campaign.story.adventures.aligning import Passage
from campaign.story.adventures.blocks import digest
from campaign.story.adventures.editing import conflict_notice, file_name
from campaign.story.adventures.merging import merged
from campaign.story.adventures.models import Adventure, Attachment, Part
from campaign.story.adventures.outline import notes_of, parts_of
from campaign.story.adventures.rewriting import Note, Rewrite, passages_of, plan_rewrite

FEWEST_TITLES = 3


@dataclass(frozen=True)
class Update:
    based_on: list[tuple[Part, str, float]]
    imported: list[Note]  # As they came, under the paths that they have in the adventure.
    dropped: set[str]  # The paths of notes that the new version no longer has.
    rewrite: Rewrite
    edited_here: bool
    conflicts: int


def as_it_stands(adventure: Adventure) -> list[tuple[Part, str, float]]:
    """To tell whether an update that was planned a moment ago still holds."""
    return [(part, part.source, part.rank) for part in parts_of(adventure)]


def earlier_version(title: str, passages: Sequence[Passage]) -> Adventure | None:
    """One that has most of this text or most of these headings, or this title, or these files."""
    texts = {each.source.strip() for each in passages}
    files = {basename(each.file) for each in passages}
    titles = {each.title for each in passages if each.title}

    def likeness(adventure: Adventure) -> float:
        parts = parts_of(adventure)
        same_text = sum(map(len, texts & {part.source.strip() for part in parts}))
        same_titles = len(titles & {part.title for part in parts})
        share = max(
            same_text / (sum(map(len, texts)) or 1), same_titles / max(len(titles), FEWEST_TITLES)
        )
        is_namesake = adventure.title == title or files <= {basename(it.file) for it in parts} - {
            ""
        }
        return share + is_namesake / 2

    likeliest = max(Adventure.where(), key=likeness, default=None)
    return likeliest if likeliest and likeness(likeliest) >= 0.5 else None


def path_of(note: Note, adventure: Adventure) -> str:
    """A text that was typed or pasted has none of its own."""
    return note.path or f"{file_name(adventure.title) or 'adventure'}.md"


def plan_update(adventure: Adventure, notes: Sequence[Note], *, keep_edits: bool) -> Update:
    """A lone note replaces its namesake and leaves the others. Several replace them all.

    With `keep_edits`, a note that was edited here stays even if the new version lacks it.
    """
    now = dict(notes_of(adventure))
    known = {each.path: each for each in Attachment.where(adventure=adventure, kind="note")}
    imported = _under_known_paths(adventure, notes, [*now])
    coming = dict(imported)
    edited = {path for path, note in known.items() if digest(now.get(path, "")) != note.digest}
    dropped = set() if len(notes) == 1 else (known if keep_edits else now).keys() - coming.keys()
    formers = _formers(coming, known, dropped)
    texts, conflicts = now | coming, 0
    edited_here = bool(
        now.keys() - known.keys() - coming.keys() or edited & {*formers.values(), *dropped}
    )
    if keep_edits:
        dropped -= (edited & now.keys()) - set(formers.values())
        for path, former in formers.items():
            if former in edited:
                base = bytes(Attachment.objects.get(pk=known[former].pk).content)
                versions = base.decode(errors="replace"), now.get(former, ""), coming[path]
                texts[path], more = merged(*versions, conflict_notice())
                conflicts += more
    order = _in_order([*now], [*coming]) if keep_edits or len(notes) == 1 else [*coming]
    kept = [Note(path, texts[path]) for path in order if path not in dropped and texts[path]]
    rewrite = plan_rewrite(parts_of(adventure), passages_of(kept or imported))
    return Update(as_it_stands(adventure), imported, dropped, rewrite, edited_here, conflicts)


def _formers(
    coming: dict[str, str], known: dict[str, Attachment], dropped: set[str]
) -> dict[str, str]:
    """The path that each note had in the last import, if it has only been renamed or moved."""
    by_text = {known[path].digest: path for path in sorted(dropped & known.keys())}
    by_name = {basename(path): path for path in sorted(dropped & known.keys())}
    paths = {path: path for path in coming if path in known}  # By the former one.
    for path, text in coming.items():
        if path not in known and (former := by_text.get(digest(text), by_name.get(basename(path)))):
            paths.setdefault(former, path)
    return {path: former for former, path in paths.items()}


def _under_known_paths(adventure: Adventure, notes: Sequence[Note], paths: list[str]) -> list[Note]:
    if len(notes) == len(paths) == 1:
        return [Note(paths[0], notes[0].text)]
    known = {path_of(Note(path, ""), adventure): path for path in paths}
    if len(notes) == 1:  # Dropped alone, it has lost its folder.
        known = {basename(name): path for name, path in known.items()} | known
    return [Note(known.get(note.path, note.path), note.text) for note in notes]


def _in_order(former: list[str], coming: list[str]) -> list[str]:
    """As the GM arranged them, each new one after the note that it follows in the import."""
    places = {path: (at, 0) for at, path in enumerate(former)}
    last = -1 if len(coming) > 1 else len(former)
    for number, path in enumerate(coming, start=1):
        last = places.setdefault(path, (last, number))[0]
    return sorted(places, key=places.__getitem__)
