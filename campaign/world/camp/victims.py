"""Whom an event singles out."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.table.play import Play

POOL_LABELS = {"watch": _("On watch"), "wounded": _("Wounded"), "sleeper": _("Asleep")}

Drawn = TypeVar("Drawn")


def draw_victim(play: Play, pools: Iterable[str], watch: int) -> Creature | None:
    """From the first of these pools that has anyone on their feet."""
    standing = [each for each in access.present(play.seat) if each.hp]
    members = {
        "watch": [each for each in standing if each.watch == watch],
        "wounded": [each for each in standing if each.hp < each.hp_max],
        "sleeper": [each for each in standing if each.watch != watch],
    }
    return draw_one(play, next((members[pool] for pool in pools if members[pool]), []))


def draw_one(play: Play, among: Sequence[Drawn]) -> Drawn | None:
    """By the server, since nobody owns a three-sided die."""
    if len(among) < 2:
        return among[0] if among else None
    with play.dice.thrown_for("", by_hand=False):
        return among[play.dice.roll(1, len(among), "draw")[0] - 1]
