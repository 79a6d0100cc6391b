"""The rules that can be asked. Their names and fields are public: see docs/rules.md."""

from rules.calculator import ailments, combat, environment, survival, tables
from rules.calculator.fields import Ask

ASKS: dict[str, type[Ask]] = {
    "check": combat.CheckAsk,
    "attack": combat.AttackAsk,
    "attack_odds": combat.AttackOddsAsk,
    "damage_effect": combat.DamageEffectAsk,
    "duel": combat.DuelAsk,
    "loot": tables.LootAsk,
    "rest": tables.RestAsk,
    "night": tables.NightAsk,
    "travel": environment.TravelAsk,
    "jump": environment.JumpAsk,
    "hunger": environment.HungerAsk,
    "thirst": environment.ThirstAsk,
    "fall": environment.FallAsk,
    "breath": environment.BreathAsk,
    "survival": survival.SurvivalAsk,
    "orientation": survival.OrientationAsk,
    "successes": survival.SuccessesAsk,
    "contagion": ailments.ContagionAsk,
    "disease": ailments.DiseaseAsk,
    "radiation": ailments.RadiationAsk,
}
