"""Poor light weighs on a roll as a status would."""

from collections.abc import Iterator
from typing import cast

from campaign.characters.models import LIGHTS, Creature
from campaign.library.content import Rulebook
from campaign.statuses.conditions import CIRCUMSTANCES, circumstance, from_statuses
from rules.light import Light, gloom
from rules.statuses import Condition, status_modifiers

GLOOM = "light"


def light_on(book: Rulebook, creature: Creature) -> Light:
    if not (creature.light and book.options.hazards):
        return book.light
    return "bright" if any(it.is_burning for it in creature.gear) else cast(Light, creature.light)


def _gloom(book: Rulebook, creature: Creature, looking_at: Creature) -> Iterator[Condition]:
    if creature.darkvision or creature.blindsight:
        return
    light = light_on(book, looking_at)
    effect = gloom(light, dim_needs_sight=book.options.dim_light == "sight")
    if effect is None:
        return
    blindness = status_modifiers(from_statuses(book, creature), ["sight"])
    if effect.when != "sight" or all(part.edge > effect.edge for part in blindness):
        yield circumstance(GLOOM, LIGHTS[light], effect)


CIRCUMSTANCES.append(_gloom)
