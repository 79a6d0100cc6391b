"""A roll in the text: asked of several, each with the best skill that it allows them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.prompts.requests import ask_each, difficulty_words
from campaign.creatures.sheets import access
from campaign.creatures.sheets.abilities import ability_label, naming
from campaign.creatures.sheets.checks import Trial
from campaign.creatures.sheets.models import ABILITY_FIELDS, PARTY, Creature
from campaign.creatures.sheets.panels import Face, face
from campaign.creatures.sheets.situations import edge_field
from campaign.creatures.sheets.skills import kit_skill
from campaign.creatures.sheets.working import edge_words
from campaign.story.playing.passages import Button
from campaign.story.playing.progress import ButtonForm, Spot, press
from campaign.table.actions import GM, action
from campaign.table.forms import KeysField, RowsField, whole_number_field
from campaign.table.frames import whole_number
from campaign.table.models import Facts, Seat
from campaign.table.play import Play
from campaign.table.refusals import RefusalError
from campaign.table.searching import folded
from campaign.table.wording import percent
from rules.adventure import Check, Roll, skill_named, skill_names
from rules.difficulty import fitted

HARDEST = 99
LONGEST_SKILL = 60
UNASKED = "unasked"
SECRECIES = {
    "all": _("Public"),
    "gm": _("Each their own"),
    "blind": _("The GM alone"),
    UNASKED: _("Rolled in secret, asking nobody"),
}


class AskForm(ButtonForm):
    creatures = RowsField(
        access.visible, label=_("Who"), error_messages={"required": _("Choose who rolls.")}
    )
    # Each is an ability's key, then perhaps a colon and a skill. A creature rolls its best.
    checks = KeysField(label=_("Ability"), required=False)
    save = forms.BooleanField(label=_("It is a save"), required=False)
    difficulty = whole_number_field(_("Difficulty"), 0, HARDEST)
    edge = edge_field()
    secrecy = forms.ChoiceField(
        label=_("Seen by"), choices=SECRECIES, initial="all", required=False
    )

    def dress(self, shown: Mapping[str, Any]) -> None:
        self.offer("creatures", access.creature_choices(shown))
        if shown["rules"]["difficulty"] is None:
            del self.fields["difficulty"]


@action(AskForm, by=GM)
def ask_roll(
    play: Play,
    *,
    button: list[Spot],
    creatures: list[Creature],
    checks: list[str],
    secrecy: str,
    **terms: Any,
) -> None:
    """It gives no reason: the words around a roll are the GM's."""
    ways = _trials(checks, **terms)
    if not ways:
        raise RefusalError(gettext("Choose an ability or a skill to roll."), field="checks")
    press(play, button)
    names = " / ".join(dict.fromkeys(map(_name, ways)))
    announced = replace(ways[0], skill=names) if ways[1:] else ways[0]
    trials = {each: _best(each, ways) for each in creatures}
    audience = "blind" if secrecy == UNASKED else secrecy
    ask_each(play, announced, trials, audience, for_gm=secrecy == UNASKED)


def _trials(checks: Sequence[str], **terms: Any) -> list[Trial]:
    parts = (each.partition(":") for each in checks)
    return [
        Trial(ability, skill.replace("\0", "")[:LONGEST_SKILL], **terms)
        for ability, _colon, skill in parts
        if ability in ABILITY_FIELDS
    ]


def _name(trial: Trial) -> str:
    return trial.skill or ability_label(naming(), trial.ability)


def _best(creature: Creature, ways: Sequence[Trial]) -> Trial:
    return max((_on_its_sheet(creature, way) for way in ways), key=lambda it: it.chance(creature))


def _on_its_sheet(creature: Creature, trial: Trial) -> Trial:
    """With its skill of that name, in any language. Without one, it rolls the bare ability."""
    names = {folded(trial.skill), *skill_names(trial.skill)} if trial.skill else ()
    known = [each for each in creature.known_skills if folded(each.name).strip() in names]
    if not known:
        return trial
    skill = max(known, key=lambda each: each.added(rulebook().core))
    # "Strength (Intimidation)" overrules the sheet; a skill's usual ability does not.
    usual = skill_named(trial.skill)
    is_usual = usual is None or usual.ability == trial.ability
    return replace(trial, skill=skill.name, ability=skill.ability if is_usual else trial.ability)


def checks_of(roll: Roll) -> list[str]:
    """Empty where the text gives only a difficulty."""
    written = (Check(roll.ability, roll.skill), *roll.alternatives)
    sheets = {folded(it.name): it for each in access.on_sides(*PARTY) for it in each.known_skills}
    abilities = (
        each.ability
        or getattr(
            sheets.get(folded(each.skill or "")) or kit_skill(each.skill or ""), "ability", None
        )
        for each in written
    )
    return [
        f"{ability}:{(each.skill or '')[:1].upper()}{(each.skill or '')[1:]}"
        for each, ability in zip(written, abilities, strict=True)
        if ability
    ]


def roll_fields(roll: Roll) -> Facts:
    """What `ask_roll` takes for it at this table, but who."""
    terms = fitted(rulebook().core, roll.difficulty)._asdict()
    return {"checks": checks_of(roll), "save": roll.save, **terms}


def fitted_words(roll: Roll) -> str:
    """What its difficulty becomes at this table, where that is not what is written."""
    difficulty, edge = fitted(rulebook().core, roll.difficulty)
    if difficulty == roll.difficulty:
        return ""
    return edge_words()[edge].lower() if difficulty is None else str(difficulty)


def terms_of(roll: Roll) -> str:
    """For its chip: what it is, where its words do not say, and its difficulty at this table."""
    terms = []
    if roll.difficulty is not None and str(roll.difficulty) not in roll.words:
        terms = [*map(_name, _trials(checks_of(roll)[:1])), difficulty_words(roll.difficulty)]
    here = fitted_words(roll)
    return " ".join([*terms, f"→\u00a0{here}"] if here else terms)


class Roller(Face):
    rolls: str
    odds: str
    passed: bool | None
    awaited: bool
    ticked: bool


def roll_card(seat: Seat, button: Button, roll: Roll, chosen: QueryDict) -> Facts:
    """`chosen` has what the GM has changed on the card, which the odds follow."""
    core = rulebook().core
    difficulty, edge = fitted(core, roll.difficulty)
    if "difficulty" in chosen:
        difficulty = whole_number(chosen.get("difficulty", ""))
    edge = {str(each): each for each in edge_words()}.get(chosen.get("edge", ""), edge)
    checks = [ability] if (ability := chosen.get("ability", "")) else checks_of(roll)
    ways = _trials(checks, difficulty=difficulty, edge=edge, save=roll.save)
    party = [each for each in access.present(seat) if each.hp]
    new = [each for each in party if each not in button.answers and each not in button.awaited]
    others = [each for each in access.outsiders(seat) if each.hp and not each.hidden]
    return {
        "checks": checks,
        "save": roll.save,
        "difficulty": "" if difficulty is None else difficulty,
        "usual": core.difficulty,
        "written": roll.difficulty if fitted_words(roll) else None,
        "fitted": fitted_words(roll),
        "core": core.key,
        "edge": edge,
        "edges": list(edge_words().items()),
        "ability": ability,
        "secrecies": [(key, str(label)) for key, label in SECRECIES.items()],
        "rollers": [_roller(it, ways, button, it in (new or party)) for it in access.present(seat)],
        "others": [_roller(each, ways, button, False) for each in others],
    }


def _roller(creature: Creature, ways: Sequence[Trial], button: Button, ticked: bool) -> Roller:
    best = _best(creature, ways) if ways else None
    has_skill = best and any(each.name == best.skill for each in creature.known_skills)
    return {
        **face(creature),
        "rolls": _name(best if has_skill else replace(best, skill="")) if best else "",
        "odds": percent(best.chance(creature)) if best else "",
        "passed": button.answers.get(creature),
        "awaited": creature in button.awaited,
        "ticked": ticked,
    }
