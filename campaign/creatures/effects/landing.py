"""An effect reaches one creature: its save, its share of the damage, then the status."""

from typing import NotRequired, TypedDict

from django.utils.translation import gettext

from campaign.content.rulebook import rulebook
from campaign.creatures.damage import consequences
from campaign.creatures.damage.resistance import felt_by, tolerance_of
from campaign.creatures.effects import cards
from campaign.creatures.effects.cards import DamagePart, Outcome, StatusGiven
from campaign.creatures.effects.terms import name_of_type, typed
from campaign.creatures.prompts.models import Consequence
from campaign.creatures.prompts.requests import TrialStep
from campaign.creatures.sheets import access
from campaign.creatures.sheets.checks import Trial
from campaign.creatures.sheets.health import change_hp, give_temp_hp
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import face
from campaign.creatures.sheets.situations import Situation
from campaign.creatures.sheets.working import roll_facts
from campaign.creatures.statuses.lifetime import is_immune
from campaign.table.play import Play
from rules.effects import Share, share_of, shared_out


class RolledDamage(TypedDict):
    amount: int
    type: str
    thrown: NotRequired[str]


class Dose(TypedDict, total=False):
    """An effect whose dice are thrown. It is plain data, so that a prompt can hold it."""

    what: str
    group: str  # Shared with its heading. A weapon's effect has none.
    harm: list[RolledDamage]
    half: bool
    healed: int
    temp_hp: int


class SaveStep(TrialStep):
    dose: NotRequired[Dose]


def is_immune_to(target: Creature, dose: Dose) -> bool:
    return all(tolerance_of(target, [it["type"]]) == "immune" for it in dose.get("harm", ()))


def stakes_words(step: SaveStep) -> str:
    """What a failed save brings."""
    harm, threat = step.get("dose", {}).get("harm", []), step.get("threat")
    words = [consequences.in_words(threat)] if threat else []
    if harm:
        damage = cards.damage_words(sum(each["amount"] for each in harm))
        kinds = ", ".join(filter(None, (typed("", name_of_type(each["type"])) for each in harm)))
        words.insert(0, f"{damage} ({kinds})" if kinds else damage)
    stakes = gettext("On a failure: %s") % ", ".join(words)
    return f"{stakes}. {gettext('Half on a save')}" if harm and step["dose"]["half"] else stakes


def roll_save(play: Play, target: Creature, step: SaveStep, situation: Situation) -> None:
    core, trial, dose = rulebook().core, Trial(**step["trial"]), step["dose"]
    modifiers = situation.applied_to(trial.modifiers(target))
    check = core.check(modifiers, trial.difficulty, play.dice, step["purpose"])
    saved = core.saves(check.grade)
    told = Outcome(saved=saved)
    if play.has_journal:
        roll = roll_facts(core, modifiers, check.throw)
        told["dice"] = roll.pop("dice")
        told["save"] = {
            **roll,
            "ability": trial.ability,
            "total": check.total,
            "goal": check.goal,
            "grade": check.grade,
        }
    share = share_of(saved=saved, half=dose.get("half", False))
    land(play, target, dose, None if saved else step.get("threat"), share, told)


def land(
    play: Play,
    target: Creature,
    dose: Dose,
    threat: Consequence | None = None,
    share: Share = "full",
    told: Outcome | None = None,
) -> None:
    """`told` has what is already known, such as the save."""
    shown, whole = feel(play, target, dose, share)
    threat = None if threat and consequences.why_no_effect(target, threat) else threat
    if play.has_journal:
        common = Outcome(who=target.name, what=dose["what"], group=dose["group"], face=face(target))
        common |= told or {}
        if threat:
            common["status"] = _status_facts(target, threat)
        for_gm = cards.effect_felt(**common | whole)
        play.tell(cards.effect_felt(**common | shown), access.onlookers(target), for_gm=for_gm)
    if threat and not is_immune(target, threat["status"]):
        consequences.suffer(play, target, threat, quiet=bool(dose["group"]))


def feel(play: Play, target: Creature, dose: Dose, share: Share) -> tuple[Outcome, Outcome]:
    """Change its hit points. Gives the facts for players, and those for the GM."""
    shown, whole = _take_damage(play, target, dose, share) if dose.get("harm") else ({}, {})
    if "healed" in dose:
        change = change_hp(play, target, max(0, dose["healed"]))
        shown["hp"], whole["hp"] = change.shown, change.for_gm
        shown["healed"] = whole["healed"] = dose["healed"]
    if "temp_hp" in dose:
        whole["temp_hp"] = give_temp_hp(play, target, dose["temp_hp"])
        shown["temp_hp"] = whole["temp_hp"] if target.in_party else dose["temp_hp"]
    return shown, whole


def _take_damage(play: Play, target: Creature, dose: Dose, share: Share) -> tuple[Outcome, Outcome]:
    """It ignores defence. Only the GM reads what an outsider takes, which tells its resistances."""
    harm, public, parts = dose["harm"], list[DamagePart](), list[DamagePart]()
    for each, amount in zip(harm, shared_out([it["amount"] for it in harm], share), strict=True):
        felt = felt_by(target, amount, [each["type"]])
        part = DamagePart(rolled=each["amount"], type=name_of_type(each["type"]))
        public.append(part | {"thrown": each["thrown"]} if "thrown" in each else part)
        parts.append(public[-1] | {"how": felt.how, "taken": felt.amount})
    spared = "immune" if is_immune_to(target, dose) else share
    shown = Outcome(share=spared, parts=parts if target.in_party else public)
    whole = Outcome(share=spared, parts=parts)
    if spared in ("full", "half"):
        change = change_hp(play, target, -sum(each["taken"] for each in parts))
        shown["hp"], whole["hp"] = change.shown, change.for_gm
    return shown, whole


def _status_facts(target: Creature, threat: Consequence) -> StatusGiven:
    fate = "proposed" if consequences.is_the_gms_call(target, threat) else "given"
    return {
        "name": rulebook().statuses[threat["status"]].name,
        "fate": "immune" if is_immune(target, threat["status"]) else fate,
        "turns": threat.get("turns", 0),
        "until": threat.get("until", ""),
    }
