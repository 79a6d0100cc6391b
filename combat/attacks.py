"""An attack: modifiers from the sheets, dice from the rules, damage onto the sheets."""

from dataclasses import dataclass

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.characters import access
from campaign.characters.abilities import ability_value
from campaign.characters.checks import SituationForm, situation
from campaign.characters.health import HpChange, set_hp
from campaign.characters.models import Creature, Item
from campaign.characters.statuses import in_force
from campaign.characters.working import dice_facts, modifier_facts
from campaign.table.actions import SEATED, action
from campaign.table.cards import in_language
from campaign.table.forms import RowField
from campaign.table.models import Facts
from campaign.table.play import EVERYONE, GM_ALONE, Play
from campaign.table.refusals import RefusalError
from rules.attacks import Attack, Blow, strike
from rules.modifiers import Modifier
from rules.statuses import forbidding, status_modifiers


@dataclass(frozen=True)
class Weapon:
    key: str
    ranged: bool
    name: str = ""
    bonus: int = 0


UNARMED = (Weapon("melee", ranged=False), Weapon("ranged", ranged=True))


class AttackForm(SituationForm):
    gm_fields = ("critical",)

    attacker = RowField(access.controlled, label=_("Attacker"), required=False)
    target = RowField(
        access.visible, label=_("Target"), error_messages={"required": _("Choose a target.")}
    )
    # The id of an item, or "melee" or "ranged" for none.
    weapon = forms.CharField(
        label=_("Weapon"), initial="melee", required=False, widget=forms.HiddenInput
    )
    critical = forms.ChoiceField(
        label=_("Critical"),
        choices=[("double", _("On a double")), ("yes", _("If it hits")), ("no", _("Never"))],
        initial="double",
        required=False,
    )


def weapons_of(creature: Creature) -> list[Weapon]:
    carried = [
        Weapon(str(item.pk), item.kind == Item.Kind.RANGED, item.name, item.bonus)
        for item in creature.gear
        if item.kind in (Item.Kind.MELEE, Item.Kind.RANGED) and item.equipped and item.quantity
    ]
    return [*carried, *UNARMED]


def plan(attacker: Creature, target: Creature, weapon: Weapon, bonus: int, edge: int) -> Attack:
    ability = "agi" if weapon.ranged else "str"
    modifiers = (
        Modifier("ability", ability, ability_value(attacker, ability)),
        *([Modifier("weapon", weapon.name, weapon.bonus)] if weapon.bonus else []),
        *status_modifiers(in_force(attacker), ("roll", "attack", "sight")),
        *status_modifiers(
            in_force(target), ["attacked_ranged" if weapon.ranged else "attacked_melee"]
        ),
        *situation(bonus, edge),
        Modifier("defence", value=-target.defence),
    )
    target_can_act = target.hp > 0 and not forbidding(in_force(target), "action", "hostility")
    return Attack(modifiers, attacker.defence, target_can_act)


def obstacle(attacker: Creature) -> str:
    """Why the rules would stop this creature from attacking, if they would."""
    if attacker.hp == 0:
        return gettext("%s has no hit points left, and cannot attack.") % attacker
    if status := forbidding(in_force(attacker), "action", "hostility"):
        words = {"who": attacker, "status": in_language(status.name)}
        return gettext("%(who)s cannot attack: %(status)s.") % words
    return ""


def without_defence(modifiers: list[Facts]) -> list[Facts]:
    return [each for each in modifiers if each["source"] != "defence"]


@action(AttackForm, by=SEATED)
def attack(
    play: Play,
    *,
    attacker: Creature | None,
    target: Creature,
    weapon: str,
    bonus: int,
    edge: int,
    critical: str = "double",
) -> None:
    attacker = access.acting_creature(play.seat, attacker)
    if attacker == target:
        raise RefusalError(gettext("A creature cannot attack itself."), field="target")
    wielded = next((each for each in weapons_of(attacker) if each.key == weapon), None)
    if wielded is None:
        raise RefusalError(gettext("%s has no such weapon at hand.") % attacker, field="weapon")
    if reason := obstacle(attacker):
        play.object(reason)
    planned = plan(attacker, target, wielded, bonus, edge)
    blow = strike(planned, play.dice, critical={"yes": True, "no": False}.get(critical))
    harm = None
    if blow.damage:
        harm = set_hp(play, target, target.hp - blow.damage)
    elif blow.riposte:
        harm = set_hp(play, attacker, attacker.hp - blow.riposte)
    facts = _facts(attacker, target, wielded, planned, blow, harm)
    audience = GM_ALONE if attacker.hidden and target.hidden else EVERYONE
    play.tell("attack", audience, _for_players(facts, attacker, target, harm), gm_facts=facts)


def _facts(
    attacker: Creature,
    target: Creature,
    weapon: Weapon,
    planned: Attack,
    blow: Blow,
    harm: HpChange | None,
) -> Facts:
    return {
        "who": attacker.name,
        "target": target.name,
        "ranged": weapon.ranged,
        "outcome": "riposte" if blow.outcome == "miss" and planned.target_can_act else blow.outcome,
        "critical": blow.critical,
        "dice": dice_facts(blow.throw),
        "modifiers": modifier_facts(planned.modifiers),
        "total": blow.total,
        "damage": blow.damage,
        "riposte": blow.riposte,
        "attacker_defence": planned.attacker_defence,
        "hp": harm.for_gm if harm else None,
    }


def _for_players(
    facts: Facts, attacker: Creature, target: Creature, harm: HpChange | None
) -> Facts:
    """Leave out each secret, and each figure from which it could be worked out."""
    names = ["ranged", "outcome", "critical"]
    names += [] if attacker.hidden else ["who"]
    names += [] if target.hidden else ["target"]
    shown = {name: facts[name] for name in names} | {"hp": harm.for_players if harm else None}
    if attacker.hidden or target.hidden:
        return shown
    shown |= {"dice": facts["dice"], "modifiers": without_defence(facts["modifiers"])}
    if not target.keeps_defence_secret:
        shown |= {name: facts[name] for name in ("modifiers", "total", "damage")}
        if not attacker.keeps_defence_secret:
            shown |= {name: facts[name] for name in ("riposte", "attacker_defence")}
    return shown
