"""An actor of Foundry's dnd5e system, of any version. Its totals are worked out as Foundry does."""

from collections.abc import Iterator
from typing import Any

from rules.stat_blocks.abilities import Abilities
from rules.stat_blocks.assembling import assembled
from rules.stat_blocks.foundry_items import Actor, passage_of, system_of
from rules.stat_blocks.printed import ABILITIES, Passage, StatBlock, modifier_of
from rules.stat_blocks.values import (
    at,
    fields_of,
    list_of,
    number_of,
    proficiency,
    text_of,
    whole_of,
)

KEYS = dict(zip(("str", "dex", "con", "int", "wis", "cha"), ABILITIES, strict=True))
SIZES = {"sm": "Small", "med": "Medium", "lg": "Large", "grg": "Gargantuan"}
SKILLS = {
    "acr": "Acrobatics", "ani": "Animal Handling", "arc": "Arcana", "ath": "Athletics",
    "dec": "Deception", "his": "History", "ins": "Insight", "itm": "Intimidation",
    "inv": "Investigation", "med": "Medicine", "nat": "Nature", "prc": "Perception",
    "prf": "Performance", "per": "Persuasion", "rel": "Religion", "slt": "Sleight of Hand",
    "ste": "Stealth", "sur": "Survival",
}  # fmt: skip
LISTS = {"resistances": "dr", "vulnerabilities": "dv", "immunities": "di", "conditions": "ci"}
UNARMOURED = {
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
}
MOVES = ("walk", "burrow", "climb", "fly", "swim")
SENSES = ("darkvision", "blindsight", "tremorsense", "truesight")
MOST_ITEMS = 500


def is_actor(document: Any) -> bool:
    return bool(at(system_of(document), "abilities.str") and at(system_of(document), "attributes"))


def block_of_actor(document: dict[str, Any]) -> StatBlock:
    system, abilities = system_of(document), Abilities()
    for name, key in KEYS.items():
        if (score := whole_of(at(system, f"abilities.{name}.value"))) is not None:
            abilities.add(key, [(score, True)])
    items = list_of(document.get("items"))[:MOST_ITEMS]
    levels = (whole_of(at(system_of(it), "levels")) or 0 for it in items)
    actor = Actor(
        name=" ".join(text_of(document.get("name")).split()),
        system=system,
        modifiers={
            it: modifier_of(abilities.scores[key])
            for it, key in KEYS.items()
            if key in abilities.scores
        },
        proficiency=proficiency(max(number_of(at(system, "details.cr")) or 0, sum(levels))) or 2,
    )
    size = text_of(at(system, "traits.size"))
    kind = text_of(at(system, "details.type.custom", "details.type.value", "details.type"))
    figures = {
        "description": text_of(
            [f"{SIZES.get(size, size.title())} {kind}", at(system, "details.alignment")]
        ),
        "hp": text_of(at(system, "attributes.hp.max", "attributes.hp.formula")),
        "armour_class": "" if _changes_armour(document, items) else _armour_class(actor, items),
        "speed": _lengths(at(system, "attributes.movement"), MOVES)
        or text_of(at(system, "attributes.speed.value")),
        "senses": _lengths(at(system, "attributes.senses"), SENSES)
        or text_of(at(system, "traits.senses")),
        "saves": ", ".join(_saves(actor)),
        "skills": ", ".join(_skills(actor)),
        "languages": _listed(at(system, "traits.languages")),
        "challenge": text_of(at(system, "details.cr")),
        **{name: _listed(at(system, f"traits.{key}")) for name, key in LISTS.items()},
    }
    spells = text_of([at(item, "name") for item in items if at(item, "type") == "spell"])
    passages = [found for item in items for found in passage_of(item, actor)]
    passages += [Passage("Spells", spells, "traits")] if spells else []
    return assembled(actor.name, figures, abilities, passages)


def _changes_armour(document: dict[str, Any], items: list[Any]) -> bool:
    """By an active effect, which only Foundry can work out."""
    passed_on = (it for item in items for it in list_of(at(item, "effects")) if at(it, "transfer"))
    return any(
        "attributes.ac" in str(at(change, "key"))
        for effect in (*list_of(document.get("effects")), *passed_on)
        for change in list_of(at(effect, "changes", "system.changes"))
        if not at(effect, "disabled")
    )


def _armour_class(actor: Actor, items: list[Any]) -> str:
    armour = at(actor.system, "attributes.ac")
    way = text_of(at(armour, "calc"))
    if way in ("", "flat"):
        return text_of(at(armour, "flat", "value"))
    worn = {
        text_of(at(own, "type.value", "armor.type")): own
        for own in (system_of(item) for item in items if at(item, "type") == "equipment")
        if at(own, "equipped")
    }
    shield = _protection(worn.get("shield"))
    if way == "natural":
        base = text_of(at(armour, "flat"))
    elif way != "default":
        base = actor.formula(UNARMOURED.get(way) or at(armour, "formula")) or ""
    elif kind := next((each for each in ("heavy", "medium", "light") if each in worn), ""):
        most = whole_of(at(worn[kind], "armor.dex"))
        agility = min(actor.modifiers.get("dex", 0), 99 if most is None else most)
        base = str(_protection(worn[kind]) + (0 if kind == "heavy" else agility))
    else:
        base = str(_protection(worn.get("natural")) or 10)
        base = actor.formula(f"{base} + @abilities.dex.mod") or ""
    return str(int(base) + shield) if base.isascii() and base.isdigit() and len(base) < 3 else ""


def _protection(armour: Any) -> int:
    return sum(whole_of(at(armour, each)) or 0 for each in ("armor.value", "armor.magicalBonus"))


def _lengths(given: Any, names: tuple[str, ...]) -> str:
    unit = "m" if at(given, "units") == "m" else "ft."
    lengths = {it: number_of(at(given, it, f"ranges.{it}", f"speeds.{it}")) for it in names}
    words = ", ".join(f"{name} {length:g} {unit}" for name, length in lengths.items() if length)
    return words.removeprefix("walk ") or ("0 m" if lengths.get("walk") == 0 else "")


def _listed(trait: Any) -> str:
    words = [text_of(each) for each in list_of(at(trait, "value"))]
    physical = ["bludgeoning", "piercing", "slashing"]
    bypassed = [each for each in words if each in physical] if at(trait, "bypasses") else []
    plain = [each for each in words if each not in (*bypassed, "physical")]
    bypassed = physical if "physical" in words else bypassed
    ordinary = f"{', '.join(bypassed)} from nonmagical attacks" if bypassed else ""
    return "; ".join(filter(None, (", ".join(plain), ordinary, text_of(at(trait, "custom")))))


def _total(actor: Actor, ability: str, training: Any, bonus: Any) -> int | None:
    """None where it is only the ability's modifier."""
    added = int(actor.proficiency * (number_of(training) or 0)) + (
        whole_of(actor.formula(bonus)) or 0
    )
    return actor.modifiers[ability] + added if added and ability in actor.modifiers else None


def _saves(actor: Actor) -> Iterator[str]:
    for name in KEYS:
        own = at(actor.system, f"abilities.{name}")
        total = _total(actor, name, at(own, "proficient"), at(own, "bonuses.save"))
        yield from [] if total is None else [f"{name} {total:+}"]


def _skills(actor: Actor) -> Iterator[str]:
    for key, own in fields_of(at(actor.system, "skills")).items():
        total = _total(
            actor, text_of(at(own, "ability")), at(own, "value"), at(own, "bonuses.check")
        )
        yield from [f"{SKILLS[key]} {total:+}"] if total is not None and key in SKILLS else []
