"""Saves against a consequence or to shake a status off, and how long their prompts wait."""

from collections.abc import Iterable
from dataclasses import asdict

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.damage import consequences
from campaign.creatures.effects import landing, releasing
from campaign.creatures.effects.landing import SaveStep
from campaign.creatures.effects.terms import at_this_table, effect_of
from campaign.creatures.gear.models import Item
from campaign.creatures.prompts.asking import ROLL_KINDS, Question, RollKind, call_for
from campaign.creatures.prompts.causes import lasts_while
from campaign.creatures.prompts.models import PROPOSAL, Consequence, Prompt
from campaign.creatures.prompts.requests import TrialStep, roll_step, trial_question, trial_step
from campaign.creatures.rows import ABILITY_LABELS
from campaign.creatures.sheets import access
from campaign.creatures.sheets.checks import Trial
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.situations import Situation
from campaign.creatures.statuses.awaiting import threat_of
from campaign.creatures.statuses.conditions import known_afflictions
from campaign.creatures.statuses.giving import AfflictionForm
from campaign.creatures.statuses.lifetime import is_immune, lift
from campaign.creatures.statuses.models import Affliction
from campaign.table.actions import GM, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import DiceForm
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import stale
from campaign.table.wording import in_language
from rules.damage import Fired
from rules.packs import GiveStatus


def follow_lines(
    play: Play, target: Creature, lines: Iterable[Fired], source: Creature | None
) -> None:
    """What the lines that fired do besides damage. Nothing, to a target that is out."""
    for fired in lines:
        kind, name, line = fired.type, fired.type.name, fired.line
        for effect in line.at_once:
            if isinstance(effect, GiveStatus) and not target.is_out:
                threaten(play, target, consequences.consequence_of(effect, name, source))
        if line.unless_saved and not target.is_out:
            edge, topic = line.save_edge, f"type-{kind.key}"
            save = kind.save and Trial(kind.save, save=True, reason=name, edge=edge, topic=topic)
            threat = consequences.consequence_of(line.unless_saved, name, source)
            threaten(play, target, threat, save)


def follow_item(play: Play, target: Creature, item: Item, user: Creature) -> None:
    """What a weapon adds to its hit: more damage or a status, unless its save is passed."""
    if not (item.status or item.harm):
        return
    effect = effect_of(item, user)
    threat = releasing.threat_in(effect)
    # At 0 HP there is nothing left to take, and one blow must not fail two death saves.
    if effect.harm and target.hp:
        dose, thrown = releasing.throw(play, effect, f"rider:{target.pk}")
        if faces := ", ".join(str(die["face"]) for die in thrown):
            dose["harm"][0]["thrown"] = f"{item.harm} ({faces})"
        releasing.reach(play, target, effect, dose, threat)
    elif threat:
        threaten(play, target, threat, releasing.trial_for(effect) if effect.saving else None)


def threaten(play: Play, target: Creature, threat: Consequence, save: Trial | None = None) -> None:
    """No save is asked against what could change nothing."""
    if reason := consequences.why_no_effect(target, threat):
        consequences.tell_no_effect(play, reason, target)
    elif save is None or is_immune(target, threat.get("status", "")):
        consequences.suffer(play, target, threat)
    else:
        step = TrialStep(trial=asdict(save), threat=threat, purpose=f"{save.topic}:{target.pk}")
        lapses = consequences.lapses(threat)
        call_for(play, target, "save", step, lapses=lapses, may_wait_for_gm=True)


def _save_question(creature: Creature, step: SaveStep) -> Question:
    stakes, reason = landing.stakes_words(step), in_language(step["trial"]["reason"])
    return trial_question(creature, step, f"{reason}. {stakes}" if reason else stakes)


def _resolve_save(play: Play, creature: Creature, step: SaveStep, situation: Situation) -> None:
    if "dose" in step:
        landing.roll_save(play, creature, step, situation)
        return
    if roll_step(play, creature, step, situation):
        return
    softened = rulebook().options.or_dies == "zero" and not creature.dead
    if step["threat"]["effect"] == "dead" and softened and (creature.boss or creature.in_party):
        consequences.bring_down(play, creature)
    else:
        consequences.suffer(play, creature, step["threat"])


class RecoveryForm(AfflictionForm, DiceForm):
    ability = forms.ChoiceField(label=_("Ability"), choices=ABILITY_LABELS)


@action(RecoveryForm, by=GM)
def request_recovery(play: Play, *, affliction: Affliction, ability: str) -> None:
    creature, status = affliction.creature, rulebook().statuses[affliction.status]
    if awaits_recovery(affliction):
        raise stale(gettext("%s has yet to roll the last save against this.") % creature)
    audience = GM_ALONE if affliction.secret else access.onlookers(creature)
    play.tell(RECOVERY_ASKED(who=creature.name, status=status.name), audience)
    call_for_recovery(play, affliction, ability)


def awaits_recovery(affliction: Affliction) -> bool:
    waiting = Prompt.where(creature=affliction.creature, kind="recovery")
    return any(each.step["affliction"] == str(affliction.pk) for each in waiting)


def call_for_recovery(play: Play, affliction: Affliction, ability: str) -> None:
    status = rulebook().statuses[affliction.status]
    creature, secret = affliction.creature, affliction.secret
    goal, edge = at_this_table(affliction.difficulty)
    topic = f"status-{status.key}"
    trial = Trial(ability, "", goal, save=True, reason=status.name, edge=edge, topic=topic)
    step = trial_step(creature, trial, "blind" if secret else "all")
    step |= {"affliction": str(affliction.pk), "purpose": f"recovery:{affliction.pk}"}
    call_for(play, creature, "recovery", step, for_gm=secret, lapses=True, may_wait_for_gm=True)


def _recovery_question(creature: Creature, step: TrialStep) -> Question:
    stakes = gettext("To end the status %s") % in_language(step["trial"]["reason"])
    return trial_question(creature, step, stakes)


def _recover(play: Play, creature: Creature, step: TrialStep, situation: Situation) -> None:
    if roll_step(play, creature, step, situation):
        lift(play, Affliction.among([step["affliction"]]))


@lasts_while("save", PROPOSAL)
def _could_still_apply(prompt: Prompt) -> bool:
    threat, creature = threat_of(prompt), prompt.creature
    if prompt.step.get("dose", {}).get("harm"):
        return not creature.is_out
    if threat.get("until") == Affliction.Until.DUEL and not is_standing(threat["source_id"]):
        return False
    is_void = consequences.why_no_effect(creature, threat)
    return not (is_void or is_immune(creature, threat.get("status", "")))


@lasts_while("recovery", "duel")
def _still_has_the_status(prompt: Prompt) -> bool:
    """A creature's first duel names no status, so it always holds."""
    wanted = prompt.step["affliction"]
    known = known_afflictions(prompt.creature)
    return not wanted or any(str(each.pk) == wanted for each in known)


def is_standing(creature_id: str | None) -> bool:
    creature = Creature.find(creature_id)
    return bool(creature and creature.hp)


ROLL_KINDS["save"] = RollKind(_save_question, _resolve_save)
ROLL_KINDS["recovery"] = RollKind(_recovery_question, _recover)
RECOVERY_ASKED = presents_sentence(
    "recovery_asked", _("%(who)s may save against the status %(status)s"), "checks"
)
