"""A part's blocks, each with an id that progress can refer to.

A block's id is a digest of its text and its part's salt, so an import stores none. Once it is
reworded or moved, `Part.kept_ids` gives the ids that it had, by the digest that it now has. Ids
are thus unique in a campaign, and follow their block from part to part.
"""

import hashlib
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple
from uuid import UUID

from campaign.story.adventures.fields import found
from campaign.story.adventures.models import Part
from campaign.table.state.remembering import remembered
from rules.adventure import Block, read


class StoredBlock(NamedTuple):
    id: str
    ids: tuple[str, ...]  # Its own, then those of blocks that it was split or joined from.
    block: Block


def digests(salt: str, source: str) -> Iterator[tuple[str, Block]]:
    """Each block, with the id that it has until it is edited."""
    seen: Counter[str] = Counter()
    for block in read(source):
        text = source[block.start : block.end].strip()
        seen[text] += 1
        yield digest(f"{salt} {seen[text]} {text}"), block


def digest(text: str) -> str:
    return hashlib.blake2s(text.encode(errors="replace"), digest_size=6).hexdigest()


def blocks_of(part: Part) -> tuple[StoredBlock, ...]:
    """Not remembered, or a search would keep a whole book's blocks in memory."""
    kept = part.kept_ids
    named = ((kept.get(own) or [own], block) for own, block in digests(part.salt, part.source))
    return tuple(StoredBlock(ids[0], tuple(ids), block) for ids, block in named)


def find_block(block_id: str, last_seen_in: UUID | str | None) -> tuple[Part, StoredBlock] | None:
    """Where a block is now, given the id of any part that has held it."""
    places = (found(Part, last_seen_in), *_holders().get(block_id, ()))
    heirs = [
        (part, each) for part in places if part for each in blocks_of(part) if block_id in each.ids
    ]
    return min(heirs, key=lambda heir: heir[1].id != block_id, default=None)


@remembered
def _holders() -> dict[str, list[Part]]:
    holders: dict[str, list[Part]] = {}
    for part in Part.where():
        for block_id in {each for ids in part.kept_ids.values() for each in ids}:
            holders.setdefault(block_id, []).append(part)
    return holders
