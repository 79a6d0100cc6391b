"""Asks about checks, attacks, damage types and duels."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from pydantic import Field

from rules.attacks import DEFAULT_DAMAGE, Attack, attack_odds, strike
from rules.calculator.fields import Answer, Ask, Dice, Faces, FacesByPurpose, Number, chosen, named
from rules.cores import CORES, Core
from rules.damage import Ranked, at_once, fired_lines
from rules.dice import parse
from rules.duel import exert, takes_control
from rules.messages import RuleError, gettext_noop
from rules.modifiers import Modifier
from rules.options import CoreKey, Options
from rules.packs import ExtraDamage, GiveStatus, IgnoreDefence
from rules.packs.built_in import built_in_pack
from rules.packs.items import Rank


def _ranked(key: str, rank: int) -> Ranked:
    return Ranked(named("type", key, built_in_pack().damage_types), rank)


class CoreAsk(Ask):
    core: CoreKey = Options.core
    bonus: Number = 0
    malus: Number = 0
    edge: Number = 0

    @property
    def rules(self) -> Core:
        return chosen("core", self.core, CORES)(Options(core=self.core))

    @property
    def situation(self) -> Modifier:
        return Modifier("situation", value=self.bonus - self.malus, edge=self.edge)


class CheckAsk(CoreAsk):
    value: Number
    difficulty: Number | None = None
    dice: Dice

    def answer(self) -> Answer:
        core = self.rules
        low, high = core.ability_range
        if not low <= self.value <= high:
            cause = gettext_noop("On %(core)s, “value” is from %(low)s to %(high)s.")
            raise RuleError(cause, core=self.core, low=low, high=high)
        modifiers = (Modifier("ability", value=core.modifier(self.value)), self.situation)
        check = Faces("dice", self.dice).used_by(partial(core.check, modifiers, self.difficulty))
        return {"total": check.total, "outcome": check.grade}


class AttackOddsAsk(CoreAsk):
    stat: Number
    target_res: Number = 0
    target_agi: Number = 0
    attacker_res: Number = 0
    type: str | None = None
    rank: Rank = 0
    metal: bool = False

    @property
    def attack(self) -> Attack:
        modifiers = (
            Modifier("ability", value=self.stat),
            self.situation,
            Modifier("dodge", value=-self.target_agi),
            Modifier("defence", value=-self.target_res),
        )
        types = () if self.type is None else (_ranked(self.type, self.rank),)
        return Attack(modifiers, self.attacker_res, types=types, metal_armour=self.metal)

    def answer(self) -> Answer:
        odds = attack_odds(self.rules, self.attack)
        chances: Answer = {outcome: float(chance) for outcome, chance in odds.items()}
        return dict.fromkeys(("hit", "parry", "miss")) | chances


class AttackAsk(AttackOddsAsk):
    dice: Dice
    effect_dice: Dice = []
    weapon: str = DEFAULT_DAMAGE
    damage_dice: Dice = []

    def answer(self) -> Answer:
        core = self.rules
        aim, effect = Faces("dice", self.dice), Faces("effect_dice", self.effect_dice)
        damage = Faces("damage_dice", self.damage_dice)
        dice = FacesByPurpose(attack=aim, effect=effect, damage=damage, damage_again=damage)
        blow = strike(core, replace(self.attack, weapon=parse(self.weapon)), dice)
        aim.finish()
        effect.finish()
        if blow.aim.lands or not core.rolls_damage:  # They may be thrown before the miss is known.
            damage.finish()
        return {
            "total": blow.aim.total,
            "outcome": blow.aim.outcome,
            "damage": blow.damage,
            "riposte": blow.riposte or 0,
            "critical": blow.aim.critical,
            "line": blow.lines[0].key if blow.lines else None,
        }


class DamageEffectAsk(Ask):
    type: str
    rank: Rank = 0
    value: Annotated[int, Field(ge=1, le=6)]
    dice: Dice

    def answer(self) -> Answer:
        pair = Faces("dice", self.dice).used_by(lambda dice: tuple(dice.roll(2, 6, "effect")))
        answer: Answer = dict.fromkeys(
            ("line", "save", "save_edge", "effect", "turns", "ignores", "extra_damage")
        )
        lines = fired_lines([_ranked(self.type, self.rank)], pair, self.value)
        if not lines:
            return answer
        [fired] = lines
        answer["line"] = fired.key
        if fired.type.save:
            answer |= {"save": fired.type.save, "save_edge": fired.line.save_edge}
        effect = fired.line.unless_saved or next(iter(at_once(lines, GiveStatus)), None)
        if isinstance(effect, GiveStatus):
            answer |= {"effect": effect.status, "turns": effect.turns}
        elif effect:
            answer["effect"] = effect.effect
        for ignored in at_once(lines, IgnoreDefence):
            answer["ignores"] = ignored.amount
        for extra in at_once(lines, ExtraDamage):
            answer["extra_damage"] = extra.amount
        return answer


class DuelAsk(Ask):
    attacker_wil: Number
    victim_wil: Number
    attacker_dice: Dice
    victim_dice: Dice

    def answer(self) -> Answer:
        assault = _will(self.attacker_wil, Faces("attacker_dice", self.attacker_dice))
        resistance = _will(self.victim_wil, Faces("victim_dice", self.victim_dice))
        return {"controlled": takes_control(assault, resistance)}


def _will(modifier: int, dice: Faces) -> int:
    return dice.used_by(partial(exert, [Modifier("ability", value=modifier)], purpose="duel")).total
