"""Setting an effect off: its dice are thrown once, then each target saves or feels it at once."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict

from django.utils.translation import gettext

from campaign.creatures.damage import consequences
from campaign.creatures.effects import cards, landing
from campaign.creatures.effects.cards import Heading, Outcome
from campaign.creatures.effects.landing import Dose, RolledDamage, SaveStep
from campaign.creatures.effects.terms import Effect, at_this_table, terms_of
from campaign.creatures.prompts.asking import call_for
from campaign.creatures.prompts.models import Consequence
from campaign.creatures.sheets import access
from campaign.creatures.sheets.checks import Trial
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.situations import Situation, SituationForm
from campaign.creatures.sheets.working import rolled_dice
from campaign.creatures.statuses.lifetime import is_immune
from campaign.creatures.statuses.source_turns import source_terms
from campaign.table.actions import as_data
from campaign.table.cards import EntryKind
from campaign.table.dice import Die
from campaign.table.play import EVERYONE, GM_ALONE, Audience, Play
from campaign.table.refusals import RefusalError
from rules import dice
from rules.effects import Share

MAX_TARGETS = 200


def check_count(targets: Sequence[Creature]) -> None:
    if len(targets) > MAX_TARGETS:
        raise RefusalError(
            gettext("An effect has at most %d targets.") % MAX_TARGETS, field="target"
        )


def release(
    play: Play,
    effect: Effect,
    targets: Sequence[Creature],
    *,
    kind: EntryKind[...] = cards.effect_made,
    facts: Heading | None = None,
    shares: Mapping[Creature, Share] | None = None,
) -> Dose:
    """`facts` go in its heading. Those with one of the `shares` have already saved or failed."""
    dose, thrown = throw(play, effect)
    dose["group"] = play.token("effect")
    if play.has_journal:
        shown, whole = headings(effect, dose, thrown, facts or {})
        awaited = [each for each in targets if not each.is_out]
        seen = [each.name for each in awaited if not access.is_concealed(each)]
        shown |= {"group": dose["group"], "targets": seen}
        whole |= {"group": dose["group"], "targets": [each.name for each in awaited]}
        play.tell(kind(**shown), _audience(effect, targets), for_gm=kind(**whole), headline=True)
    threat, known = threat_in(effect), shares or {}
    for target in _in_a_lasting_order(play, targets):
        if target and target in known:
            share = known[target]
            told = Outcome(saved=share != "full") if effect.has_save else None
            landing.land(play, target, dose, threat if share == "full" else None, share, told)
        else:
            _reach_apart(play, target, effect, dose, threat)
    return dose


def throw(play: Play, effect: Effect, purpose: str = "damage") -> tuple[Dose, list[Die]]:
    dose, thrown = Dose(what=cause_of(effect), group="", half=effect.half), list[Die]()

    def total_of(formula: str, purpose: str) -> int:
        rolled = dice.roll(dice.parse_stored(formula), play.dice, purpose)
        thrown.extend(rolled_dice(rolled))
        return rolled.total

    dose["harm"] = [
        RolledDamage(amount=max(0, total_of(formula, purpose)), type=kind)
        for formula, kind in effect.harm
    ]
    if effect.healing:
        dose["healed"] = total_of(effect.healing, "healing")
    if effect.temp_hp:
        dose["temp_hp"] = max(0, total_of(effect.temp_hp, "temporary"))
    return dose, thrown


def cause_of(effect: Effect) -> str:
    """Its name, unless that would give its source away."""
    return "" if effect.source and access.is_concealed(effect.source) else effect.name


def threat_in(effect: Effect) -> Consequence | None:
    if effect.threat is None:
        return None
    source, threat = effect.source, effect.threat.copy()
    threat["cause"], threat["source_id"] = cause_of(effect), str(source.pk) if source else None
    if "saving" in threat:
        threat["difficulty"] = effect.difficulty
    return threat | source_terms(source, threat.get("until", ""))


def headings(
    effect: Effect, dose: Dose, thrown: list[Die], facts: Heading
) -> tuple[Heading, Heading]:
    """For players, and for the GM, who alone reads an outsider's difficulty and resources."""
    source = effect.source
    whole = Heading(who=source.name if source else "", what=effect.name, terms=terms_of(effect))
    whole |= facts
    if thrown:
        whole["dice"] = thrown
    if dose["harm"]:
        whole["harm"] = sum(each["amount"] for each in dose["harm"])
    if "healed" in dose:
        whole["healed"] = dose["healed"]
    if "temp_hp" in dose:
        whole["temp_hp"] = dose["temp_hp"]
    shown = whole.copy()
    if not (source and source.in_party):
        shown["terms"] = terms_of(effect, with_difficulty=False)
        shown.pop("spent", None)
    return shown, whole


def _audience(effect: Effect, targets: Sequence[Creature]) -> Audience:
    if effect.source:
        return access.onlookers(effect.source)
    return GM_ALONE if all(map(access.is_concealed, targets)) else EVERYONE


def _in_a_lasting_order(play: Play, targets: Sequence[Creature]) -> list[Creature | None]:
    """Each keeps its number when the targets are corrected, and so keeps its corrected save."""
    if not play.has_journal:
        return list(targets)
    by_id = {str(each.pk): each for each in targets}
    first = play.pinned("targets", " ".join(by_id)).split()
    return [by_id.get(each) for each in dict.fromkeys((*first, *by_id))]


def _reach_apart(
    play: Play, target: Creature | None, effect: Effect, dose: Dose, threat: Consequence | None
) -> None:
    """A save that is rolled at once is corrected apart, as if its prompt had been answered."""
    if not (effect.has_save and play.has_journal):
        if target:
            reach(play, target, effect, dose, threat)
        return
    with play.part("answer_prompt", {}, has_fields=False) as corrected:
        form = SituationForm(as_data(corrected), seat=play.scope) if corrected else None
        situation = form.arguments()["situation"] if form else None
        if target and (trial := reach(play, target, effect, dose, threat, situation)):
            Situation().offer_correction(play, trial.modifiers(target), {})


def trial_for(effect: Effect) -> Trial:
    difficulty, edge = at_this_table(effect.difficulty)
    reason = cause_of(effect)
    return Trial(effect.saving, "", difficulty, save=True, reason=reason, edge=edge, topic="spells")


def reach(
    play: Play,
    target: Creature,
    effect: Effect,
    dose: Dose,
    threat: Consequence | None,
    situation: Situation | None = None,
) -> Trial | None:
    """Gives the save that it calls for. None is asked against what could change nothing."""
    helps = "healed" in dose or "temp_hp" in dose
    harmful = Dose(what=dose["what"], group=dose["group"], harm=dose["harm"], half=dose["half"])
    if helps and effect.has_save:  # First, since it may raise one who then has to save.
        landing.land(play, target, dose | {"harm": []})
        dose, helps = harmful, False
    reason = consequences.why_no_effect(target, threat) if threat else ""
    if dose["harm"] and target.is_out:
        reason = "dead" if target.dead else "out"
    if reason and not (helps or (dose["harm"] and not target.is_out)):
        consequences.tell_no_effect(play, reason, target)
        return None
    threat = None if reason and not helps else threat
    is_threatened = threat and not (reason or is_immune(target, threat["status"]))
    if not (effect.saving and (is_threatened or not landing.is_immune_to(target, dose))):
        with _unseen_dice(play, target):
            landing.land(play, target, dose, threat)
        return None
    trial = trial_for(effect)
    step = SaveStep(trial=asdict(trial), purpose=f"spells:{target.pk}", dose=harmful)
    if threat and is_threatened:
        step["threat"] = threat
    if situation:
        with _unseen_dice(play, target):
            landing.roll_save(play, target, step, situation)
    else:
        lapses = bool(threat and not dose["harm"] and consequences.lapses(threat))
        call_for(play, target, "save", step, lapses=lapses, may_wait_for_gm=True)
    return trial


def _unseen_dice(play: Play, target: Creature) -> AbstractContextManager[None]:
    """A player's keypad must not ask for the dice of a creature that they cannot see."""
    by_hand = play.seat.is_gm or not access.is_concealed(target)
    return play.dice.thrown_for(target.name, by_hand=by_hand)
