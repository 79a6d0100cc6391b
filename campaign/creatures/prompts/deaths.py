"""A death that comes of a state, such as thirst, is proposed only while that state lasts.

Its consequence names the states under "while". With none, such as after a failed save, it stays.
"""

from collections.abc import Callable

from campaign.content.rulebook import rulebook
from campaign.creatures.prompts.causes import lasts_while
from campaign.creatures.prompts.models import PROPOSAL, Prompt
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.conditions import in_force
from campaign.table.reverting import CREATED
from campaign.table.state import history
from rules.statuses import forbidding

NO_HP, NO_AIR, PRIVATION = "no_hp", "no_air", "privation"

DEADLY_STATES: dict[str, Callable[[Creature], bool]] = {
    NO_HP: lambda creature: not creature.hp and rulebook().options.at_zero == "dead",
    NO_AIR: lambda creature: bool(forbidding(in_force(creature), "breathing")),
}


@lasts_while(PROPOSAL)
def _is_still_dying(prompt: Prompt) -> bool:
    states = deadly_states(prompt) if prompt.step["effect"] == "dead" else []
    return not states or any(DEADLY_STATES[state](prompt.creature) for state in states)


def deadly_states(prompt: Prompt) -> list[str]:
    if "while" in prompt.step:
        return list(prompt.step["while"])
    return _read_from_the_journal(prompt)


def _read_from_the_journal(prompt: Prompt) -> list[str]:
    """A death proposed by the first release does not name its states, but its step tells them."""
    chain = history.chain(prompt.chain)
    created = {"model": Prompt._meta.label_lower, "id": str(prompt.pk)}
    created_here = created | {"fields": {"archived": CREATED}}
    headline = next((each for each in chain if created_here in each.changes), None)
    if headline is None:
        return []
    told = sorted((each for each in chain if each.step == headline.step), key=lambda it: it.seq)
    # The name that it had then, if the step proposed only one creature's fate.
    names = {each.facts["who"] for each in told if each.kind == "proposed"}
    name = names.pop() if len(names) == 1 else prompt.creature.name
    own = [each for each in told if each.facts.get("who") == name]
    states = []
    for before, entry in zip([None, *own], own, strict=False):
        if before and entry.kind == "proposed":
            if before.kind == "check":
                return []
            if before.kind == "privation":
                states.append(PRIVATION)
            elif before.kind == "tick" and _smothers(before.facts["key"]):
                states.append(NO_AIR)
    fell = any(
        change["id"] == str(prompt.creature_id) and change["fields"].get("hp", (1, 1))[1] == 0
        for change in headline.changes
    )
    return states or ([NO_HP] if fell else [])


def _smothers(key: str) -> bool:
    book = rulebook()
    return key in book.statuses and book.statuses[key].smothers
