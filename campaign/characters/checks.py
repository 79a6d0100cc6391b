"""Tapping an ability or a skill rolls it."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.characters import access
from campaign.characters.abilities import ABILITIES, ABILITY_CHOICES, ability_value
from campaign.characters.models import Creature, Skill
from campaign.characters.statuses import in_force
from campaign.characters.working import (
    dice_facts,
    edge_lines,
    edge_words,
    kept_sum,
    modifier_facts,
    sum_line,
)
from campaign.table.actions import SEATED, action
from campaign.table.cards import Card, bold, phrase, presents
from campaign.table.forms import AudienceField, DiceForm, RowField, audience_of
from campaign.table.models import Facts
from campaign.table.play import Play
from campaign.table.refusals import RefusalError
from rules import checks
from rules.modifiers import Modifier
from rules.packs import Tag
from rules.statuses import status_modifiers


class SituationForm(DiceForm):
    """What the table makes up on the spot for one roll."""

    bonus = forms.IntegerField(
        label=_("Bonus or malus"), min_value=-99, max_value=99, initial=0, required=False
    )
    edge = forms.TypedChoiceField(
        label=_("Advantage"),
        choices=lambda: edge_words().items(),
        coerce=int,
        initial=0,
        required=False,
    )


class CheckForm(SituationForm):
    creature = RowField(access.controlled, label=_("Character"), required=False)
    ability = forms.ChoiceField(
        label=_("Ability"), choices=ABILITY_CHOICES, required=False, widget=forms.HiddenInput
    )
    skill = RowField(access.owned(Skill), label=_("Skill"), required=False)
    difficulty = forms.IntegerField(
        label=_("Difficulty"),
        min_value=0,
        max_value=99,
        initial=checks.DEFAULT_DIFFICULTY,
        required=False,
    )
    sense = forms.ChoiceField(
        label=_("Relies on"),
        choices=[
            ("", "—"),
            ("sight", _("Sight")),
            ("hearing", _("Hearing")),
            ("smell", _("Smell")),
        ],
        required=False,
    )
    audience = AudienceField()


def situation(bonus: int, edge: int) -> list[Modifier]:
    return [Modifier("situation", value=bonus, edge=edge)] if bonus or edge else []


@action(CheckForm, by=SEATED)
def check(
    play: Play,
    *,
    creature: Creature | None,
    ability: str,
    skill: Skill | None,
    difficulty: int,
    sense: Tag,
    bonus: int,
    edge: int,
    audience: str,
) -> None:
    creature = skill.creature if skill else access.acting_creature(play.seat, creature)
    ability = ability or (skill.ability if skill else "")
    if not ability:
        raise RefusalError(gettext("Choose an ability or a skill to roll."), field="ability")
    modifiers = [
        Modifier("ability", ability, ability_value(creature, ability)),
        *([Modifier("skill", skill.name, skill.bonus)] if skill else []),
        *status_modifiers(in_force(creature), ("roll", sense)),
        *situation(bonus, edge),
    ]
    result = checks.check(modifiers, difficulty, play.dice)
    facts = {
        "who": creature.name,
        "ability": ability,
        "skill": skill.name if skill else "",
        "dice": dice_facts(result.throw),
        "modifiers": modifier_facts(modifiers),
        "total": result.total,
        "difficulty": difficulty,
        "success": result.success,
    }
    play.tell("check", access.onlookers(creature, audience_of(audience, play.seat)), facts)


@presents("check")
def check_card(facts: Facts) -> Card:
    what = facts["skill"] or ABILITIES[facts["ability"]].label
    line = sum_line(kept_sum(facts["dice"]), facts["modifiers"], facts["total"])
    return Card(
        phrase(gettext("%(who)s tests %(what)s"), who=bold(facts["who"]), what=bold(what)),
        dice=facts["dice"],
        result=gettext("Success") if facts["success"] else gettext("Failure"),
        tone="good" if facts["success"] else "bad",
        working=[
            phrase(gettext("%(sum)s against %(goal)s"), sum=line, goal=facts["difficulty"]),
            *edge_lines(facts["modifiers"]),
        ],
        api={"total": facts["total"]},
    )
