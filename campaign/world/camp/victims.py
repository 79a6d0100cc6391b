"""Whom an event singles out."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.table.play import Play

POOL_LABELS = {"watch": _("On watch"), "wounded": _("Wounded"), "sleeper": _("Asleep")}

Drawn = TypeVar("Drawn")


def in_pool(creature: Creature, pool: str, watch: int) -> bool:
    return {
        "watch": creature.watch == watch,
        "wounded": creature.hp < creature.hp_max,
        "sleeper": creature.watch != watch,
    }[pool]


def draw_victim(play: Play, pools: Iterable[str], watch: int) -> Creature | None:
    """From the first of these pools that has anyone on their feet."""
    standing = [each for each in access.present(play.seat) if each.hp]
    groups = ([each for each in standing if in_pool(each, pool, watch)] for pool in pools)
    return draw_one(play, next(filter(None, groups), []))


def draw_one(play: Play, among: Sequence[Drawn]) -> Drawn | None:
    """By the server, since nobody owns a three-sided die."""
    if len(among) < 2:
        return among[0] if among else None
    with play.dice.thrown_for("", by_hand=False):
        return among[play.dice.roll(1, len(among), "draw")[0] - 1]
