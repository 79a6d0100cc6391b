"""The closed list of steps. Each is a function from its arguments to the actions that it plays."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, TypeVar

from django.utils.translation import gettext_lazy as _

from campaign.story.steps.arguments import Argument
from campaign.table.registry import enrol
from campaign.table.searching import folded
from campaign.table.wording import in_each_language

# The headings of the editor's menu, in its order.
GROUPS = {
    "rolls": _("Rolls"),
    "fights": _("Fights and loot"),
    "story": _("Story"),
    "journey": _("Time and the road"),
    "hazards": _("Hazards"),
}


class Call(NamedTuple):
    action: str
    fields: dict[str, Any]


def call(action: str, /, **fields: Any) -> Call:
    """An action by its name, with its fields as the API takes them. A row stands for its id."""
    return Call(action, fields)


Calls = Iterator[Call]
Function = TypeVar("Function", bound=Callable[..., Calls])


@dataclass(frozen=True, eq=False)
class StepKind:
    key: str
    word: object  # What follows the slash. It is lazily translated, and read in every language.
    label: object
    icon: str
    group: str
    tab: str  # The GM's tab where what follows is played.
    arguments: Mapping[str, Argument]
    calls: Callable[..., Calls]
    is_offered: Callable[[], object] = lambda: True  # In the editor's menu, at this table.


STEPS: dict[str, StepKind] = {}


def step(
    word: object,
    label: object,
    *,
    icon: str,
    group: str,
    tab: str = "",
    is_offered: Callable[[], object] = lambda: True,
    **arguments: Argument,
) -> Callable[[Function], Function]:
    """Register a generator under its own name. Each call is played before it is resumed."""

    def register(calls: Function) -> Function:
        key = calls.__name__
        enrol(
            STEPS, key, StepKind(key, word, label, icon, group, tab, arguments, calls, is_offered)
        )
        return calls

    return register


@cache
def kinds_by_word() -> dict[str, StepKind]:
    kinds: dict[str, StepKind] = {}
    for kind in STEPS.values():
        for word in {plain_word(each) for each in in_each_language(kind.word).values()}:
            enrol(kinds, word, kind)
    return kinds


def plain_word(word: str) -> str:
    return " ".join(re.findall(r"\w+", folded(word)))
