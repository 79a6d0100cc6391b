"""An attack's facts: all of them for the GM, and for players those that give no secret away."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from campaign.content.rulebook import rulebook
from campaign.creatures.resources.spending import Spent
from campaign.creatures.sheets.access import is_concealed, onlookers
from campaign.creatures.sheets.health import HpChange
from campaign.creatures.sheets.models import Creature, fields_of
from campaign.creatures.sheets.working import roll_facts
from campaign.table.dice import Die
from campaign.table.play import EVERYONE, GM_ALONE, Play
from campaign.world.hazards.places import Bearing
from combat.attacks.cards import AttackFacts, BearingFacts, DamageFacts, attack_entry
from combat.attacks.planning import Weapon
from rules.attacks import Attack, Blow
from rules.cores import DamageStep
from rules.damage import effect_value
from rules.modifiers import TARGETS_OWN


class Source(NamedTuple):
    """What all the targets of an attack share."""

    attacker: Creature | None  # None for a trap.
    weapon: Weapon
    is_reaction: bool = False
    spent: Spent | None = None


@dataclass(slots=True)
class Report:
    source: Source
    target: Creature
    planned: Attack
    blow: Blow
    harm: HpChange | None
    bearing: Bearing | None

    def tell(self, play: Play, *, leads: bool, hides_dice: bool) -> None:
        """`leads` marks the one target that stands for the whole attack.

        Players read of any other unseen target only if it hurts the attacker. Otherwise they
        could count those that an area catches.
        """
        attacker, weapon = self.source.attacker, self.source.weapon
        sides = {self.target: attacker, attacker: self.target}
        named = [it for it in sides if it and not is_concealed(it, sides[it])]
        shows = self.target in named or (named and (leads or self.blow.riposte))
        audience = EVERYONE if shows else GM_ALONE
        for creature in named:
            audience = onlookers(creature, audience)
        shown = self._facts(named, hides_dice=hides_dice, for_gm=False)
        whole = self._facts([it for it in sides if it], hides_dice=False, for_gm=True)
        if self.bearing:  # The GM's alone: not every player may see both tokens.
            whole["bearing"] = fields_of(self.bearing, BearingFacts)
            whole |= {"reach": weapon.range} if weapon.range else {}
        # An outsider's number of attacks and its resources are the GM's.
        is_known = attacker is not None and attacker.in_party and attacker in named
        for facts in (whole, shown) if is_known else (whole,):
            if self.source.is_reaction:
                facts["reaction"] = True
            if self.source.spent and leads:
                facts["spent"] = self.source.spent
        play.tell(attack_entry(**shown), audience, for_gm=attack_entry(**whole), headline=leads)

    def _facts(self, named: list[Creature], *, hides_dice: bool, for_gm: bool) -> AttackFacts:
        """Leaves out each secret, and each figure from which it could be worked out."""
        attacker, weapon = self.source.attacker, self.source.weapon
        target, blow, aim = self.target, self.blow, self.blow.aim
        book, planned = rulebook(), self.planned
        core = book.core
        facts: AttackFacts = {
            "core": core.key,
            "manner": weapon.manner,
            "outcome": aim.outcome if blow.riposte is None else "riposte",
            "critical": aim.critical,
            "lines": [],
            "immune": [],
            "hp": None,
        }
        if self.harm and (target if blow.damage else attacker) in named:
            facts["hp"] = self.harm.for_gm if for_gm else self.harm.shown
        if attacker is None or attacker in named:
            facts["who"] = attacker.name if attacker else weapon.name
        if target not in named:
            return facts
        unfelt = [each.type.name for each in planned.types if each not in planned.felt_types]
        facts |= {"target": target.name, "immune": unfelt if aim.lands else []}
        facts["lines"] = [
            {"key": each.type.key, "name": each.type.name, "line": each.key} for each in blow.lines
        ]
        if hides_dice or "who" not in facts:
            return facts
        facts = {**facts, **roll_facts(core, planned.modifiers, blow.throw)}
        facts |= {"weapon": weapon.name, "grade": aim.grade, "effect_dice": blow.effect_dice}
        facts["effect_value"] = effect_value(planned.ability)
        if target.keeps_defence_secret and not for_gm:
            known = [each for each in facts["modifiers"] if each["source"] not in TARGETS_OWN]
            return facts | {"modifiers": known}
        if not (for_gm or target.in_party):
            blow = replace(blow, steps=_as_rolled(blow.steps), further=_as_rolled(blow.further))
        facts |= {"total": aim.total, "goal": aim.goal, "pierced": blow.pierced}
        facts |= {"damage": blow.damage, "steps": _step_facts(blow.steps)}
        if blow.steps and core.dodges:
            facts["formula"] = weapon.dice
        if blow.steps and planned.types and (blow.further or not book.options.damage_lines):
            facts["types"] = [each.type.name for each in planned.types]
        if blow.further and weapon.item:
            kind = book.damage_types.get(weapon.item.extra_type)
            facts["further"] = {
                "formula": weapon.item.extra_dice,
                "types": [kind.name] if kind else [],
                "steps": _step_facts(blow.further),
            }
        if for_gm or not (attacker and attacker.keeps_defence_secret):
            facts |= {"riposte": blow.riposte, "attacker_defence": planned.attacker_defence}
        return facts


def _as_rolled(steps: tuple[DamageStep, ...]) -> tuple[DamageStep, ...]:
    """An outsider's resistances are the GM's, so players read the damage that came before them."""
    return tuple(each for each in steps if each.kind not in ("resistant", "vulnerable", "both"))


def _step_facts(steps: Sequence[DamageStep]) -> list[DamageFacts]:
    return [
        fields_of(step, DamageFacts) | {"dice": [fields_of(die, Die) for die in step.dice]}
        for step in steps
    ]
