"""Replacing a run of parts by a new text, writing only what differs and keeping every id."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice, pairwise
from typing import NamedTuple

from campaign.story.adventures import limits
from campaign.story.adventures.aligning import Passage, Wording, pair_sections, trace_blocks
from campaign.story.adventures.blocks import blocks_of, digest, digests
from campaign.story.adventures.merging import rising
from campaign.story.adventures.models import Adventure, Part, new_salt
from campaign.table.events import event
from campaign.table.play import Play
from rules.adventure import Section, cut, read
from rules.hidden_text import FRONT_MATTER, hidden_spans

MOST_IDS_OF_A_BLOCK = 8
LONGEST_BARE_HEADING = 300
CLOSEST_RANKS = 1e-6

KeptIds = dict[str, list[str]]


class Note(NamedTuple):
    """One of an adventure's text files."""

    path: str
    text: str


@dataclass
class NewPart:
    salt: str
    passage: Passage
    former: Part | None
    kept_ids: KeptIds
    is_bare: bool = False

    @property
    def is_as_before(self) -> bool:
        return self.former is not None and self.former.source == self.passage.source


@dataclass(frozen=True)
class Rewrite:
    parts: list[NewPart]
    removed: list[Part]


def passages_of(notes: Iterable[Note]) -> list[Passage]:
    passages = [
        Passage(note.path, it.level, it.title, it.source) for note in notes for it in cut(note.text)
    ]
    limits.require_parts(len(passages))
    return passages


def passage_of(part: Part) -> Passage:
    return Passage(part.file, part.level, part.title, part.source)


def plan_rewrite(old: Sequence[Part], new: Sequence[Passage]) -> Rewrite:
    """It writes nothing, and reads the blocks of only those sections that changed."""
    pairs = pair_sections([passage_of(part) for part in old], new)
    formers = [old[pairs[at]] if at in pairs else None for at in range(len(new))]
    parts = [
        NewPart(former.salt if former else new_salt(), passage, former, {})
        for passage, former in zip(new, formers, strict=True)
    ]
    changed = [part for part in parts if not part.is_as_before]
    for part in changed:
        part.is_bare = _is_bare(part.passage)
    untouched = {part.former for part in parts if part.is_as_before}
    if reworded := [part for part in old if part not in untouched]:
        _keep_ids(reworded, changed)
    kept = set(formers)
    return Rewrite(parts, [part for part in old if part not in kept])


def _is_bare(passage: Passage) -> bool:
    """It has nothing but a heading, and the properties that open a note."""
    if passage.level and len(passage.source) > LONGEST_BARE_HEADING:
        return False
    end = end_of_properties(passage.source)
    return all(block.level or block.start < end for block in read(passage.source))


def end_of_properties(source: str) -> int:
    """Where the line after its front matter starts, or 0."""
    front = FRONT_MATTER.match(source)
    is_hidden = front and any(span.start == 0 for span in islice(hidden_spans(source), 1))
    return min(front.end() + 1, len(source)) if front and is_hidden else 0


def _keep_ids(old: Sequence[Part], new: Sequence[NewPart]) -> None:
    was = [(part, each) for part in old for each in blocks_of(part)]
    now = [(part, *each) for part in new for each in digests(part.salt, part.passage.source)]
    pairs, origins = trace_blocks(
        [
            Wording(part.salt, part.source[it.block.start : it.block.end].strip())
            for part, it in was
        ],
        [Wording(part.salt, part.passage.source[it.start : it.end].strip()) for part, _, it in now],
    )
    taken = {each for _part, block in was for each in block.ids}
    for at, (part, own, _block) in enumerate(now):
        if at in pairs:
            ids = list(was[pairs[at]][1].ids)
        else:  # Its digest may be the id of a block that once had this text.
            unused = (digest(f"{own} {number}") if number else own for number in count())
            ids = [next(each for each in unused if each not in taken)]
        ids += [each for origin in sorted(origins[at]) for each in was[origin][1].ids]
        if ids != [own]:
            part.kept_ids[own] = list(dict.fromkeys(ids))[:MOST_IDS_OF_A_BLOCK]


@event
def text_rewritten(
    play: Play,
    adventure: Adventure,
    old: list[Section],
    new: list[Section],
    /,
    *,
    after: Part | None,
    before: Part | None,
) -> None:
    """A run of sections has been replaced, between these two neighbours."""


def sections_of(parts: Sequence[Part]) -> list[Section]:
    return [Section(part.level, part.title, part.source) for part in parts]


def apply_rewrite(
    play: Play,
    adventure: Adventure,
    rewrite: Rewrite,
    *,
    after: Part | None = None,
    before: Part | None = None,
) -> list[Part]:
    """Between these two neighbours, where the run is not the whole adventure."""
    formers = [*(each.former for each in rewrite.parts if each.former), *rewrite.removed]
    old = sections_of(sorted(formers, key=lambda part: part.rank))
    for part in rewrite.removed:
        play.change(part, archived=True)
    former_ranks = [each.former.rank if each.former else None for each in rewrite.parts]
    ranks = ranks_between(play, adventure, former_ranks, after=after, before=before)
    written = []
    for new, rank in zip(rewrite.parts, ranks, strict=True):
        values = {"file": new.passage.file, "rank": rank}
        if not new.is_as_before:
            values |= new.passage._asdict() | {"kept_ids": new.kept_ids, "is_bare": new.is_bare}
        if new.former:
            play.change(new.former, **values)
        written.append(
            new.former or play.create(Part, salt=new.salt, adventure=adventure, **values)
        )
    if not all(each.former for each in rewrite.parts):
        note_an_addition(play, adventure)
    if old != (now := sections_of(written)):
        text_rewritten(play, adventure, old, now, after=after, before=before)
    return written


def note_an_addition(play: Play, adventure: Adventure) -> None:
    """Record that the action needs the adventure, though it changes nothing in that row.

    Undoing the adventure's import then warns of what was added since, and takes it along.
    """
    label, unchanged = adventure._meta.label_lower, {"archived": [False, False]}
    play.changes.append({"model": label, "id": str(adventure.pk), "fields": unchanged})


def ranks_between(
    play: Play,
    adventure: Adventure,
    former: Sequence[float | None],
    *,
    after: Part | None,
    before: Part | None,
) -> list[float]:
    """Rising ranks for a run of parts, of which as many as possible keep their former one."""
    ranks = list(_spread(former, after.rank if after else None, before.rank if before else None))
    bounded = [*([after.rank] if after else ()), *ranks, *([before.rank] if before else ())]
    if all(high - low > CLOSEST_RANKS for low, high in pairwise(bounded)):
        return ranks
    # Many insertions at one place have used up the room there: push back what follows.
    start = after.rank if after else 0.0
    if before:
        edge, shift = before.rank, start + len(former) + 1 - before.rank
        for part in Part.where(adventure=adventure):
            if part.rank >= edge and part is not after:
                play.change(part, rank=part.rank + shift)
    return [start + 1 + at for at in range(len(former))]


def _spread(
    former: Sequence[float | None], low: float | None, high: float | None
) -> Iterator[float]:
    known = [(at, rank) for at, rank in enumerate(former) if rank is not None]
    fixed = [known[at] for at in rising([rank for _at, rank in known])]
    given = [each for each in (low, *(rank for _at, rank in fixed), high) if each is not None]
    low = min(given, default=len(former) + 1) - len(former) - 1 if low is None else low
    high = max(given, default=0) + len(former) + 1 if high is None else high
    for (start, first), (end, last) in pairwise([(-1, low), *fixed, (len(former), high)]):
        steps = end - start
        yield from (first + (last - first) * step / steps for step in range(1, steps))
        if end < len(former):
            yield last


def require_room() -> None:
    """Once the parts are written, since a refusal drops them."""
    parts = Part.where()
    limits.require_parts(len(parts))
    limits.require_characters(sum(len(part.source) for part in parts))
