"""Poor light weighs on a roll as a status would."""

from typing import cast

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import Rulebook, rulebook
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses import conditions
from campaign.creatures.statuses.conditions import in_force
from campaign.table.clock import LIGHTS
from campaign.world.hazards.places import Bearing, light_at_token
from campaign.world.hazards.scene import scene_light
from rules.light import Light, gloom
from rules.statuses import Condition, status_modifiers

OUT_OF_SIGHT = _("Target out of sight")
TOO_FAR = _("{light}, beyond darkvision")


def own_light(creature: Creature) -> Light | None:
    """The one that the GM gave it, which no map overrides."""
    if not creature.light:
        return None
    return "bright" if any(it.is_burning for it in creature.gear) else cast(Light, creature.light)


def light_on(creature: Creature) -> Light:
    if not rulebook().options.hazards:
        return "bright"
    return own_light(creature) or light_at_token.ask(creature) or scene_light()


@conditions.roll_conditions.listen()
def on_a_roll(creature: Creature) -> list[Condition]:
    sees_anyway = creature.darkvision or creature.blindsight
    light = "bright" if sees_anyway else light_on(creature)
    return [*in_force(creature), *_penalty(creature, light, LIGHTS[light])]


def on_an_attack(
    book: Rulebook, creature: Creature, target: Creature, bearing: Bearing | None
) -> list[Condition]:
    """All that is in force, and the light at the target."""
    felt = in_force(creature)
    if creature.blindsight or not book.options.hazards:
        return felt
    given = own_light(target)
    if bearing and bearing.metres is None and not given:
        return felt + _penalty(creature, "dark", OUT_OF_SIGHT)
    light = given or (bearing.light if bearing else _light_between(creature, target))
    if not creature.darkvision:
        return felt + _penalty(creature, light, LIGHTS[light])
    if bearing and (bearing.metres or 0) > creature.darkvision:
        return felt + _penalty(creature, light, format_lazy(TOO_FAR, light=LIGHTS[light]))
    return felt


def _light_between(creature: Creature, target: Creature) -> Light:
    """They are not both on the map. If one is, the other shares its light."""
    if at_attacker := light_at_token.ask(creature):
        return own_light(creature) or at_attacker
    return light_at_token.ask(target) or scene_light()


def _penalty(creature: Creature, light: Light, name: object) -> list[Condition]:
    effect = gloom(light, dim_needs_sight=rulebook().options.dim_light == "sight")
    if effect is None:
        return []
    blindness = status_modifiers(conditions.from_statuses(creature), ["sight"])
    if effect.when == "sight" and any(part.edge <= effect.edge for part in blindness):
        return []
    return [conditions.circumstance("light", name, effect)]
