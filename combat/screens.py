"""The attack card: weapon, target and exact odds, drawn afresh at each choice."""

from django.http import HttpRequest
from django.utils.translation import gettext, gettext_lazy

from campaign.characters import access
from campaign.characters.models import Creature
from campaign.characters.screens import controlled_creatures, seen_creatures, summary
from campaign.characters.working import edge_lines, modifier_facts, sum_line
from campaign.table.actions import GM, PLAYERS, SEATED
from campaign.table.cards import percent
from campaign.table.models import Facts, Seat
from campaign.table.panels import fragment, gm_tab, panel
from campaign.table.view import View
from combat import attacks
from rules.attacks import Attack, attack_odds


@fragment("attack", "combat/attack.html", by=SEATED)
def attack_form(view: View, request: HttpRequest) -> Facts:
    seat, asked = view.seat, request.GET
    fighters = controlled_creatures(view)
    choice = {"attackers": [summary(each, seat) for each in fighters]}
    attacker = access.on_screen(seat, fighters)
    if seat.is_gm and "attacker" in asked:
        attacker = _chosen(fighters, asked["attacker"])  # If it is gone, nobody takes its place.
    if attacker is None:
        return choice
    weapons = attacks.weapons_of(attacker)
    weapon = next((each for each in weapons if each.key == asked.get("weapon")), weapons[0])
    others = [each for each in view.load(seen_creatures) if each != attacker]
    # The fallen stay in the row, so that no button slides under a finger.
    foes = [each for each in others if each.is_enemy != attacker.is_enemy and not each.hidden]
    target = _chosen(others, asked.get("target"))
    if asked.get("drawn_for") != str(attacker.pk):
        target = next((each for each in foes if each.hp), None)
    context = {
        "attacker": summary(attacker, seat),
        **choice,
        "weapons": [
            _weapon(each) for each in weapons if _is_usual(each, weapons) or each == weapon
        ],
        "weapon": weapon.key,
        "foes": [summary(each, seat) for each in others if each in foes],
        "bystanders": [summary(each, seat) for each in others if each not in foes],
        "target": summary(target, seat) if target else None,
        "obstacle": attacks.obstacle(attacker),
    }
    form = attacks.AttackForm(asked, seat=seat)
    form.is_valid()
    if target:
        bonus, edge = (form.cleaned_data.get(name) or 0 for name in ("bonus", "edge"))
        context |= _preview(attacks.plan(attacker, target, weapon, bonus, edge), target, seat)
    return context


def _chosen(creatures: list[Creature], wanted: str | None) -> Creature | None:
    return next((each for each in creatures if str(each.pk) == wanted), None)


def _is_usual(weapon: attacks.Weapon, weapons: list[attacks.Weapon]) -> bool:
    """Bare hands and throws are offered only to one who has no weapon of that reach."""
    return bool(weapon.name) or not any(
        each.name and each.ranged == weapon.ranged for each in weapons
    )


def _weapon(weapon: attacks.Weapon) -> Facts:
    unarmed = gettext("Thrown object") if weapon.ranged else gettext("Bare hands")
    return {"key": weapon.key, "name": weapon.name or unarmed, "bonus": weapon.bonus}


def _preview(planned: Attack, target: Creature, seat: Seat) -> Facts:
    modifiers = modifier_facts(planned.modifiers)
    if not seat.is_gm and target.keeps_defence_secret:
        known = attacks.without_defence(modifiers)
        return {"working": [sum_line("2d10", known), *edge_lines(known)], "unknown_defence": True}
    odds = attack_odds(planned)
    return {
        "working": [sum_line("2d10", modifiers), *edge_lines(modifiers)],
        "odds": {outcome: percent(chance) for outcome, chance in odds.items()},
        "hit_width": f"{float(odds['hit']) * 100:.2f}",
        "safe_width": f"{float(1 - odds['miss']) * 100:.2f}",
        "strikes_back": planned.target_can_act,
    }


gm_tab("combat", gettext_lazy("Combat"), order=10)
panel("attack", "combat/slot.html", slot="combat", order=20, by=GM, needs=[])
panel(
    "my-attack", "combat/slot.html", slot="play", order=30, by=PLAYERS, needs=["enemies", "playing"]
)
