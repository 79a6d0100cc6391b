"""A template's HTML, kept with what it read, and the least that turns one such HTML into another.

A template may read plain values and nothing else. The `piece` and `rows` tags cut it into pieces,
each of which is drawn again, and sent again, only when what that piece read has changed.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

from django.template import Context
from django.utils.safestring import SafeString

from campaign.table.watching import MISSING, reads_alike, watched

DIGEST_BYTES = 5
PLACE = SafeString("<place-of-a-piece>")  # No text holds this, since text is escaped.
OWN_ID = re.compile(r'<[^>]*?\sid="([\w-]+)"')

Lookup = Callable[[str], Any]  # Gives `MISSING` for a name that it does not know.

_by_digest: "WeakValueDictionary[str, Drawing]" = WeakValueDictionary()


@dataclass(eq=False, slots=True, weakref_slot=True)
class Drawing:
    texts: list[str]  # Before each piece, then after the last.
    pieces: dict[Hashable, "Drawing"]
    read: dict[str, Any]
    digest: str = field(init=False)
    element: str = field(init=False)  # A piece is one element. With no id, it is never sent alone.

    def __post_init__(self) -> None:
        content = "\0".join([*self.texts, *(each.digest for each in self.pieces.values())])
        self.digest = hashlib.blake2s(content.encode(), digest_size=DIGEST_BYTES).hexdigest()
        self.element = found[1] if (found := OWN_ID.match(self.texts[0])) else ""
        # Seats and tables draw many of the same texts, which are then kept once.
        if (twin := _by_digest.setdefault(self.digest, self)).texts == self.texts:
            self.texts = twin.texts

    @property
    def html(self) -> SafeString:
        return SafeString("".join(_markup(self, None)))

    def holds_for(self, lookup: Lookup) -> bool:
        return all(reads_alike(seen, lookup(name)) for name, seen in self.read.items())


class Sketch:
    """A drawing under way. To its template's context, it is the layer that holds the values."""

    def __init__(self, lookup: Lookup, former: Drawing | None) -> None:
        self.lookup, self.former_pieces = lookup, former.pieces if former else {}
        self.read: dict[str, Any] = {}
        self.pieces: dict[Hashable, Drawing] = {}
        self.times_met = Counter[Hashable]()

    def __contains__(self, name: str) -> bool:
        return self[name] is not MISSING

    def __getitem__(self, name: str) -> Any:
        if name not in self.read:
            self.read[name] = watched(self.lookup(name))
        return self.read[name]

    def drawn_by(self, render: Callable[[Context], str], outer: Context) -> Drawing:
        context = outer.new(self)  # type: ignore[arg-type]
        context.push(sketch=self)
        return Drawing(render(context).strip().split(PLACE), self.pieces, self.read)


def changes(former: Drawing | None, drawing: Drawing) -> str:
    """For htmx, on an element that holds `former`: its new content, or only some of its pieces."""
    return _changed_pieces(former, drawing) or "".join(_markup(drawing, former))


def swap(element: str, former: Drawing | None, drawing: Drawing, style: str) -> str:
    """Like `changes`, but it names its element."""
    if pieces := _changed_pieces(former, drawing):
        return pieces
    markup = "".join(_markup(drawing, former))
    return f'<hx-partial hx-target="#{element}" hx-swap="{style}">{markup}</hx-partial>'


def _changed_pieces(former: Drawing | None, drawing: Drawing) -> str:
    """Nothing if more than the content of some pieces has changed."""
    if not former or former.texts != drawing.texts or list(former.pieces) != list(drawing.pieces):
        return ""
    pairs = zip(former.pieces.values(), drawing.pieces.values(), strict=True)
    changed = [(old, new) for old, new in pairs if old.digest != new.digest]
    if not all(old.element and new.element for old, new in changed):
        return ""
    return "".join(swap(old.element, old, new, "outerMorph") for old, new in changed)


def _markup(drawing: Drawing, former: Drawing | None) -> Iterator[str]:
    """For pieces that the page has, `<!--keep ID 3-->` stands for that element and the next two."""
    shown = former.pieces if former else {}
    followers = _followers(former) if former else {}
    kept: list[str] = []
    for text, (key, piece) in zip(drawing.texts[:-1], drawing.pieces.items(), strict=True):
        old = shown.get(key)
        is_kept = old and old.digest == piece.digest and piece.element
        if kept and (text or not is_kept or followers.get(kept[-1]) != piece.element):
            yield f"<!--keep {kept[0]} {len(kept)}-->"
            kept = []
        yield text
        if is_kept:
            kept.append(piece.element)
        else:
            yield from _markup(piece, old)
    if kept:
        yield f"<!--keep {kept[0]} {len(kept)}-->"
    yield drawing.texts[-1]


def _followers(drawing: Drawing) -> dict[str, str]:
    """By a piece's id, that of the piece which comes right after it."""
    ids = [each.element for each in drawing.pieces.values()]
    return {ids[at - 1]: ids[at] for at in range(1, len(ids)) if not drawing.texts[at]}
