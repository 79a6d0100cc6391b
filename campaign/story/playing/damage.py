"""Dice in the text, and damage, which is an effect that may follow a save."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.damage.resistance import tolerance_of, tolerance_words
from campaign.creatures.effects.cards import share_words
from campaign.creatures.effects.releasing import check_count, release
from campaign.creatures.effects.terms import Effect, harm_of
from campaign.creatures.gear.editing import difficulty_field
from campaign.creatures.gear.models import Item
from campaign.creatures.prompts.causes import withdraw
from campaign.creatures.prompts.models import Prompt
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import Face, face
from campaign.story.playing.models import ButtonAnswer, ButtonUse
from campaign.story.playing.passages import Button, Place
from campaign.story.playing.progress import ButtonForm, Spot, answers_of, press
from campaign.table.actions import GM, action, run_within
from campaign.table.forms import AudienceField, KeysField, RowsField, field_of
from campaign.table.models import Facts, Seat
from campaign.table.play import Play
from campaign.table.wording import number
from rules import dice
from rules.adventure import Damage
from rules.effects import share_of
from rules.packs.items import MAX_DIFFICULTY

SHARES = {"saved": _("By their save"), "full": _("In full"), "half": _("Half")}


def formula_field() -> forms.Field:
    return forms.CharField(label=_("Formula"), max_length=200)


class RollDiceForm(ButtonForm):
    formula = formula_field()
    audience = AudienceField()


@action(RollDiceForm, by=GM)
def roll_dice(play: Play, *, button: list[Spot], formula: str, audience: str) -> None:
    uses = press(play, button)
    run_within(play, "roll", expression=formula, audience=audience)
    for use in uses:
        play.change(use, result=number(play.entries[-1].facts.get("total", 0)))


class DamageForm(ButtonForm):
    correctable = ("formula",)
    fixed = ("button", "saves")

    creatures = RowsField(
        access.visible, label=_("Who"), error_messages={"required": _("Choose who.")}
    )
    formula = formula_field()
    type = forms.CharField(label=_("Damage type"), max_length=60, required=False)
    saves = KeysField(required=False)  # The presses of the save's button, by id.
    half = forms.BooleanField(label=_("Half on a save"), required=False)
    # The save that is asked of those who have yet to roll one.
    saving = field_of(Item, "saving")
    difficulty = difficulty_field()
    share = forms.ChoiceField(label=_("Damage"), choices=SHARES, initial="saved", required=False)

    def dress(self, shown: Mapping[str, Any]) -> None:
        self.offer("creatures", access.creature_choices(shown))
        self.offer("saving", [("", "—"), *shown["rules"]["abilities"].items()])


@action(DamageForm, by=GM)
def deal_damage(
    play: Play,
    *,
    button: list[Spot],
    creatures: list[Creature],
    formula: str,
    saves: list[str],
    **terms: Any,
) -> None:
    """It reads earlier saves as they now stand, so it follows their correction."""
    dice.parse(formula)
    check_count(creatures)
    harm, half = harm_of((formula, terms["type"])), terms["half"]
    effect = Effect(
        harm=harm, saving=terms["saving"], difficulty=terms["difficulty"] or 0, half=half
    )
    if terms["share"] == "saved":
        asked = [each for each in ButtonUse.where() if str(each.pk) in saves]
        answers = (it for use in asked for it in ButtonAnswer.where(use=use))
        shares = {it.creature: share_of(saved=it.passed, half=half) for it in answers}
        _take_over_saves(play, asked, creatures if effect.saving else [])
    else:
        effect, shares = replace(effect, saving=""), dict.fromkeys(creatures, terms["share"])
    uses = press(play, button)
    dose = release(play, effect, creatures, shares=shares)
    for use in uses:
        play.change(use, result=number(dose["harm"][0]["amount"]))


def _take_over_saves(play: Play, asked: list[ButtonUse], creatures: list[Creature]) -> None:
    """Whoever is late with a save rolls it once, and the damage waits for it."""
    requests = {each.request for each in asked}
    waiting = (it for each in creatures for it in Prompt.where(creature=each, kind="request"))
    withdraw(play, (each for each in waiting if each.step.get("request") in requests))


class Victim(Face):
    passed: bool | None
    awaited: bool
    share: str
    ticked: bool


def damage_card(seat: Seat, place: Place, button: Button, damage: Damage) -> Facts:
    """It goes by the saves rolled since this damage was last dealt."""
    save = _save_of(place, damage)
    dealt = button.uses[-1].serial if button.uses else 0
    saves = [use for use in save.uses if use.serial > dealt] if save else []
    answers, awaited = answers_of(saves), [each for use in saves for each in use.awaited]
    others = (each for each in access.outsiders(seat) if each.hp and not each.hidden)
    saving = damage.save.ability if damage.save else None
    victims: list[Victim] = []
    for each in dict.fromkeys((*access.present(seat), *answers, *others)):
        share = share_words(share_of(saved=bool(answers.get(each)), half=damage.half))
        if saving and each not in answers:
            share = gettext("save to come")
        how = tolerance_of(each, [kind for _dice, kind in harm_of(("0", damage.type or ""))])
        notes = [] if how == "immune" else [share]
        victims.append(
            {
                **face(each),
                "passed": answers.get(each),
                "awaited": each in awaited,
                "ticked": each in answers or each in awaited,
                "share": ", ".join(filter(None, (*notes, tolerance_words(how)))),
            }
        )
    return {
        "formula": damage.formula,
        "type": damage.type or "",
        "half": damage.half,
        "saves": [use.id for use in saves],
        "saving": saving or "",
        "difficulty": min(MAX_DIFFICULTY, damage.save.difficulty or 0) if damage.save else 0,
        "save_first": save.phrase.words if save and not (saves or saving) else "",
        "save_address": save and save.spot.address,
        "is_awaiting": bool(awaited) and not saving,
        "victims": victims,
        "shares": [(key, str(label)) for key, label in SHARES.items()],
    }


def _save_of(place: Place, damage: Damage) -> Button | None:
    part = place.passage.part
    buttons = (it for each in place.scene if each.part is part for it in each.buttons)
    starts = damage.save and damage.save.start
    return next(
        (it for it in buttons if it.spot.kind == "roll" and it.phrase.start == starts), None
    )
