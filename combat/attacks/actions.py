"""An attack as one chain: the dice, damage or riposte, then damage types and their saves."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.board.bearings import bearing_between
from campaign.content.rulebook import rulebook
from campaign.creatures.damage.saves import follow_item, follow_lines
from campaign.creatures.effects.costs import Paid, pay_for
from campaign.creatures.gear.editing import TypedForm, dice_field, ranks_of
from campaign.creatures.gear.models import Item
from campaign.creatures.sheets import access
from campaign.creatures.sheets.health import change_hp
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.situations import Situation, SituationForm
from campaign.creatures.statuses.lifetime import concentrate
from campaign.table.actions import GM, SEATED, action
from campaign.table.forms import RowField, RowsField, whole_number_field
from campaign.table.models import Facts
from campaign.table.play import Play
from campaign.table.refusals import RefusalError
from campaign.table.state.rows import row_of
from combat.attacks.counting import count_attack
from combat.attacks.planning import Weapon, caution, plan, weapons_of, why_not
from combat.attacks.reports import Report, Source
from rules.attacks import DEFAULT_DAMAGE, strike
from rules.cores import CORES
from rules.dice import SharedDice
from rules.effects import with_more_dice

MAX_TARGETS = 30
CRITICAL = {"yes": True, "no": False}


class BlowForm(SituationForm):
    gm_fields = ("critical",)

    target = RowsField(
        access.visible, label=_("Target"), error_messages={"required": _("Choose a target.")}
    )
    critical = forms.ChoiceField(
        label=_("Critical"),
        choices=[("dice", _("As the dice say")), ("yes", _("If it hits")), ("no", _("Never"))],
        initial="dice",
        required=False,
    )

    def dress(self, shown: Mapping[str, Any]) -> None:
        if not CORES[shown["rules"]["core"]].critical_hurts:
            self.fields.pop("critical", None)

    def dress_for_correction(self, replay: Facts) -> None:
        super().dress_for_correction(replay)
        if len(replay["fields"]["target"]) == 1:  # One tap swaps it, and adds no second target.
            self.fields["target"].widget = forms.RadioSelect(
                choices=self.fields["target"].widget.choices
            )


class AttackForm(BlowForm):
    attacker = RowField(access.commanded, label=_("Attacker"), required=False)
    # The id of an item, or "melee" or "ranged" for none.
    weapon = forms.CharField(
        label=_("Weapon"), initial="melee", required=False, widget=forms.HiddenInput
    )
    # The resource that pays for it, if not the lowest.
    slot = forms.CharField(max_length=60, required=False, widget=forms.HiddenInput)
    # To attack out of turn. One past its attacks per turn is a reaction without it.
    reaction = forms.BooleanField(
        label=_("As a reaction"), required=False, widget=forms.HiddenInput
    )

    def dress_for_correction(self, replay: Facts) -> None:
        super().dress_for_correction(replay)
        weapons = weapons_of(row_of(Creature, replay["fields"]["attacker"]))
        self.offer("weapon", [(each.key, each.label) for each in weapons])
        self.fields["reaction"].widget = forms.CheckboxInput()


class TrapForm(BlowForm, TypedForm):
    correctable = ("name", "why")
    field_order = ("name", "power", "dice", "damage_type", "rank")

    name = forms.CharField(label=_("Name"), max_length=60, required=False)
    power = whole_number_field(_("Power"), -99, 99, initial=2)
    dice = dice_field()

    def dress(self, shown: Mapping[str, Any]) -> None:
        BlowForm.dress(self, shown)
        TypedForm.dress(self, shown)
        self.fields["dice"].label = _("Damage")
        self.fields["dice"].widget.attrs |= {"placeholder": DEFAULT_DAMAGE, "class": "short"}
        if not shown["rules"]["rolls_damage"]:
            del self.fields["dice"]


@action(AttackForm, by=SEATED)
def attack(
    play: Play,
    *,
    attacker: Creature | None,
    target: list[Creature],
    weapon: str,
    situation: Situation,
    critical: str = "dice",
    slot: str = "",
    reaction: bool = False,
) -> None:
    attacker, targets = access.acting_creature(play.seat, attacker), target
    if attacker in targets:
        raise RefusalError(gettext("A creature cannot attack itself."), field="target")
    wielded = next((each for each in weapons_of(attacker) if each.key == weapon), None)
    if wielded is None and play.is_corrected:
        wielded = _counterpart(attacker, weapon)
    if wielded is None:
        raise RefusalError(gettext("%s has no such weapon at hand.") % attacker, field="weapon")
    is_reaction = reaction
    if play.has_journal:  # Otherwise the GM is playing, and would only be warned.
        play.refuse_or_warn(why_not(play.seat, attacker, wielded, targets, reacts=reaction))
        is_reaction = reaction or count_attack(play, attacker)
    item = wielded.item
    spent, steps = pay_for(play, attacker, item, slot) if item and item.cost else Paid()
    if item and steps:
        wielded = replace(wielded, dice=with_more_dice(wielded.dice, item.more_dice, steps))
    if item and item.is_held_spell:
        concentrate(play, attacker, item)
    source = Source(attacker, wielded, is_reaction, spent)
    _resolve(play, source, targets, situation, critical)


def _counterpart(attacker: Creature, key: str) -> Weapon | None:
    """A blow that is corrected to another attacker is struck with their own weapon of that kind."""
    former = next((each for each in Item.where() if str(each.pk) == key), None)
    if former is None or former.creature is attacker:
        return None
    own = sorted(weapons_of(attacker), key=lambda each: each.name != former.name)
    return next((each for each in own if each.manner == former.kind), own[0])


@action(TrapForm, by=GM)
def spring_trap(
    play: Play, *, target: list[Creature], situation: Situation, critical: str, **trap: Any
) -> None:
    ranks = ranks_of(play, trap["damage_type"], trap["rank"])
    weapon = Weapon("", "trap", trap["name"], trap["power"], trap["dice"] or DEFAULT_DAMAGE, ranks)
    _resolve(play, Source(None, weapon), target, situation, critical)


def _resolve(
    play: Play, source: Source, targets: list[Creature], situation: Situation, critical: str
) -> None:
    if len(targets) > MAX_TARGETS:
        cause = gettext("An attack has at most %d targets.") % MAX_TARGETS
        raise RefusalError(cause, field="target")
    attacker, weapon = source.attacker, source.weapon
    core, dice = rulebook().core, SharedDice(play.dice)
    reports: list[Report] = []
    leading = targets[0]
    if len(targets) > 1:
        leading = min(targets, key=lambda each: access.is_concealed(each, attacker))
    bearings = [bearing_between(play.seat, attacker, it) if attacker else None for it in targets]
    for target, bearing in zip(targets, bearings, strict=True):
        dice.rewind()
        planned = plan(attacker, target, weapon, situation, bearing)
        blow = strike(core, planned, dice, critical=CRITICAL.get(critical))
        harm = None
        if blow.damage:
            harm = change_hp(play, target, -blow.damage)
        elif blow.riposte and attacker:
            harm = change_hp(play, attacker, -blow.riposte)
        reports.append(Report(source, target, planned, blow, harm, bearing))
    if play.has_journal:
        _tell(play, reports, leading, situation)
    for each in reports:
        if each.blow.aim.lands and (each.planned.tolerance != "immune" or each.blow.damage):
            follow_lines(play, each.target, each.blow.lines, attacker)
            if attacker and weapon.item and not each.target.is_out:
                follow_item(play, each.target, weapon.item, attacker)


def _tell(play: Play, reports: list[Report], leading: Creature, situation: Situation) -> None:
    attacker, weapon = reports[0].source.attacker, reports[0].source.weapon
    # With the dice, which all targets share, a riposte's damage would tell a hidden defence.
    hides_dice = any(each.blow.riposte and each.target.keeps_defence_secret for each in reports)
    for report in reports:
        if warning := caution(weapon.manner, weapon.range, report.target.name, report.bearing):
            play.warnings.append(warning)
        report.tell(play, leads=report.target == leading, hides_dice=hides_dice)
    fields = {"attacker": attacker.pk, "weapon": weapon.key} if attacker else {}
    situation.offer_correction(play, (it for by in reports for it in by.planned.modifiers), fields)
