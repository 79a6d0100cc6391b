"""Checks and saves. Tapping an ability or a skill rolls one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NotRequired, Protocol, TypedDict, Unpack

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.rows import ABILITY_LABELS
from campaign.creatures.sheets import access, skills
from campaign.creatures.sheets.abilities import ability_label, ability_part, naming_in
from campaign.creatures.sheets.models import SENSES, Creature, Skill
from campaign.creatures.sheets.situations import Situation, SituationForm
from campaign.creatures.sheets.working import RollFacts, grade_word, roll_facts, roll_lines
from campaign.creatures.statuses.conditions import roll_conditions, why_unable
from campaign.table.actions import SEATED, action
from campaign.table.blind import throw_unseen
from campaign.table.cards import Brief, Card, entry_kind
from campaign.table.events import event
from campaign.table.forms import AudienceField, DiceForm, RowField, audience_of, whole_number_field
from campaign.table.models import Facts
from campaign.table.play import Audience, Play
from campaign.table.refusals import RefusalError
from campaign.table.wording import bold, in_each_language, in_language, number, phrase
from rules.modifiers import Modifier
from rules.statuses import status_modifiers


@dataclass(frozen=True)
class Trial:
    """What is asked of a creature. It is plain data, so that a prompt can hold it."""

    ability: str
    skill: str = ""
    difficulty: int | None = None
    sense: str = ""
    save: bool = False
    reason: str | Mapping[str, str] = ""
    edge: int = 0  # Advantage or disadvantage, which the working puts down to the reason.
    topic: str = "checks"

    def modifiers(self, creature: Creature) -> list[Modifier]:
        skill = skills.skill_called(creature, self.skill)
        is_save = self.save and not skill
        return [
            ability_part(rulebook().core, creature, self.ability),
            *(skills.save_parts(creature, self.ability) if is_save else skills.skill_parts(skill)),
            *status_modifiers(roll_conditions.ask(creature), ("roll", self.sense)),
            *([Modifier("situation", self.reason, 0, self.edge, detail="asked")] * bool(self.edge)),
        ]

    def chance(self, creature: Creature) -> Fraction:
        """Of passing, as a save would."""
        core, modifiers = rulebook().core, self.modifiers(creature)
        for other in filter(None, stand_in(creature, self, modifiers)):
            return other.chance()
        odds = core.check_odds(modifiers, self.difficulty)
        return sum((each for grade, each in odds.items() if core.saves(grade)), Fraction())


class Answering(TypedDict):
    """What a check needs in order to be summed up with the other answers to a request."""

    request: str  # Its key.
    face: Mapping[str, Any]
    passed: NotRequired[bool]


class StandIn(Protocol):
    """A roll that a campaign makes in place of the core's check."""

    def chance(self) -> Fraction: ...

    def roll(
        self,
        play: Play,
        audience: Audience,
        purpose: str,
        reason: str | Mapping[str, str],
        answers: Answering | None,
    ) -> bool: ...


@event
def stand_in(creature: Creature, trial: Trial, modifiers: Sequence[Modifier]) -> StandIn | None:
    """With none, the core's check is rolled."""


def skill_trial(creature: Creature, name: object, ability: str, **terms: Any) -> Trial:
    """With the skill that a rule names, or with its usual ability on a sheet that lacks it."""
    if skill := creature.skill_named(name):
        return Trial(skill.ability, skill.name, **terms)
    terms.setdefault("reason", in_each_language(name))
    return Trial(ability, **terms)


class TrialForm(DiceForm):
    difficulty = whole_number_field(_("Difficulty"), 0, 99)
    sense = forms.ChoiceField(label=_("Relies on"), choices={"": "—", **SENSES}, required=False)
    audience = AudienceField()

    def dress(self, shown: Mapping[str, Any]) -> None:
        if (usual := shown["rules"]["difficulty"]) is None:
            del self.fields["difficulty"]
        else:
            self.fields["difficulty"].widget.attrs["placeholder"] = usual


class CheckForm(SituationForm, TrialForm):
    field_order = ("bonus", "edge", "difficulty", "sense", "audience")

    creature = RowField(access.commanded, label=_("Character"), required=False)
    ability = forms.ChoiceField(
        label=_("Ability"), choices=ABILITY_LABELS, required=False, widget=forms.HiddenInput
    )
    skill = RowField(access.owned(Skill), label=_("Skill"), required=False)
    # In place of those two: "skill:" and a name, which may be the kit's, or "save:" and an ability.
    test = forms.CharField(
        max_length=70, required=False, widget=forms.HiddenInput, label=_("Skill")
    )

    def dress_for_correction(self, replay: Facts) -> None:
        super().dress_for_correction(replay)
        naming = naming_in(replay)
        self.offer("ability", [(key, ability_label(naming, key)) for key in ABILITY_LABELS])


@action(CheckForm, by=SEATED)
def check(
    play: Play,
    *,
    creature: Creature | None,
    ability: str,
    skill: Skill | None,
    test: str,
    difficulty: int | None,
    sense: str,
    situation: Situation,
    audience: str,
) -> None:
    creature = skill.creature if skill else access.acting_creature(play.seat, creature)
    named = Trial(skill.ability, skill.name) if skill else _trial_named(creature, test)
    ability = ability or named.ability
    if not ability:
        raise RefusalError(gettext("Choose an ability or a skill to roll."), field="ability")
    trial = Trial(ability, named.skill, difficulty, sense, named.save)
    play.refuse_or_warn(why_unable(creature, "action"))
    roll_trial(play, creature, trial, situation, audience_of(audience, play.seat))
    fields = {"creature": creature.pk, "ability": ability}
    situation.offer_correction(play, trial.modifiers(creature), fields)


def _trial_named(creature: Creature, test: str) -> Trial:
    if not test:
        return Trial("")
    if (ability := test.removeprefix(skills.SAVE_PREFIX)) in ABILITY_LABELS:
        return Trial(ability, save=test != ability)
    name = test.removeprefix(skills.SKILL_PREFIX)
    if found := skills.skill_called(creature, name) or skills.kit_skill(name):
        return Trial(found.ability, in_language(found.name))
    raise RefusalError(gettext("There is no skill named “%s”.") % name, field="test")


def roll_trial(
    play: Play,
    creature: Creature,
    trial: Trial,
    situation: Situation,
    audience: Audience,
    purpose: str = "check",
    answers: Answering | None = None,
) -> bool:
    """Roll it, tell it, and say whether it would pass as a save."""
    book = rulebook()
    modifiers = situation.applied_to(trial.modifiers(creature))
    for other in filter(None, stand_in(creature, trial, modifiers)):
        return other.roll(play, audience, purpose, trial.reason, answers)
    audience = access.onlookers(creature, audience)
    throw_unseen(play, audience)
    result = book.core.check(modifiers, trial.difficulty, play.dice, purpose)
    passed = book.core.saves(result.grade)
    told = checked(
        **roll_facts(book.core, modifiers, result.throw) | {"total": result.total},
        who=creature.name,
        ability=trial.ability,
        skill=trial.skill,
        reason=trial.reason,
        topic=trial.topic,
        goal=result.goal,
        grade=result.grade,
        saved=passed if trial.save else None,
        answers=answers and answers | {"passed": passed},
    )
    play.tell(told, audience)
    return passed


@entry_kind("check")
def checked(
    *,
    who: str,
    ability: str,
    skill: str,
    reason: str | Mapping[str, str],
    topic: str,
    goal: int,
    grade: str,
    saved: bool | None,
    answers: Answering | None = None,
    **roll: Unpack[RollFacts],
) -> Card:
    what = skill or ability_label(roll, ability)
    working: list[str] = [*roll_lines(roll)]
    if roll["total"] is not None:
        working[0] = phrase(gettext("%(sum)s against %(goal)s"), sum=working[0], goal=goal)
    result = grade_word(grade, roll["core"])
    tone = {"critical": "good", "success": "good", "partial": "ember"}.get(grade, "bad")
    sentence = gettext("%(who)s tests %(what)s")
    if saved is not None:
        sentence = gettext("%(who)s rolls a save: %(what)s")
        working += [result] if roll["total"] is None else []
        result, tone = (gettext("Saved"), "good") if saved else (gettext("Failure"), "bad")
    return Card(
        phrase(sentence, who=bold(who), what=bold(what)),
        body=in_language(reason),
        dice=roll["dice"],
        result=result,
        tone=tone,
        working=working,
        topics=[topic],
        api={} if roll["total"] is None else {"total": roll["total"]},
        group=answers["request"] if answers else "",
        brief=answers and _brief(who, answers, roll, grade),
    )


def _brief(who: str, answers: Answering, roll: RollFacts, grade: str) -> Brief:
    kept, total = [die["face"] for die in roll["dice"] if die["kept"]], roll["total"]
    if total is None:
        working, result = ", ".join(map(str, kept)), grade_word(grade, roll["core"])
    else:
        bonus = total - sum(kept)
        working, result = f"{sum(kept)} {'−' if bonus < 0 else '+'} {abs(bonus)}", number(total)
    return Brief(who, working, result, answers["passed"], answers["face"])
