"""Rolling a saved roll, and the GM asking for one."""

import json
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.content.shelf import as_written
from campaign.creatures.prompts.asking import ROLL_KINDS, Question, RollKind, call_for
from campaign.creatures.prompts.causes import lasts_while
from campaign.creatures.prompts.models import Prompt, Step
from campaign.creatures.saved_rolls.choices import Attempt, Roller, rolls_of, tests_for
from campaign.creatures.saved_rolls.throwing import Throw, odds_words
from campaign.creatures.sheets import access
from campaign.creatures.sheets.abilities import ability_label, naming
from campaign.creatures.sheets.checks import Answering
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import face
from campaign.creatures.sheets.situations import Situation, SituationForm
from campaign.creatures.statuses.conditions import hindrance, why_unable
from campaign.table.actions import GM, SEATED, action
from campaign.table.cards import Brief, Card, entry_kind
from campaign.table.forms import AudienceField, RowField, RowsField, audience_of
from campaign.table.models import Facts
from campaign.table.play import EVERYONE, GM_ALONE, Play, gm_and
from campaign.table.refusals import RefusalError, cause_of, stale
from campaign.table.wording import bold, in_language, phrase
from rules.messages import RuleError
from rules.modifiers import Modifier
from rules.packs import RollSpec, Text

KIND = "saved_roll"


class ChosenRollForm(SituationForm):
    # A roll's key, or the id of a sheet's own. One button sends its `test` too, after a space.
    roll = forms.CharField(label=_("Saved roll"), max_length=140, widget=forms.HiddenInput)
    # The key of an ability, or a skill's name after its prefix.
    test = forms.CharField(
        label=_("Ability or skill"), max_length=70, required=False, widget=forms.HiddenInput
    )
    audience = AudienceField()

    def arguments(self) -> dict[str, Any]:
        arguments = super().arguments()
        roll, _space, test = arguments["roll"].partition(" ")
        return arguments | {"roll": roll, "test": arguments["test"] or test}

    def dress_for_correction(self, replay: Facts) -> None:
        super().dress_for_correction(replay)
        if tests := replay.get("tests"):
            self.offer("test", tests)


class SavedRollForm(ChosenRollForm):
    creature = RowField(access.controlled, label=_("Character"), required=False)


class SavedRequestForm(ChosenRollForm):
    creatures = RowsField(
        access.visible, label=_("Who"), error_messages={"required": _("Choose who rolls.")}
    )

    def dress(self, shown: Mapping[str, Any]) -> None:
        choices = {"all": _("Public"), "gm": _("Each their own"), "blind": _("The GM alone")}
        self.offer("audience", choices.items())


class SavedRollStep(Step):
    roll: Facts  # As it was written when the GM asked.
    test: str
    audience: str
    why: str
    bonus: int
    edge: int
    request: str  # The key that its answers share, if they can be summed up.


def _among(rolls: Mapping[str, RollSpec], key: str) -> RollSpec:
    if key not in rolls:
        raise stale(gettext("There is no such saved roll."), field="roll")
    return rolls[key]


@action(SavedRollForm, by=SEATED)
def roll_saved(
    play: Play,
    *,
    roll: str,
    test: str,
    creature: Creature | None,
    situation: Situation,
    audience: str,
) -> None:
    creature = creature or access.character_of(play.seat)
    spec = _among(rolls_of(creature), roll)
    attempt = Roller(creature).attempt(spec, test)
    if creature and attempt.is_check:
        play.refuse_or_warn(why_unable(creature, "action"))
    parts = attempt.modifiers()
    Throw(attempt, situation.applied_to(parts)).roll(play, audience_of(audience, play.seat), "roll")
    fields = {"roll": roll, "test": test, "creature": creature and creature.pk}
    tests = [[key, label] for key, label in tests_for(spec, creature).items() if key]
    situation.offer_correction(play, parts, fields, tests=tests)


@action(SavedRequestForm, by=GM)
def request_saved_roll(
    play: Play,
    *,
    creatures: Iterable[Creature],
    roll: str,
    test: str,
    situation: Situation,
    audience: str,
) -> None:
    spec = _among(rulebook().rolls, roll)
    attempts = {each: _asked_of(each, spec, test) for each in creatures}
    # Answers are counted as passes and failures only where each band says which it is.
    key = play.token() if spec.bands and all(each.tone for each in spec.bands) else ""
    first = next(iter(attempts.values()))
    told = partial(requested, name=spec.name, test=_test_words(first), why=situation.why, key=key)
    whole = told(who=[each.name for each in attempts])
    seen = [each.name for each in attempts if not access.is_concealed(each)]
    if audience == "all" and seen:
        play.tell(told(who=seen), EVERYONE, for_gm=whole)
    else:
        play.tell(whole, GM_ALONE)
    for creature, attempt in attempts.items():
        if attempt.is_check:
            play.refuse_or_warn(hindrance(creature, "action"))
        step = SavedRollStep(
            purpose=f"roll:{creature.pk}",
            roll=as_written(spec),
            test=test,
            audience=audience,
            why=situation.why,
            bonus=situation.bonus,
            edge=situation.edge,
            request=key,
        )
        call_for(play, creature, KIND, step)


def _asked_of(creature: Creature, roll: RollSpec, test: str) -> Attempt:
    try:
        return Roller(creature).attempt(roll, test)
    except RuleError as error:
        words = {"field": creature.name, "problem": cause_of(error)}
        raise RefusalError(gettext("%(field)s: %(problem)s") % words) from error


def _test_words(attempt: Attempt) -> str:
    return attempt.skill or (attempt.ability and ability_label(naming(), attempt.ability))


def _awaited(creature: Creature, step: SavedRollStep) -> Throw:
    spec = RollSpec.model_validate_json(json.dumps(step["roll"]))
    attempt = Roller(creature).attempt(spec, step["test"])
    asked = Modifier("situation", step["why"], step["bonus"], step["edge"], detail="asked")
    return Throw(attempt, [*attempt.modifiers(), asked])


@lasts_while(KIND)
def _still_suits_its_sheet(prompt: Prompt) -> bool:
    """A skill that it names may have been removed."""
    try:
        _awaited(prompt.creature, prompt.step)
    except (RuleError, RefusalError):
        return False
    return True


def _question(creature: Creature, step: SavedRollStep) -> Question:
    throw = _awaited(creature, step)
    title = _title(throw.attempt.roll.name, _test_words(throw.attempt))
    if step["audience"] == "blind":  # The odds, or the GM's bonus, would say how hard it is.
        return Question(title, step["why"])
    stakes = filter(None, (step["why"], throw.banded.formula.text, odds_words(throw.banded)))
    # A prompt lists the parts that follow the ability, which here is in the formula.
    parts = [Modifier("ability"), *(each for each in throw.modifiers if each.value or each.edge)]
    return Question(title, " · ".join(stakes), parts)


def _answer(play: Play, creature: Creature, step: SavedRollStep, situation: Situation) -> None:
    choice, key, throw = step["audience"], step["request"], _awaited(creature, step)
    audience = gm_and(creature.holder) if choice == "gm" else audience_of(choice, play.seat)
    answers = Answering(request=key, face=face(creature)) if key else None
    throw = Throw(throw.attempt, situation.applied_to(throw.modifiers))
    throw.roll(play, audience, step["purpose"], step["why"], answers)


ROLL_KINDS[KIND] = RollKind(_question, _answer)


def _title(name: Text, test: str) -> str:
    return " · ".join(filter(None, (in_language(name), test)))


@entry_kind("saved_roll_request")
def requested(*, who: list[str], name: Text, test: str, why: str, key: str) -> Card:
    what = _title(name, test)
    sentence = gettext("The GM calls on %(who)s. %(what)s")
    return Card(
        phrase(sentence, who=bold(", ".join(who)), what=what),
        body=why,
        topics=["saved-rolls"],
        group=key,
        brief=Brief(what, why, asked=who) if key and who[1:] else None,
    )
