"""The blocks of a prepared text, in a flat list, before their words are read."""

import re
from dataclasses import dataclass

from rules.adventure.blocks import Kind
from rules.adventure.traced import Traced, joined


@dataclass
class Leaf:
    kind: Kind
    body: Traced
    cut_at: int | None = None  # Where a section could start with it. None inside a list or a box.
    level: int = 0
    depth: int = 0
    marker: str = ""
    aside: bool = False
    is_note: bool = False  # It is for the GM, even inside a passage to read aloud.
    is_sealed: bool = False  # Nothing of it may be shown.
    name: str = ""


def merged(leaves: list[Leaf], kind: Kind) -> Leaf:
    """One block, whose Markdown gives back their lists, headings and inner quotes."""
    first, parts = leaves[0], []
    for leaf in leaves:
        margin = "    " * max(0, leaf.depth - first.depth - (not first.marker))
        if leaf.kind == "heading":
            margin = "#### "
        elif leaf.marker:
            margin += re.sub("•", "-", leaf.marker) + " "
        elif leaf.aside and kind == "aloud":
            margin = "> "
        parts.append(joined([margin, leaf.body]))
    return Leaf(kind, joined(parts, "\n\n"), first.cut_at, depth=first.depth)
