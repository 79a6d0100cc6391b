"""The GM asks any characters for a check or a save."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from functools import partial
from typing import Any, NotRequired, TypedDict, Unpack

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.prompts.asking import ROLL_KINDS, Question, RollKind, call_for
from campaign.creatures.prompts.models import Consequence, Step
from campaign.creatures.sheets import access
from campaign.creatures.sheets.abilities import Naming, ability_label, naming
from campaign.creatures.sheets.checks import Answering, Trial, TrialForm, roll_trial
from campaign.creatures.sheets.models import ABILITY_FIELDS, Creature, Skill, fields_of
from campaign.creatures.sheets.panels import face
from campaign.creatures.sheets.situations import Situation, edge_field
from campaign.creatures.sheets.skills import SKILL_PREFIX, kit_skill, skill_called
from campaign.creatures.statuses.conditions import hindrance
from campaign.table.actions import GM, SEATED, action
from campaign.table.cards import Brief, Card, entry_kind
from campaign.table.events import event
from campaign.table.forms import RowsField, audience_of
from campaign.table.models import Facts
from campaign.table.panels import stylesheet
from campaign.table.play import EVERYONE, GM_ALONE, Play, gm_and
from campaign.table.refusals import RefusalError
from campaign.table.wording import bold, in_language, percent, phrase


class TrialStep(Step):
    trial: Facts  # The arguments of a `Trial`.
    audience: NotRequired[str]
    request: NotRequired[str]  # The key of the GM's request, which all its answers share.
    threat: NotRequired[Consequence]  # What a failed save brings.
    affliction: NotRequired[str]  # The id of the status that a passed save ends.


class Announced(TypedDict):
    """What players are told of a `Trial`: not its difficulty."""

    ability: str
    skill: str
    save: bool
    reason: str


@event
def roll_requested(play: Play, request: str) -> None:
    """The GM's request has this key. Nobody has answered it yet."""


@event
def request_answered(play: Play, request: str, creature: Creature, passed: bool, /) -> None:
    """The roll has been made and told."""


class RequestForm(TrialForm):
    field_order = ("faces", "creatures", "test", "difficulty", "edge")

    creatures = RowsField(
        access.visible, label=_("Who"), error_messages={"required": _("Choose who rolls.")}
    )
    # The key of an ability, or a skill's name after its prefix.
    test = forms.CharField(label=_("Ability"), max_length=70, widget=forms.HiddenInput)
    edge = edge_field()
    reason = forms.CharField(label=_("What for"), max_length=80, required=False)
    save = forms.BooleanField(label=_("It is a save"), required=False)

    def dress(self, shown: Mapping[str, Any]) -> None:
        super().dress(shown)
        choices = {"all": _("Public"), "gm": _("Each their own"), "blind": _("The GM alone")}
        self.offer("audience", choices.items())


@action(RequestForm, by=GM)
def request_roll(
    play: Play, *, creatures: Iterable[Creature], test: str, audience: str, **terms: Any
) -> None:
    trial = Trial(*_ability_and_skill(test), **terms)
    ask_each(play, trial, {each: _as_on_its_sheet(trial, each) for each in creatures}, audience)


def _as_on_its_sheet(trial: Trial, creature: Creature) -> Trial:
    """Two sheets may tie one skill to different abilities."""
    skill = skill_called(creature, trial.skill)
    return replace(trial, ability=skill.ability, skill=skill.name) if skill else trial


def ask_each(
    play: Play,
    announced: Trial,
    trials: Mapping[Creature, Trial],
    audience: str,
    *,
    for_gm: bool = False,
) -> None:
    """One request, which each creature answers with its own trial. `for_gm` asks no player."""
    key = play.token()
    roll_requested(play, key)
    told = partial(requested, trial=fields_of(announced, Announced), key=key, **naming())
    whole = told(who=[each.name for each in trials], difficulty=announced.difficulty)
    seen = [each.name for each in trials if not access.is_concealed(each)]
    if audience == "all" and seen:
        play.tell(told(who=seen), EVERYONE, for_gm=whole)
    else:
        play.tell(whole, GM_ALONE)
    for creature, trial in trials.items():
        if not trial.save:
            play.refuse_or_warn(hindrance(creature, "action"))
        step = trial_step(creature, trial, audience) | {"request": key}
        call_for(play, creature, "request", step, for_gm=for_gm)


def trial_step(creature: Creature, trial: Trial, audience: str = "all") -> TrialStep:
    return {"trial": asdict(trial), "audience": audience, "purpose": f"check:{creature.pk}"}


def _ability_and_skill(test: str) -> tuple[str, str]:
    if test in ABILITY_FIELDS:
        return test, ""
    if known := kit_skill(test.removeprefix(SKILL_PREFIX)):
        return known.ability, in_language(known.name)
    for skill in Skill.where(name=test.removeprefix(SKILL_PREFIX)):
        if not skill.creature.archived:
            return skill.ability, skill.name
    raise RefusalError(gettext("Choose an ability or a skill to roll."), field="test")


def _title(naming: Naming, trial: Announced) -> str:
    what = trial["skill"] or ability_label(naming, trial["ability"])
    return (gettext("Save: %s") if trial["save"] else gettext("Check: %s")) % what


def trial_question(creature: Creature, step: TrialStep, stakes: str = "") -> Question:
    trial = Trial(**step["trial"])
    if step.get("audience") == "blind":  # The odds, or its edge, would give the difficulty away.
        modifiers, odds = replace(trial, edge=0).modifiers(creature), ""
    else:
        modifiers, odds = trial.modifiers(creature), percent(trial.chance(creature))
    title = _title(naming(), fields_of(trial, Announced))
    return Question(title, stakes or in_language(trial.reason), modifiers, odds)


def roll_step(play: Play, creature: Creature, step: TrialStep, situation: Situation) -> bool:
    choice = step.get("audience", "all")
    audience = gm_and(creature.holder) if choice == "gm" else audience_of(choice, play.seat)
    trial, key = Trial(**step["trial"]), step.get("request", "")
    answers = Answering(request=key, face=face(creature)) if key else None
    passed = roll_trial(play, creature, trial, situation, audience, step["purpose"], answers)
    if key:
        request_answered(play, key, creature, passed)
    return passed


ROLL_KINDS["request"] = RollKind(trial_question, roll_step)
stylesheet("css/tallies.css", by=SEATED)


@entry_kind("request")
def requested(
    *,
    who: list[str],
    trial: Announced,
    key: str = "",
    difficulty: int | None = None,
    **naming: Unpack[Naming],
) -> Card:
    """Only the GM gets the difficulty."""
    sentence = gettext("The GM calls on %(who)s. %(what)s")
    title = phrase(sentence, who=bold(", ".join(who)), what=_title(naming, trial))
    what = trial["skill"] or ability_label(naming, trial["ability"])
    heading = [_title(naming, trial) if trial["save"] else what]
    heading += [] if difficulty is None else [difficulty_words(difficulty)]
    brief = Brief(" · ".join(heading), trial["reason"], asked=who) if key and who[1:] else None
    return Card(title, body=trial["reason"], topics=["checks"], group=key, brief=brief)


def difficulty_words(difficulty: int) -> str:
    return gettext("DC %d") % difficulty
