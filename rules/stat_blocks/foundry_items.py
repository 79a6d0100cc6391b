"""A Foundry actor's weapons and features, worded as a stat block would print them.

Up to dnd5e 3, an item holds its own roll. Since 4, it has activities, which its text refers to.
"""

import re
from dataclasses import dataclass
from typing import Any

from rules.stat_blocks.attacks import FORMAL, HIT
from rules.stat_blocks.damage import amounts
from rules.stat_blocks.effects import power_in, rider_in
from rules.stat_blocks.figures import formula_of
from rules.stat_blocks.passages import named_passages
from rules.stat_blocks.printed import Passage
from rules.stat_blocks.values import at, fields_of, list_of, text_of, whole_of

SUM = re.compile(r"(?:[-+]?(?:[0-9]{0,3}d)?[0-9]{1,4}(?![0-9d])){1,12}")
ENRICHER = re.compile(
    r"\[\[(/attack|/damage|/save|/item|lookup)\b([^\[\]]{0,300}+)\]\](?:\{([^{}]*+)\})?"
)
OPENING = re.compile(r"^[ .]*+")
PARTS = {
    "action": "actions",
    "bonus": "actions",
    "": "traits",
    "none": "traits",
    "special": "traits",
}
PERIODS = {"day": "{}/Day", "lr": "{}/Day", "sr": "Recharges after a Short Rest"}
LONGEST_TEXT = 30_000


@dataclass(frozen=True)
class Actor:
    name: str
    system: dict[str, Any]
    modifiers: dict[str, int]  # By Foundry's keys.
    proficiency: int

    def formula(self, written: Any, modifier: int = 0) -> str | None:
        """With its references filled in. None unless that makes it a sum of dice and numbers."""
        known = {f"@abilities.{name}.mod": value for name, value in self.modifiers.items()}
        known |= {"@mod": modifier, "@prof": self.proficiency, "@attributes.prof": self.proficiency}
        text = re.sub(r"\[[^\[\]]*+\]|\s", "", str(written)[:200])
        text = re.sub(r"@[\w.]+", lambda it: str(known.get(it[0], "?")), text)
        text = text.replace("+-", "-").replace("--", "+").replace("++", "+")
        return formula_of(text) if SUM.fullmatch(text) else None

    def modifier(self, ability: Any) -> int:
        if ability in ("spell", "spellcasting"):
            ability = at(self.system, "attributes.spellcasting") or "int"
        return self.modifiers.get(str(ability), 0)


def system_of(document: Any) -> dict[str, Any]:
    return fields_of(at(document, "system", "data"))


def passage_of(item: Any, actor: Actor) -> list[Passage]:
    if at(item, "type") not in ("weapon", "feat") or not (name := text_of(at(item, "name"))):
        return []
    own = system_of(item)
    activities = fields_of(own.get("activities"))
    attack, save = (
        next((each for each in activities.values() if at(each, "type") == kind), None)
        for kind in ("attack", "save")
    )
    attack = attack or (own if str(own.get("actionType")).endswith(("wak", "sak")) else None)
    save = save or (own if at(own, "save.ability") else None)
    text = _description(own, actor, save, has_attack=bool(attack))
    saving = _save_words(save, own, actor, has_attack=bool(attack)) if save else ""
    activation = at(attack or save or next(iter(activities.values()), own), "activation.type")
    title, part = (
        " ".join(f"{name}{_uses(own, name)}".split()),
        PARTS.get(text_of(activation), "others"),
    )
    if attack:
        head, tail = _attack_words(attack, own, actor, text)
        is_said = not saving or rider_in(tail) or "DC" in tail
        text = head + (tail if is_said else f". {saving}\n{tail}")
    elif saving and not any(power_in(each.text) for each in named_passages(title, text, part)):
        text = f"{saving}\n{text}"
    return named_passages(title, text, part)


def _uses(own: dict[str, Any], name: str) -> str:
    recovery = next(iter(list_of(at(own, "uses.recovery"))), None)
    period = text_of(at(recovery, "period") or at(own, "uses.per"))
    face = whole_of(at(recovery, "formula") if period == "recharge" else at(own, "recharge.value"))
    most = whole_of(at(own, "uses.max"))
    words = f"Recharge {face}" if face else PERIODS.get(period, "").format(most) if most else ""
    return f" ({words})" if words and not re.search(r"(?i)recharge|/", name) else ""


def _description(own: dict[str, Any], actor: Actor, save: Any, *, has_attack: bool) -> str:
    activities = fields_of(own.get("activities"))

    def words(found: re.Match[str]) -> str:
        command, options = found[1], found[2]
        named = re.search(r"activity=(\w+)", options)
        activity = (
            activities.get(named[1]) if named else save or next(iter(activities.values()), None)
        )
        if found[3] or command in ("/item", "/attack"):
            return found[3] or ("" if command == "/attack" else options.strip(" ."))
        if command == "/damage":
            if stated := re.match(r" (?:formula=)?([0-9][-+0-9d ]*+)(?:type=)?(\w*)", options):
                return f"{stated[1].strip()} {stated[2].replace('average', '')}"
            is_the_hit = has_attack and not named and "extended" in options
            return "" if is_the_hit else " damage plus ".join(_damage(activity, actor, 0))
        if command == "/save":
            return f"DC {_difficulty(activity, own, actor)} {text_of(at(activity, 'save.ability'))}"
        path = (options.split() or [""])[0].lstrip("@")
        if path.startswith("save.dc"):
            return str(_difficulty(activity, own, actor))
        if path == "name":
            return actor.name.lower() if "lowercase" in options else actor.name
        return text_of(at(activity, path) or at(own, path.removeprefix("item.")))

    written = str(at(own, "description.value") or "")[:LONGEST_TEXT]
    if secret := re.search(r"(?s)<section[^<>]{0,80}secret[^<>]{0,80}>(.*)</section>", written):
        written = secret[1]  # The rest is what the chat tells players.
    return OPENING.sub("", text_of(ENRICHER.sub(words, written.replace("\n", " "))))


def _damage(roll: Any, actor: Actor, modifier: int) -> list[str]:
    """Each as in "1d6+2 slashing"."""
    return [
        it for part in list_of(at(roll, "damage.parts")) if (it := _part(part, actor, modifier))
    ]


def _part(part: Any, actor: Actor, modifier: int, added: str = "") -> str:
    if isinstance(part, list):
        written, kind = [*part, "", ""][:2]
    else:
        sides = at(part, "denomination")
        written = f"{at(part, 'number') or 1}d{sides}" if sides else "0"
        written += f"+{at(part, 'bonus') or 0}"
        written = at(part, "custom.formula") if at(part, "custom.enabled") else written
        kind = next(iter(list_of(at(part, "types"))), "")
        if added and "@mod" not in str(written) and re.search("d[0-9]", str(written)):
            written = f"{written}+{added}"
    formula = actor.formula(written, modifier)
    return f"{formula} {text_of(kind)}".strip() if formula not in (None, "0") else ""


def _attack_words(attack: Any, own: dict[str, Any], actor: Actor, text: str) -> tuple[str, str]:
    """Its roll and its damage, and what its description adds to those."""
    way = text_of(at(attack, "attack.type.value", "actionType"))
    weapon = text_of(at(own, "type.value", "weaponType"))
    given = own.get("properties")
    properties = [*list_of(given), *(key for key, is_on in fields_of(given).items() if is_on)]
    near, far, reach = (whole_of(at(own, f"range.{it}")) for it in ("value", "long", "reach"))
    is_ranged = way.startswith("r") or (
        not way and (weapon.endswith("R") or bool(near and not reach and weapon == "natural"))
    )
    is_spell = way.endswith("sak") or at(attack, "attack.type.classification") == "spell"
    if ability := at(attack, "attack.ability", "ability") or ("spell" if is_spell else None):
        modifier = actor.modifier(ability)
    elif "fin" in properties or (weapon == "natural" and attack is not own):
        modifier = max(actor.modifier("str"), actor.modifier("dex"))
    else:
        modifier = actor.modifier("dex" if is_ranged else "str")
    magic = whole_of(own.get("magicalBonus")) or 0
    total = whole_of(actor.formula(at(attack, "attack.bonus", "attackBonus") or 0, modifier))
    if total is not None and not at(attack, "attack.flat"):
        is_trained = str(own.get("proficient")) not in ("0", "False")
        total += modifier + magic + (actor.proficiency if is_trained else 0)
    unit = "m" if at(own, "range.units") == "m" else "ft."
    is_thrown = not is_ranged and bool(near and (far or "thr" in properties or reach))
    reach = reach or (None if is_thrown or is_ranged else near)
    aim = f", reach {reach} {unit}" if reach and not is_ranged else ""
    aim += (
        f", range {near}{f'/{far}' if far else ''} {unit}"
        if near and (is_ranged or is_thrown)
        else ""
    )
    kind = "Melee or Ranged" if is_thrown else "Ranged" if is_ranged else "Melee"
    added = f"{0 if is_spell and weapon == 'natural' else modifier}+{magic}"
    has_base = attack is not own and at(attack, "damage.includeBase") is not False
    base = _part(at(own, "damage.base"), actor, modifier, added) if has_base else ""
    parts = [*filter(None, [base]), *_damage(attack, actor, modifier)]
    tail = f". {text}" if text else "."
    if (printed := FORMAL.search(text)) and (hit := HIT.search(text, printed.end())):
        first = next((it for it in amounts(text[hit.end() :]) if it.start() < 3), None)
        parts, tail = (
            (parts[:1] or [first[0]], text[hit.end() + first.end() :])
            if first
            else ([], text[hit.end() :])
        )
    damage = " plus ".join(it if it.endswith("damage") else f"{it} damage" for it in parts)
    return (
        f"{kind} Attack Roll: {'bonus' if total is None else f'{total:+}'}{aim} Hit: {damage}",
        tail,
    )


def _difficulty(save: Any, own: dict[str, Any], actor: Actor) -> int:
    way = at(save, "save.dc.calculation", "save.scaling")
    stated = whole_of(at(save, "save.dc")) or whole_of(actor.formula(at(save, "save.dc.formula")))
    if way in (None, "flat") or (save is own and way == "spell" and stated):
        return stated or 0
    return 8 + actor.proficiency + actor.modifier(way)


def _save_words(save: Any, own: dict[str, Any], actor: Actor, *, has_attack: bool) -> str:
    """For an item whose description does not say it. Empty if it has no damage of its own."""
    parts = [] if has_attack and save is own else _damage(save, actor, 0)
    ability = text_of(at(save, "save.ability")).partition(",")[0]
    if not (parts and ability and (difficulty := _difficulty(save, own, actor))):
        return ""
    size = whole_of(at(save, "target.template.size", "target.value"))
    unit = "m" if at(save, "target.template.units", "target.units") == "m" else "ft."
    shape = text_of(at(save, "target.template.type", "target.type"))
    area = f", each creature in a {size} {unit} {shape}" if size and shape != "creature" else ""
    half = " Success: Half damage." if at(save, "damage.onSave") == "half" else ""
    damage = " damage plus ".join(parts)
    return f"{ability.title()} Saving Throw: DC {difficulty}{area}. Failure: {damage} damage.{half}"
