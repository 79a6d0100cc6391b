"""A paper sheet's totals, as a pack would write them. Each plays exactly as it is printed."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.content import shelf
from campaign.content.rulebook import rulebook
from campaign.creatures.gear.summaries import WORN
from campaign.creatures.saved_rolls.choices import replacing_checks
from campaign.creatures.sheets.models import ABILITY_FIELDS
from campaign.people.heroes.forms import METRES_PER_UNIT
from campaign.table.forms import content_named
from campaign.table.models import Facts
from campaign.table.searching import folded
from campaign.table.wording import in_each_language
from rules.growth import training_bonus
from rules.packs import NamedItemSpec
from rules.table_text import versions

SPELL_KINDS = ("spell", "attack_spell")
USUAL_MODIFIER = 1  # Of an ability that is left blank.
# "3 torches", "3 × torch", "torch x3" or "torches (3)".
COUNT_FIRST = re.compile(r"(?P<count>[1-9]\d{0,3}) ?(?:[x×*] ?| )(?P<name>\D.*)")
COUNT_LAST = re.compile(r"(?P<name>.*?\S) ?(?: x ?|[×*] ?|\()(?P<count>[1-9]\d{0,3})\)?")
LENGTH = re.compile(r"(?:m|ft|feet|metres?|meters?|kg|lb)\b")


def kit_items() -> dict[str, NamedItemSpec]:
    """Those that came with the kit, as the GM has them now. What the GM added may be a secret."""
    return {key: shelf.entry_of("items", key) for key in shelf.built_in("items")}


def kit_spells() -> dict[str, NamedItemSpec]:
    return {key: each for key, each in kit_items().items() if each.kind in SPELL_KINDS}


def skills_add_their_ability() -> bool:
    """In the total that a sheet shows."""
    return not rulebook().core.low_is_best


class Paper:
    """From the arguments of a `HeroForm`."""

    def __init__(self, typed: Mapping[str, Any]) -> None:
        self.typed, self.book = typed, rulebook()
        core = self.book.core
        usual = core.value_for(USUAL_MODIFIER)
        given = {key: typed[field] for key, field in ABILITY_FIELDS.items()}
        self.values = {key: usual if value is None else value for key, value in given.items()}
        self.modifiers = {key: core.modifier(value) for key, value in self.values.items()}
        self.level: int = int(bool(self.book.levels)) if typed["level"] is None else typed["level"]

    def written(self) -> Facts:
        typed, core = self.typed, self.book.core
        saves = {key: it for key in ABILITY_FIELDS if (it := typed[f"save_{key}"]) is not None}
        attacks = [self._attack(row) for row in typed["attack"]]
        gear = [*attacks, *self._things(but={_plain(each["name"]) for each in attacks})]
        sheet = {
            "key": "paper",
            "name": "paper",
            **({"scores": self.values} if core.has_scores else {"modifiers": self.modifiers}),
            "hp": typed["hp_max"],
            **self._armour(gear),
            "level": self.level,
            "experience": self._experience(),
            "saves": saves,
            "trained_saves": [key for key, total in saves.items() if self._is_trained(key, total)],
            "skills": list(self._skills()),
            "gear": gear,
            "resources": list(self._resources()),
            "speed": typed["speed"]
            and round(typed["speed"] * METRES_PER_UNIT[typed["speed_unit"]], 2),
            **{name: typed[name] for name in ("attacks_per_turn", "money")},
        }
        return {name: value for name, value in sheet.items() if value is not None}

    def _armour(self, gear: list[Facts]) -> Facts:
        """The printed figure includes what is worn."""
        total = self.typed["armour"]
        if total is None or self.book.core.dodges:
            return {"armour_class": total}
        worn = [each for each in gear if each.get("equipped", True)]
        best = (
            max((it.get("bonus", 0) for it in worn if it.get("kind") == kind), default=0)
            for kind in WORN
        )
        return {"defence": total - sum(best)}

    def _experience(self) -> int:
        """With none given, the least that its level needs."""
        given: int | None = self.typed["experience"]
        needed = (0, *self.book.levels)[: max(1, self.level)]
        return needed[-1] if given is None else given

    def _is_trained(self, ability: str, total: int) -> bool:
        """Then it grows with the level. The total is as printed either way."""
        return total - self.modifiers[ability] >= training_bonus(self.book.core, self.level)

    def _skills(self) -> Iterator[Facts]:
        figure = "total" if skills_add_their_ability() else "bonus"
        may_grow = figure == "total" and "skill" not in replacing_checks()
        for row in self.typed["known"]:
            skill = content_named(self.book.skills, row["key"], "known_total_1")
            trained = may_grow and self._is_trained(skill.ability, row["total"])
            named = {"name": skill.name, "ability": skill.ability}
            yield named | {figure: row["total"], "trained": trained}
        for row in self.typed["skill"]:
            yield {"name": row["name"], "ability": row["ability"] or "int", figure: row["total"]}

    def _attack(self, row: Facts) -> Facts:
        return {
            "name": row["name"],
            "kind": row["kind"] or "melee",
            "to_hit": row["to_hit"],
            "dice": row["damage"] or None,
            "whole_damage": bool(row["damage"]),
            "damage_types": {row["type"]: 0} if row["type"] else {},
        }

    def _things(self, but: set[str]) -> Iterator[Facts]:
        """One that the kit has comes with its rules. One of the attacks is not added again."""
        typed = self.typed
        if not (typed["spells"] or typed["other_spells"] or typed["gear"]):
            return
        known = {
            _plain(it): each for each in kit_items().values() for it in versions(each.name).values()
        }
        spells = [content_named(kit_spells(), key, "spells") for key in typed["spells"]]
        found = [(_as_gear(each), 1) for each in spells]
        for kind, lines in (("spell", typed["other_spells"]), ("other", typed["gear"])):
            for name, count in map(_counted, lines):
                item = known.get(_plain(name))
                found.append((_as_gear(item) if item else {"name": name, "kind": kind}, count))
        for thing, count in found:
            if but.isdisjoint(map(_plain, versions(thing["name"]).values())):
                yield self._as_cast(thing) | {"quantity": count}

    def _as_cast(self, thing: Facts) -> Facts:
        difficulty, to_hit = self.typed["spell_difficulty"], self.typed["spell_to_hit"]
        if difficulty and thing.get("kind") in SPELL_KINDS and thing.get("saving"):
            thing = thing | {"difficulty": difficulty, "own_difficulty": False}
        if to_hit is not None and thing.get("kind") == "attack_spell":
            thing = thing | {"to_hit": to_hit}
        return thing

    def _resources(self) -> Iterator[Facts]:
        for row in self.typed["slots"]:
            if row["most"]:
                name = in_each_language(_("Level %(level)s"), level=row["number"])
                yield {"name": name, "most": row["most"]}
        if die := self.typed["hit_die"]:
            yield {"name": in_each_language(_("Hit dice")), "most": max(1, self.level), "die": die}
        for row in self.typed["resource"]:
            yield {"name": row["name"], "most": row["most"], "refill": row["refill"] or "night"}


def _as_gear(item: NamedItemSpec) -> Facts:
    return item.model_dump(mode="json", exclude={"key"}, exclude_defaults=True)


def _plain(name: str) -> str:
    """The same whatever its case, its accents or its number."""
    return re.sub(r"(?<=\w\w)(?:e?s|x|e)\b", "", " ".join(folded(name).split()))


def _counted(line: str) -> tuple[str, int]:
    match = COUNT_LAST.fullmatch(line) or COUNT_FIRST.fullmatch(line)
    if match is None or LENGTH.match(match["name"]):  # "15 m of rope" is one rope.
        return line, 1
    return match["name"], int(match["count"])
