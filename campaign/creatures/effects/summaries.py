"""An item's effect in a line, as in "3d6 · DEX DC 13, half · level 1"."""

from dataclasses import replace

from django.utils.translation import gettext, ngettext

from campaign.creatures.effects.costs import slots_for
from campaign.creatures.effects.terms import Effect, effect_of, terms_of, terms_words
from campaign.creatures.gear.models import Item
from campaign.table.searching import folded
from campaign.table.wording import distance_words
from rules.effects import place_in_series

TYPE_ICONS = {"flame": "flame", "frost": "snowflake", "lightning": "zap", "radiant": "sun"}


def known_effect(item: Item, *, for_gm: bool) -> Effect:
    """The status that an object gives, and so its save, is the GM's secret until it is used."""
    effect = effect_of(item, item.creature)
    return effect if for_gm or item.is_power else replace(effect, threat=None)


def line_of(item: Item, *, for_gm: bool) -> str:
    effect = known_effect(item, for_gm=for_gm)
    words = terms_words(terms_of(effect), with_types=not item.is_power)
    if item.kind == Item.Kind.KIT and not item.dice:
        words = words[1:]
    if not (effect.harm or item.is_weapon):
        words.append(area_words(item) or (targets_words(item) if item.targets > 1 else ""))
    return " · ".join(filter(None, (*words, cost_words(item))))


def cost_words(item: Item) -> str:
    """Nothing for a feature that has its own uses, under its own name."""
    slots = slots_for(item.creature, item) if item.creature else []
    name = slots[0].resource.name if slots and not slots[0].steps else item.cost
    if folded(name) == folded(item.name):
        return ""
    if place_in_series(folded(name)):
        name = name[:1].lower() + name[1:]
    return f"{name} × {item.cost_amount}" if name and item.cost_amount > 1 else name


def area_words(item: Item) -> str:
    if not item.has_area:
        return ""
    return shape_words(item.area, item.area_size)


def shape_words(shape: str, metres: float) -> str:
    sentence = {
        "circle": gettext("%s radius"),
        "cone": gettext("%s cone"),
        "line": gettext("%s line"),
        "square": gettext("%s square"),
    }[shape]
    return sentence % distance_words(metres)


def targets_words(item: Item) -> str:
    return ngettext("%d target", "up to %d targets", item.targets) % item.targets


def icon_of(item: Item) -> str:
    kind = next(iter(item.damage_types), "") if item.is_weapon else item.harm_type
    if item.harm or item.is_weapon:
        return TYPE_ICONS.get(kind, "wand-sparkles")
    if item.dice or item.temp_hp:
        return "heart-pulse" if item.dice else "shield"
    return "sparkles"
