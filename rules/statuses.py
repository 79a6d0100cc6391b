"""What a creature's statuses do to its rolls and its freedom to act."""

from collections.abc import Collection, Iterable

from rules.modifiers import Modifier
from rules.packs import Deed, Forbid, ModifyRolls, Status, Tag


def status_modifiers(statuses: Iterable[Status], tags: Collection[Tag]) -> list[Modifier]:
    distinct = {status.key: status for status in statuses}  # The same one twice does not add up.
    return [
        Modifier("status", status.name, effect.value, effect.edge)
        for status in distinct.values()
        for effect in status.effects
        if isinstance(effect, ModifyRolls) and effect.when in tags
    ]


def forbidding(statuses: Iterable[Status], *deeds: Deed) -> Status | None:
    """The first status that forbids any of these deeds."""
    for status in statuses:
        if any(isinstance(effect, Forbid) and effect.what in deeds for effect in status.effects):
            return status
    return None
