"""A scene as the GM plays it: each block with its buttons, and what has come of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from campaign.creatures.money.coins import currency
from campaign.creatures.sheets.models import Creature
from campaign.story.adventures.blocks import blocks_of
from campaign.story.adventures.models import Part
from campaign.story.adventures.outline import Scene
from campaign.story.notebook.models import Kind
from campaign.story.notebook.showing import Readership, readership
from campaign.story.playing.knowing import known_in
from campaign.story.playing.progress import (
    Spot,
    Use,
    answers_of,
    kind_of,
    rank_now,
    spot_of,
    uses_in,
)
from campaign.table.state.remembering import remembered
from rules.adventure import Block, Phrase, Roll, Shop, resolved
from rules.adventure.prices import offer_in

SHOWINGS = (Kind.PASSAGE, Kind.TITLE, Kind.HANDOUT)
SENTENCE_ENDS = (". ", "! ", "? ", ".\n", "!\n", "?\n", "|", "\n\n")


class Progress(NamedTuple):
    uses: tuple[Use, ...] = ()
    shown: tuple[Readership | None, ...] = (None,) * len(SHOWINGS)


@dataclass(frozen=True)
class Button:
    phrase: Phrase
    spot: Spot
    uses: tuple[Use, ...]

    @property
    def answers(self) -> dict[Creature, bool]:
        return answers_of(self.uses)

    @property
    def awaited(self) -> list[Creature]:
        return list(dict.fromkeys(each for use in self.uses for each in use.awaited))

    @property
    def is_check(self) -> bool:
        """Whether passing it may earn a clue."""
        return not self.phrase.save if isinstance(self.phrase, Roll) else bool(self.answers)


@dataclass(frozen=True)
class Passage:
    part: Part
    id: str
    ids: tuple[str, ...]
    block: Block
    buttons: tuple[Button, ...]
    shown: dict[Kind, Readership | None]

    def in_the_sentence_of(self, button: Button) -> list[Button]:
        """It and the others of its kind, such as all the foes of "six goblins and their chief"."""
        groups: list[list[Button]] = []
        for each in self.buttons:
            if each.spot.kind != button.spot.kind:
                continue
            last = groups[-1][-1].phrase if groups else None
            between = self.part.source[last.end : each.phrase.start] if last else SENTENCE_ENDS[0]
            is_apart = last and last.secret != each.phrase.secret
            if is_apart or any(end in between for end in SENTENCE_ENDS):
                groups.append([])
            groups[-1].append(each)
        return next(group for group in groups if button in group)


class Place(NamedTuple):
    """A passage among those of its scene."""

    scene: Sequence[Passage]
    at: int

    @property
    def passage(self) -> Passage:
        return self.scene[self.at]

    def rolled_above(self) -> Iterator[Button]:
        """The buttons that someone has rolled for, the nearest first."""
        for passage in self.scene[self.at :: -1]:
            yield from (each for each in reversed(passage.buttons) if each.answers)


def passages_of(scene: Scene) -> list[Passage]:
    return [passage for part in scene.parts for passage in _passages(part)]


def _passages(part: Part) -> Iterator[Passage]:
    known, progress = known_in(part.adventure), _progress_of(part)
    for stored in blocks_of(part):
        block = resolved(stored.block, known)
        if not all(map(_is_playable, block.phrases)):
            block = replace(block, phrases=tuple(filter(_is_playable, block.phrases)))
        uses, shown = progress.get(stored.id, Progress())
        buttons = _buttons(part, stored.id, block.phrases, uses)
        yield Passage(
            part, stored.id, stored.ids, block, buttons, dict(zip(SHOWINGS, shown, strict=True))
        )


def _is_playable(phrase: Phrase) -> bool:
    """Prices open a shop only at a table that knows their coins."""
    if not isinstance(phrase, Shop):
        return True
    return bool(currency().terms(offer_in(phrase.wares.partition("\n")[0]).price))


@remembered
def _progress_of(part: Part) -> dict[str, Progress]:
    """By block. While it stays the same, what is played elsewhere does not redraw the scene."""
    every = {
        each.id: Progress(uses_in(each.ids), tuple(_shown(each.ids, kind) for kind in SHOWINGS))
        for each in blocks_of(part)
    }
    return {block: progress for block, progress in every.items() if progress != Progress()}


def _shown(block_ids: Sequence[str], kind: Kind) -> Readership | None:
    return next((found for each in block_ids if (found := readership(each, kind))), None)


def _buttons(
    part: Part, block_id: str, phrases: Sequence[Phrase], uses: Sequence[Use]
) -> tuple[Button, ...]:
    words: dict[str, list[str]] = {}
    ranks = []
    for phrase in phrases:
        same_kind = words.setdefault(kind_of(phrase), [])
        ranks.append(len(same_kind))
        same_kind.append(phrase.words)
    placed = [(use.kind, rank_now(use, words.get(use.kind, ())), use) for use in uses]
    return tuple(
        Button(
            phrase,
            spot_of(part.pk, block_id, phrase, rank, uses),
            tuple(use for kind, at, use in placed if (kind, at) == (kind_of(phrase), rank)),
        )
        for phrase, rank in zip(phrases, ranks, strict=True)
    )
