"""The GM asks any characters for a check or a save."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import Rulebook, rulebook
from campaign.creatures.prompts.asking import ROLL_KINDS, Question, RollKind, call_for
from campaign.creatures.sheets import access
from campaign.creatures.sheets.abilities import ability_label
from campaign.creatures.sheets.checks import (
    Trial,
    difficulty_field,
    dress_difficulty,
    roll_trial,
    sense_field,
)
from campaign.creatures.sheets.models import ABILITY_FIELDS, Creature, Skill
from campaign.creatures.sheets.sight import is_concealed
from campaign.creatures.sheets.situations import Situation, edge_field
from campaign.creatures.statuses.conditions import hindrance
from campaign.table.actions import GM, action
from campaign.table.cards import Card, presents
from campaign.table.forms import AudienceField, DiceForm, RowsField, audience_of
from campaign.table.models import Facts
from campaign.table.play import EVERYONE, GM_ALONE, Play, gm_and
from campaign.table.refusals import RefusalError
from campaign.table.wording import bold, in_language, percent, phrase

SKILL_PREFIX = "skill:"


class RequestForm(DiceForm):
    creatures = RowsField(
        access.visible, label=_("Who"), error_messages={"required": _("Choose who rolls.")}
    )
    # The key of an ability, or a skill's name after its prefix.
    test = forms.CharField(label=_("Ability"), max_length=70, widget=forms.HiddenInput)
    difficulty = difficulty_field()
    edge = edge_field()
    sense = sense_field()
    audience = AudienceField()
    reason = forms.CharField(label=_("What for"), max_length=80, required=False)
    save = forms.BooleanField(label=_("It is a save"), required=False)

    def dress(self, shown: Mapping[str, Any]) -> None:
        dress_difficulty(self, shown["rules"])
        choices = {"all": _("Public"), "gm": _("Each their own"), "blind": _("The GM alone")}
        self.offer("audience", choices.items())


@action(RequestForm, by=GM)
def request_roll(
    play: Play, *, creatures: Iterable[Creature], test: str, audience: str, **terms: Any
) -> None:
    trial = Trial(*_ability_and_skill(play, test), **terms)
    facts = {**rulebook().naming, "trial": _without_difficulty(trial)}
    names = [each.name for each in creatures]
    seen = [each.name for each in creatures if not is_concealed(each)]
    if audience == "all" and seen:
        play.tell("request", EVERYONE, {**facts, "who": seen}, gm_facts={"who": names})
    else:
        play.tell("request", GM_ALONE, {**facts, "who": names})
    for creature in creatures:
        if not trial.save:
            play.refuse_or_warn(hindrance(rulebook(), creature, "action"))
        # Two sheets may tie one skill to different abilities.
        abilities = (each.ability for each in creature.known_skills if each.name == trial.skill)
        own = replace(trial, ability=next(abilities, trial.ability))
        call_for(play, creature, "request", trial_step(creature, own, audience))


def trial_step(creature: Creature, trial: Trial, audience: str = "all") -> Facts:
    return {"trial": asdict(trial), "audience": audience, "purpose": f"check:{creature.pk}"}


def _ability_and_skill(play: Play, test: str) -> tuple[str, str]:
    if test in ABILITY_FIELDS:
        return test, ""
    seen = access.visible(play.seat)
    for skill in Skill.where(name=test.removeprefix(SKILL_PREFIX)):
        if skill.creature in seen:
            return skill.ability, skill.name
    raise RefusalError(gettext("Choose an ability or a skill to roll."), field="test")


def _without_difficulty(trial: Trial) -> Facts:
    return {name: getattr(trial, name) for name in ("ability", "skill", "save", "reason")}


def trial_title(naming: Facts, trial: Facts) -> str:
    what = trial["skill"] or ability_label(naming, trial["ability"])
    return (gettext("Save: %s") if trial["save"] else gettext("Check: %s")) % what


def trial_question(book: Rulebook, creature: Creature, step: Facts, stakes: str = "") -> Question:
    trial = Trial(**step["trial"])
    if step.get("audience") == "blind":  # The odds, or its edge, would give the difficulty away.
        modifiers, odds = replace(trial, edge=0).modifiers(book, creature), ""
    else:
        modifiers, odds = trial.modifiers(book, creature), percent(trial.chance(book, creature))
    title = trial_title(book.naming, step["trial"])
    return Question(title, stakes or in_language(trial.reason), modifiers, odds)


def roll_step(play: Play, creature: Creature, step: Facts, situation: Situation) -> bool:
    choice = step.get("audience", "all")
    audience = gm_and(creature.holder) if choice == "gm" else audience_of(choice, play.seat)
    return roll_trial(play, creature, Trial(**step["trial"]), situation, audience, step["purpose"])


def _resolve(play: Play, creature: Creature, step: Facts, situation: Situation) -> None:
    roll_step(play, creature, step, situation)


ROLL_KINDS["request"] = RollKind(trial_question, _resolve)


@presents("request")
def request_card(facts: Facts) -> Card:
    title = phrase(
        gettext("The GM calls on %(who)s. %(what)s"),
        who=bold(", ".join(facts["who"])),
        what=trial_title(facts, facts["trial"]),
    )
    return Card(title, body=facts["trial"]["reason"], topics=["checks"])
