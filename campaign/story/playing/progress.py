"""Recording a press of a button, and reading back what came of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any, ClassVar
from uuid import UUID
from weakref import WeakKeyDictionary

from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.prompts.models import Prompt
from campaign.creatures.prompts.requests import request_answered, roll_requested
from campaign.creatures.sheets.models import Creature
from campaign.story.adventures.models import Part
from campaign.story.playing.models import ButtonAnswer, ButtonUse
from campaign.table.forms import MAX_KEYS, DiceForm, KeysField
from campaign.table.play import Play
from campaign.table.refusals import already_done
from campaign.table.state.remembering import remembered
from rules.adventure import Phrase
from rules.packs import Text

LONGEST_WORDS = 50
LONGEST_ID, LONGEST_KIND, MOST_PHRASES = 40, 10, 30_000
ALIKE = 0.6  # How much of its words a phrase must keep, through an edit, to keep its outcome.

_pressed: WeakKeyDictionary[Play, ButtonUse] = WeakKeyDictionary()


@dataclass(frozen=True)
class Spot:
    """A button, as a form names it."""

    part: UUID
    block: str
    kind: str
    rank: int
    times: int  # How often it had been pressed when it was drawn.
    words: str

    def __str__(self) -> str:
        return ":".join(map(str, vars(self).values()))

    @property
    def address(self) -> str:
        """Within its scene."""
        return f"{self.block}-{self.kind}-{self.rank}"


def kind_of(phrase: Phrase) -> str:
    return type(phrase).__name__.lower()


def spot_of(part: UUID, block: str, phrase: Phrase, rank: int, uses: Sequence["Use"]) -> Spot:
    place = block, kind_of(phrase), rank
    times = sum((each.block, each.kind, each.rank) == place for each in uses)
    return Spot(part, *place, times, phrase.words[:LONGEST_WORDS])


class SpotsField(KeysField):
    def to_python(self, value: Any) -> list[Any]:
        return [self._spot(each) for each in (value or ())[:MAX_KEYS] if each]

    def _spot(self, text: str) -> Spot:
        unknown = ValidationError(gettext("This is not a button of the adventure."))
        try:
            part, block, kind, rank, times, words = text.replace("\0", "").split(":", 5)
            place = UUID(part), block[:LONGEST_ID], kind[:LONGEST_KIND], int(rank)
            spot = Spot(*place, int(times), words[:LONGEST_WORDS])
        except ValueError as error:
            raise unknown from error
        if not 0 <= spot.rank <= MOST_PHRASES:
            raise unknown
        if not Part.find(spot.part):
            raise ValidationError(gettext("This passage is no longer in the adventure."))
        return spot


class ButtonForm(DiceForm):
    """`button` says where the outcome shows. The other fields say what to do, whatever the text."""

    fixed: ClassVar[tuple[str, ...]] = ("button",)

    button = SpotsField(label=_("Button"), required=False)


def press(play: Play, spots: Sequence[Spot], result: Text = "") -> list[ButtonUse]:
    """A second tap, or a second GM's, finds that it has been pressed since it was drawn."""
    for spot in spots:
        before = ButtonUse.where(block=spot.block, kind=spot.kind, rank=spot.rank)
        if len(before) > spot.times and not play.is_replay:
            raise already_done()
    places = ({name: it for name, it in vars(spot).items() if name != "times"} for spot in spots)
    uses = [play.create(ButtonUse, **place, result=result) for place in places]
    if uses:
        _pressed[play] = uses[0]
    return uses


@roll_requested.listen()
def _follow_the_request(play: Play, request: str) -> None:
    if (use := _pressed.get(play)) and not use.archived:
        play.change(use, request=request)


@request_answered.listen()
def _note_the_answer(play: Play, request: str, creature: Creature, passed: bool, /) -> None:
    if use := ButtonUse.where(request=request).first():
        play.create(ButtonAnswer, use=use, creature=creature, passed=passed)


@dataclass(frozen=True)
class Use:
    """A `ButtonUse` and its answers, as values that can be remembered and compared."""

    id: str
    serial: int
    block: str
    kind: str
    rank: int
    words: str
    result: Text
    answers: tuple[tuple[Creature, bool], ...]
    awaited: tuple[Creature, ...]


def uses_in(block_ids: Sequence[str]) -> tuple[Use, ...]:
    """Oldest first."""
    rows = (row for each in block_ids for row in _by_block().get(each, ()))
    return tuple(sorted(map(_use, rows), key=lambda use: use.serial))


@remembered
def _by_block() -> dict[str, list[ButtonUse]]:
    found: dict[str, list[ButtonUse]] = {}
    for row in ButtonUse.where():
        found.setdefault(row.block, []).append(row)
    return found


def _use(row: ButtonUse) -> Use:
    prompts = Prompt.where(kind="request") if row.request else []
    awaited = (each.creature for each in prompts if each.step.get("request") == row.request)
    answers = (it for it in ButtonAnswer.where(use=row) if not it.creature.archived)
    return Use(
        str(row.pk),
        row.serial,
        row.block,
        row.kind,
        row.rank,
        row.words,
        row.result,
        tuple((each.creature, each.passed) for each in answers),
        tuple(each for each in awaited if not each.archived),
    )


def rank_now(use: Use, words: Sequence[str]) -> int | None:
    """Which of a block's phrases of its kind a press was of, now that they have these words."""
    if not use.words:
        return use.rank if use.rank < len(words) else None
    likeness = [SequenceMatcher(None, use.words, it[:LONGEST_WORDS]).ratio() for it in words]
    alike = (rank for rank, ratio in enumerate(likeness) if ratio >= ALIKE)
    return max(alike, key=lambda rank: (likeness[rank], -abs(rank - use.rank)), default=None)


def answers_of(uses: Sequence[Use]) -> dict[Creature, bool]:
    """Whether each passed. One who rolled twice goes by the last roll."""
    return {creature: passed for use in uses for creature, passed in use.answers}
