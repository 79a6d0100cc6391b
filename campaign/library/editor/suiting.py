"""Which fields and choices the editor offers, for this entry and at this table."""

from campaign.content.modules import is_on, unused_item_kinds
from campaign.content.rulebook import rulebook
from campaign.creatures.gear.kinds import ALWAYS, NEEDS, RIDER, SHOWN_FOR
from campaign.creatures.gear.models import Item
from campaign.library.editor.words import names_for
from campaign.table.models import Facts
from rules.packs import Content, HeroSpec, ItemSpec

# By "Model.field", or else by field: the modules of which one must be on.
MODULES_OF_FIELDS = {
    **dict.fromkeys(
        ("damage_types", "harm_type", "extra_type", "resistances", "vulnerabilities"),
        ("damage_types",),
    ),
    "immune_to_types": ("damage_types",),
    **dict.fromkeys(("ItemSpec.status", "immune_to_statuses"), ("statuses",)),
    **dict.fromkeys(("darkvision", "blindsight", "smothers"), ("hazards",)),
    "survival": ("survival",),
    "Terrain.is_ruling": ("survival",),
    "difficult": ("travel",),
}
MODULES_OF_CHOICES = {
    ("effect", "status"): ("statuses",),
    ("effect", "infect"): ("disease",),
    ("effect", "spoil_supplies"): ("hunger", "thirst"),
    ("role", "fall"): ("hazards",),
    ("role", "airless"): ("hazards",),
}
LINES = ("DamageType.save", "base", "plus", "plus_plus", "save_is_ruling")
# Choosing one of these brings up the fields that depend on it.
REDRAWING = ("kind", "saving", "status", "area")
# Folded away.
SELDOM = {
    *("rule", "smothers", "role", "degrees", "ruling", "is_ruling", "save_is_ruling"),
    *("unit_option", "victim", "hunt", "branch", "Way.sense", "costs_item", "Way.saves"),
    *("skills", "immune_to_types", "immune_to_statuses", "speed", "CreatureSpec.sense"),
    *("darkvision", "blindsight", "boss", "psychic"),
    *("concept", "description", "emblem", "CreatureSpec.level", "experience", "money"),
    *("trained_saves", "CreatureSpec.saves", "resources", "traits", "HeroSpec.notes", "rolls"),
    *("resistances", "vulnerabilities", "HeroSpec.attacks_per_turn"),
    *("to_hit", "whole_damage", "long_range", "extra_dice", "extra_type", "innate", "on_self"),
    *(
        "adds_ability",
        "temp_hp",
        "repeats_save",
        "cost_amount",
        "more_dice",
        "equipped",
        "per_turn",
    ),
    *("SkillSpec.total", "left", "recharge", "Band.text", "Band.share", "Band.tone"),
}
USUAL_FOR_HEROES = ("concept", "emblem", "level", "money", "skills", "resources")


def is_offered(model: type[Content], written: Facts, name: str) -> bool:
    """One that has a value is shown all the same."""
    names, book = names_for(model, name), rulebook()
    idle = {
        *(("defence", "modifiers") if book.core.has_scores else ("armour_class", "scores")),
        *(() if book.coins else ("money", "price")),
        *(() if book.levels else ("experience",)),
        *(() if book.options.damage_lines else LINES),
    }
    if any(each in idle or not is_on(MODULES_OF_FIELDS.get(each, ())) for each in names):
        return False
    return not issubclass(model, ItemSpec) or _suits_the_item(written, name)


def _suits_the_item(written: Facts, name: str) -> bool:
    kind = written.get("kind", "other")
    suited = {"key", *ALWAYS, *SHOWN_FOR.get(kind, ()), *["damage_types"] * (kind in Item.WEAPONS)}
    if kind in (*Item.SPELLS, Item.Kind.FEATURE):
        suited -= {"quantity", "price"}
    chosen_first = (each for each in NEEDS.get(name, ()) if each in REDRAWING)
    return name in suited and all(map(written.get, chosen_first))


def is_seldom(model: type[Content], written: Facts, name: str) -> bool:
    if issubclass(model, HeroSpec) and name in USUAL_FOR_HEROES:
        return False
    if issubclass(model, ItemSpec) and written.get("kind") in Item.WEAPONS:
        return name in SELDOM or name in (*RIDER, "cost")
    return not SELDOM.isdisjoint(names_for(model, name))


def is_a_choice(name: str, key: str) -> bool:
    if name == "kind":
        return key not in unused_item_kinds()
    return is_on(MODULES_OF_CHOICES.get((name, key), ()))
