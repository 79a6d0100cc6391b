"""What a creature's statuses do to its rolls and its freedom to act."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from rules.modifiers import Modifier
from rules.packs import Crawl, Deed, Forbid, ModifyRolls, Status, StatusEffect, Tag, Tick

MOST_BONUS = 99

Effect = TypeVar("Effect")


@dataclass(frozen=True)
class Condition:
    """A status as one cause gave it."""

    status: Status
    degree: str = ""
    source: str = ""  # Who is feared, or who is in control.
    amount: int | None = None  # Hit points lost per turn, where the cause says so.
    circumstantial: bool = False  # Such as hunger. It may share its key with a GM's status.

    @cached_property
    def effects(self) -> tuple[StatusEffect, ...]:
        deeper = (each.effects for each in self.status.degrees if each.key == self.degree)
        return (*self.status.effects, *next(deeper, ()))

    def depth(self) -> int:
        """A status lists its degrees from the lightest."""
        degrees = enumerate(self.status.degrees, 1)
        return next((depth for depth, each in degrees if each.key == self.degree), 0)

    def has(self, kind: type[Effect]) -> list[Effect]:
        return [effect for effect in self.effects if isinstance(effect, kind)]

    @property
    def reads_its_source(self) -> bool:
        against = any(effect.when == "against_source" for effect in self.has(ModifyRolls))
        return against or self.forbids("approach")

    def forbids(self, *deeds: Deed) -> bool:
        return not self._forbidden.isdisjoint(deeds)

    @cached_property
    def _forbidden(self) -> frozenset[Deed]:
        return frozenset(effect.what for effect in self.has(Forbid))


def status_modifiers(
    conditions: Iterable[Condition], tags: Collection[Tag | str], against: str = ""
) -> list[Modifier]:
    """`against` is the target of a hostile act. The same status twice does not add up."""
    modifiers = {
        (condition.status.key, condition.circumstantial, effect.when): _on(condition, effect.when)
        for condition in sorted(conditions, key=Condition.depth)
        for effect in condition.has(ModifyRolls)
        if effect.when in tags
        or (effect.when == "against_source" and against and against == condition.source)
    }
    return list(modifiers.values())


def _on(condition: Condition, tag: Tag) -> Modifier:
    """Within one status, and with its degree, the effects on the same rolls add up."""
    effects = [each for each in condition.has(ModifyRolls) if each.when == tag]
    value = max(-MOST_BONUS, min(MOST_BONUS, sum(each.value for each in effects)))
    edge, status = sum(each.edge for each in effects), condition.status
    return Modifier("status", status.name, value, edge, detail=f"{status.key}:{tag}")


def forbidding(conditions: Iterable[Condition], *deeds: Deed, against: str = "") -> Status | None:
    """The first status that forbids any of these deeds, or hostility towards `against`."""
    for each in conditions:
        betrays = against and each.source == against and each.forbids("betrayal")
        if betrays or each.forbids(*deeds):
            return each.status
    return None


def ticks(conditions: Iterable[Condition]) -> list[tuple[Status, int]]:
    """Hit points lost at the start of a turn: for each status, by its worst cause."""
    worst: dict[str, tuple[Status, int]] = {}
    for condition in conditions:
        if own := [tick.amount for tick in condition.has(Tick)]:
            amount = sum(own) if condition.amount is None else condition.amount
            if amount > worst.get(condition.status.key, (None, 0))[1]:
                worst[condition.status.key] = condition.status, amount
    return list(worst.values())


def speed(conditions: Collection[Condition], own: float) -> float:
    if forbidding(conditions, "movement"):
        return 0
    return own / 2 if any(each.has(Crawl) for each in conditions) else own
