"""The kit that an adventure's preview proposes, and that preview under the kit that is chosen."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import starmap
from typing import TypedDict

from campaign.content import shelf
from campaign.content.kits import built_in_kit
from campaign.content.options.models import TableOptions
from campaign.creatures.sheets.models import Creature
from campaign.library.kits.changing import take_kit, tell_kit
from campaign.library.kits.panels import KitOffer, offer_of
from campaign.story.adventures.models import Adventure
from campaign.table.models import Seat
from campaign.table.play import Play
from campaign.table.state.rows import current
from rules.adventure.kit_cues import CUES, suited_kit
from rules.options import CoreKey
from rules.packs.kits import KitKey

KEEP = "-"


class Proposal(TypedDict):
    kit: KitOffer
    value: str  # Of the import's field `kit`.
    cues: list[str]
    current: KitOffer
    is_taken: bool


def _answer(kit: KitKey, core: CoreKey) -> str:
    return f"{kit} {core}".strip()


def kit_answers() -> dict[str, str]:
    return {each: each for each in (KEEP, *starmap(_answer, CUES))}


def take_answer(play: Play, answer: str) -> None:
    chosen = next((each for each in CUES if _answer(*each) == answer), None)
    if chosen and take_kit(play, built_in_kit(*chosen)):
        tell_kit(play)


def proposal_for(text: str, answer: str | None) -> Proposal | None:
    """Only a first adventure has one. It starts as taken where the GM has chosen nothing yet."""
    suited = None if Adventure.where() else suited_kit(text)
    if suited is None or suited.kit == shelf.current_kit():
        return None
    value = _answer(suited.kit, suited.core)
    is_new = TableOptions.current().created_at is None and not Creature.where()
    return {
        "kit": {**offer_of(suited.kit), "core": built_in_kit(suited.kit, suited.core).options.core},
        "value": value,
        "cues": list(suited.cues),
        "current": offer_of(shelf.current_kit()),
        "is_taken": is_new if answer is None else answer == value,
    }


@contextmanager
def as_proposed(seat: Seat, proposal: Proposal | None) -> Iterator[None]:
    """The table with the library that it would then have. Nothing is stored."""
    with current.state.copy().as_current():
        if proposal and proposal["is_taken"]:
            Play(seat).change(TableOptions.current(), kit=proposal["kit"]["key"])
        yield
