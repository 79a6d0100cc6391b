"""Foes of one kind share a turn, where the table has chosen so."""

from collections import Counter
from collections.abc import Iterable, Sequence

from campaign.content.rulebook import rulebook
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.conditions import from_statuses
from campaign.story.steps.naming import without_number
from campaign.table.state.remembering import remembered
from rules.packs import Control
from rules.turns import Order


@remembered
def shared_kind(creature: Creature) -> str:
    """Empty for one who plays alone: someone in particular, or a foe that another controls."""
    if not rulebook().options.grouped_turns or creature.is_person or is_controlled(creature):
        return ""
    return creature.kind_key


def is_controlled(creature: Creature) -> bool:
    return any(each.has(Control) for each in from_statuses(creature))


def by_kind(creatures: Iterable[Creature]) -> list[list[Creature]]:
    groups: dict[object, list[Creature]] = {}
    for creature in creatures:
        groups.setdefault(shared_kind(creature) or creature, []).append(creature)
    return list(groups.values())


def fellow_in(order: Order, creature: Creature) -> Creature | None:
    """One of its kind who is still standing in the fight."""
    if not (kind := shared_kind(creature)):
        return None
    grouped = Creature.among(place.who for place in order.present if place.group)
    return next(
        (it for it in grouped if it != creature and it.hp and shared_kind(it) == kind), None
    )


def without_strays(order: Order) -> Order:
    """Those who have changed sides or fallen under a charm take their own turns from now on."""
    for who in [place.who for place in order.places if place.group]:
        if _is_a_stray(who):
            order = order.parted(who)
    return order


@remembered
def _is_a_stray(who: str) -> bool:
    return (creature := Creature.find(who)) is not None and not shared_kind(creature)


def group_name(members: Sequence[Creature]) -> str:
    """As in "Goblin × 4". Give it only those whom the reader may know of."""
    if len(members) == 1:
        return members[0].name
    [(stem, _count)] = Counter(without_number(each.name) for each in members).most_common(1)
    return f"{stem} ×\u00a0{len(members)}"


def copy_number(creature: Creature) -> str:
    """The 4 of "Goblin 4"."""
    return creature.name.removeprefix(without_number(creature.name)).strip()
