"""Who answers when a text calls for some foes: a button of a sentence, or a step."""

from collections.abc import Container
from typing import NamedTuple

from django.utils.translation import gettext

from campaign.creatures.sheets.dying import takes_turns
from campaign.creatures.sheets.models import Creature
from campaign.story.cast.people import person_named
from campaign.story.steps.naming import creatures_called, without_number
from campaign.table.refusals import stale
from rules.packs import Text
from rules.table_text import versions


class RollCall(NamedTuple):
    ready: list[Creature]
    missing: int  # To be made from the library, or else copied from the model.
    model: Creature | None


def roll_call(
    name: Text, size: int, taken: Container[Creature], *, takes_copies: bool = True
) -> RollCall:
    """Someone in particular comes in person. Copies that are fighting stay, so that more come."""
    if person := person_for(name, size):
        if not person.hp:
            raise stale(gettext("%s is in no state to act.") % person.real_name)
        return RollCall([] if person in taken else [person], 0, None)
    known = namesakes(name)
    free = [it for it in known if takes_copies and it.hp and it not in taken]
    free = [it for it in free if without_number(it.name) == it.name or not takes_turns.ask(it)]
    ready = sorted(free, key=lambda each: each.hidden)[:size]
    return RollCall(ready, size - len(ready), known[0] if known else None)


def person_for(name: Text, size: int) -> Creature | None:
    found = filter(None, map(person_named, versions(name).values() if size == 1 else ()))
    return next((each for each in found if each.is_person and not each.in_party), None)


def namesakes(name: Text) -> list[Creature]:
    return [each for each in creatures_called(name) if not each.in_party]
