"""A printed block in the pack format."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from rules.adventure.skills import skill_named
from rules.packs.base import Text
from rules.packs.sheets import MAX_ATTACKS, MAX_ROWS_PER_SHEET
from rules.stat_blocks.printed import Attack, Damage, Effect, Power, StatBlock, Term

LONGEST_NAME = 60
LONGEST_DESCRIPTION = 280
LONGEST_NOTES = 4000
# The opening lines that say more than a sheet's figures, and stay as text.
KEPT_LINES: dict[str, Text] = {
    "speed": {"en": "Speed", "fr": "Vitesse"},
    "armour_class": {"en": "Armour class", "fr": "Classe d’armure"},
    "resistances": {"en": "Resistances", "fr": "Résistances"},
    "vulnerabilities": {"en": "Vulnerabilities", "fr": "Vulnérabilités"},
    "immunities": {"en": "Immunities", "fr": "Immunités"},
    "conditions": {"en": "Condition immunities", "fr": "Immunités aux états"},
    "senses": {"en": "Senses", "fr": "Sens"},
    "languages": {"en": "Languages", "fr": "Langues"},
    "gear": {"en": "Gear", "fr": "Équipement"},
    "attacks": {"en": "Attacks", "fr": "Attaques"},
}
LISTS = ("resistances", "vulnerabilities", "immunities", "conditions")

Fields = dict[str, Any]
KeyOf = Callable[[str, Term], str | None]  # In the campaign's "damage_types" or "statuses".


class Writer:
    def __init__(self, key_of: KeyOf) -> None:
        self._key_of = key_of
        self.unknown: list[str] = []  # The damage types and conditions that have no key.

    def creature(self, block: StatBlock) -> Fields:
        """With no key of its own. A figure that the block lacks is left to the format's default."""
        lists = {
            "resistances": self._keys("damage_types", block.resistances),
            "vulnerabilities": self._keys("damage_types", block.vulnerabilities),
            "immune_to_types": self._keys("damage_types", block.immune_to_types),
            "immune_to_statuses": self._keys("statuses", block.immune_to_conditions),
        }
        traits = [*_kept_lines(block, self.unknown), *(it[:2] for it in block.traits)]
        if block.is_cairn and block.notes:  # Its powers are among these lines, with their dice.
            traits.insert(0, ("Description", block.notes[:LONGEST_NOTES]))
        gear = [item for attack in block.attacks for item in self._weapons(attack)]
        skills = ((each, skill_named(each.name)) for each in block.skills)
        rows = {
            "gear": [*gear, *map(self._feature, block.powers)],
            "skills": [
                {
                    "name": _name(each.name),
                    "ability": known.ability if known else "int",
                    "total": each.total,
                }
                for each, known in skills
            ],
            "resources": [
                _given(name=_name(it.name), most=it.most, refill=it.refill, recharge=it.recharge)
                for it in {uses.name: uses for uses in block.uses}.values()
            ],
            "traits": [{"name": _name(name), "text": text} for name, text in traits],
        }
        figures = {"hp": block.hp, "armour_class": block.armour_class, "speed": block.speed}
        return {name: value for name, value in figures.items() if value is not None} | _given(
            name=_name(block.name),
            description=_description(block),
            experience=block.experience,
            defence=block.armour,
            scores=block.scores,
            modifiers=block.modifiers,
            saves=block.saves,
            attacks_per_turn=min(block.attacks_per_turn, MAX_ATTACKS),
            darkvision=round(block.darkvision),
            blindsight=block.blindsight,
            notes="" if block.is_cairn else block.notes[:LONGEST_NOTES],
            **lists,
            **{name: listed[:MAX_ROWS_PER_SHEET] for name, listed in rows.items()},
        )

    def _key(self, kind: str, term: Term | None) -> str | None:
        key = self._key_of(kind, term) if term else None
        if term and not key and term.word not in self.unknown:
            self.unknown.append(term.word)
        return key

    def _keys(self, kind: str, terms: Iterable[Term]) -> list[str]:
        return list(dict.fromkeys(filter(None, (self._key(kind, term) for term in terms))))

    def _further(self, damage: tuple[Damage, ...]) -> Fields:
        """An item has one further amount. Several are added up, and lose types that differ."""
        types = {each.type for each in damage}
        only = self._key("damage_types", types.pop()) if len(types) == 1 else None
        return _given(extra_dice="+".join(each.formula for each in damage), extra_type=only)

    def _weapons(self, attack: Attack) -> Iterator[Fields]:
        """One that is also thrown makes two."""
        shared = _given(
            name=_name(attack.name), whole_damage=True, innate=True, cost=_name(attack.cost)
        )
        shared |= {} if attack.to_hit is None else {"to_hit": attack.to_hit}
        shared |= self._effect(_in_one_amount(attack.rider)) if attack.rider else {}
        shared |= self._further(attack.damage[1:]) | _given(per_turn=attack.per_turn)
        first = attack.damage[0] if attack.damage else Damage("0")
        if attack.is_melee:
            yield shared | self._dice(first) | _given(kind="melee", range=attack.reach)
        if attack.is_ranged:
            lengths = _given(kind="ranged", range=attack.range, long_range=attack.long_range)
            stem = attack.name[: LONGEST_NAME - 13]
            if attack.is_melee:
                shared |= {"name": {"en": f"{stem} (ranged)", "fr": f"{stem} (à distance)"}}
                shared.pop("per_turn", None)
            yield shared | self._dice(attack.thrown or first) | lengths

    def _dice(self, damage: Damage) -> Fields:
        key = self._key("damage_types", damage.type)
        return _given(dice=damage.formula, damage_types={key: 0} if key else None)

    def _feature(self, power: Power) -> Fields:
        effect = power.effect
        aim = _given(
            area=effect.area, area_size=effect.area_size, range=effect.range, targets=effect.targets
        )
        return (
            _given(name=_name(power.name), kind="feature", cost=_name(power.cost))
            | self._effect(effect)
            | aim
        )

    def _effect(self, effect: Effect) -> Fields:
        fields = {}
        if effect.damage:
            first = effect.damage[0]
            harm_type = self._key("damage_types", first.type)
            fields = _given(harm=first.formula, harm_type=harm_type, half=effect.half)
            fields |= self._further(effect.damage[1:])
        if status := self._key("statuses", effect.condition):
            fields |= _given(
                status=status,
                turns=effect.turns,
                until=effect.until,
                repeats_save=effect.repeats_save,
            )
        return fields | _given(saving=effect.save, difficulty=effect.difficulty)


def _in_one_amount(rider: Effect) -> Effect:
    """A weapon's further amount is dealt on every hit, so none of its rider's may go there."""
    if len(rider.damage) < 2:
        return rider
    types = {each.type for each in rider.damage}
    formula = "+".join(each.formula for each in rider.damage)
    return replace(rider, damage=(Damage(formula, types.pop() if len(types) == 1 else None),))


def _given(**fields: Any) -> Fields:
    return {name: value for name, value in fields.items() if value}


def _name(name: Text) -> Text:
    is_long = isinstance(name, str) and len(name) > LONGEST_NAME
    return f"{str(name)[: LONGEST_NAME - 1]}…" if is_long else name


def _description(block: StatBlock) -> Text:
    words = block.description[:LONGEST_DESCRIPTION]
    if not block.challenge:
        return words
    start = f"{words} · " if words else ""
    return {"en": f"{start}CR {block.challenge}", "fr": f"{start}FP {block.challenge}"}


def _kept_lines(block: StatBlock, unknown: list[str]) -> Iterator[tuple[Text, str]]:
    for kind, name in KEPT_LINES.items():
        text = block.labelled.get(kind, "").strip("-–— ")
        if kind in LISTS:
            is_kept = any(each.lower() in text.lower() for each in (*unknown, *block.unplayed))
        elif kind in ("speed", "armour_class"):
            is_kept = (
                sum(word.strip("(,").isdigit() for word in text.split()) > 1 or text[:1].isalpha()
            )
        else:
            is_kept = kind != "attacks" or text.count(",") >= len(block.attacks)
        if text and is_kept:
            yield name, text
