"""Dice in the text, and damage: rolled once, then shared out by how each creature saved."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, TypedDict

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.sheets import access
from campaign.creatures.sheets.health import HpFacts, change_hp, hp_line
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import Face, face
from campaign.creatures.sheets.working import rolled_dice
from campaign.story.playing.models import ButtonAnswer, ButtonUse
from campaign.story.playing.passages import Button, Place
from campaign.story.playing.progress import ButtonForm, Spot, answers_of, press
from campaign.table.actions import GM, action, run_within
from campaign.table.cards import Card, entry_kind
from campaign.table.dice import Die
from campaign.table.forms import AudienceField, KeysField, RowsField
from campaign.table.models import Facts, Seat
from campaign.table.play import EVERYONE, GM_ALONE, Play
from campaign.table.wording import bold, in_language, number, phrase
from rules import dice
from rules.adventure import Damage
from rules.packs import Text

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
    share = forms.ChoiceField(label=_("Damage"), choices=SHARES, initial="saved", required=False)

    def dress(self, shown: Mapping[str, Any]) -> None:
        self.offer("creatures", access.creature_choices(shown))


class Blow(TypedDict):
    share: str  # "full", "half", "none" or "immune".
    amount: int
    hp: HpFacts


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
    """It ignores defence. It reads the saves as they now stand, so it follows their correction."""
    rolled = dice.roll(dice.parse(formula), play.dice, "damage")
    total, kind = max(0, rolled.total), rulebook().damage_types.get(terms["type"])
    press(play, button, number(total))
    uses = [each for each in ButtonUse.where() if str(each.pk) in saves]
    passed = {it.creature: it.passed for use in uses for it in ButtonAnswer.where(use=use)}
    seen: list[Blow] = []
    every: list[Blow] = []
    for creature in creatures:
        share = _share(creature, passed.get(creature), **terms)
        amount = {"full": total, "half": total // 2}.get(share, 0)
        change = change_hp(play, creature, -amount)
        every.append({"share": share, "amount": amount, "hp": change.for_gm})
        if not access.is_concealed(creature):
            seen.append({"share": share, "amount": amount, "hp": change.shown})
    name, thrown = kind.name if kind else "", rolled_dice(rolled)
    told = partial(damage_dealt, formula=formula, total=total, dice=thrown, type=name)
    play.tell(told(blows=seen), EVERYONE if seen else GM_ALONE, for_gm=told(blows=every))


def _share(creature: Creature, passed: bool | None, **terms: Any) -> str:
    if terms["type"] in rulebook().damage_types and f"type-{terms['type']}" in creature.immunities:
        return "immune"
    if terms.get("share", "saved") != "saved":
        return str(terms["share"])
    return ("half" if terms["half"] else "none") if passed else "full"


def share_words(share: str) -> str:
    return {
        "full": gettext("in full"),
        "half": gettext("half"),
        "none": gettext("no damage"),
        "immune": gettext("immune"),
    }[share]


@entry_kind("damage")
def damage_dealt(
    *,
    formula: str,
    total: int,
    dice: Sequence[Die],
    type: Text,  # noqa: A002
    blows: list[Blow],
) -> Card:
    what = ", ".join(filter(None, (formula, in_language(type))))
    lines = [
        phrase("%(hp)s (%(share)s)", hp=hp_line(each["hp"]), share=share_words(each["share"]))
        for each in blows
    ]
    title = phrase(gettext("Damage: %(what)s"), what=bold(what))
    return Card(title, dice, number(total), "bad", lines, topics=["health"], api={"total": total})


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
    victims: list[Victim] = []
    for each in dict.fromkeys((*access.present(seat), *answers, *others)):
        share = _share(each, answers.get(each), type=damage.type, half=damage.half)
        victims.append(
            {
                **face(each),
                "passed": answers.get(each),
                "awaited": each in awaited,
                "ticked": each in answers,
                "share": share_words(share),
            }
        )
    return {
        "formula": damage.formula,
        "type": damage.type or "",
        "half": damage.half,
        "saves": [use.id for use in saves],
        "save_first": save.phrase.words if save and not saves else "",
        "save_address": save and save.spot.address,
        "is_awaiting": bool(awaited),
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
