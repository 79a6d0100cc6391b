"""How an attack reads. A figure that is missing from the facts was kept from this reader."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.characters.health import hp_line
from campaign.characters.working import edge_lines, kept_sum, sum_line
from campaign.table.cards import Card, bold, number, phrase, presents
from campaign.table.models import Facts
from rules.attacks import PARRY


@presents("attack")
def attack_card(facts: Facts) -> Card:
    sentence = (
        _("%(who)s shoots at %(target)s") if facts["ranged"] else _("%(who)s strikes %(target)s")
    )
    who = bold(facts.get("who") or _("Something"))
    target = bold(facts.get("target") or _("something"))
    working: list[str] = []
    if "dice" in facts:
        working.append(sum_line(kept_sum(facts["dice"]), facts["modifiers"], facts.get("total")))
        working += edge_lines(facts["modifiers"])
    if "total" in facts:
        working += _reading(facts)
    if facts["hp"]:
        working.append(hp_line(facts["hp"]))
    return Card(
        phrase(sentence, who=who, target=target),
        dice=facts.get("dice", ()),
        result=_result(facts),
        tone={"hit": "ember", "riposte": "bad"}.get(facts["outcome"], ""),
        working=working,
        api={"total": facts["total"]} if "total" in facts else {},
    )


def _result(facts: Facts) -> str:
    damage: int = facts.get("damage", 0)
    riposte: int = facts.get("riposte", 0)
    match facts["outcome"]:
        case "hit" if "damage" in facts:
            if facts["critical"]:
                return _("Critical: %d") % damage
            return ngettext("%d damage", "%d damage", damage) % damage
        case "hit":
            return _("Critical") if facts["critical"] else _("Hit")
        case "parry":
            return _("Parried")
        case "riposte" if riposte:
            return _("Riposte: %d") % riposte
        case "riposte" if "riposte" not in facts:
            return _("Riposte")
        case _:
            return _("Missed")


def _reading(facts: Facts) -> list[str]:
    """From the total to the damage."""
    total = facts["total"]
    match facts["outcome"]:
        case "hit" if facts["critical"]:
            sentence = _("%(total)s − 10, doubled by the critical = %(damage)s")
            return [phrase(sentence, total=total, damage=bold(facts["damage"]))]
        case "hit":
            return [
                phrase("%(total)s − 10 = %(damage)s", total=total, damage=bold(facts["damage"]))
            ]
        case "parry":
            return [_("Exactly 10: nobody is hurt.")]
        case "riposte" if "riposte" in facts:
            line = phrase(
                _("%(short)s short of 10, less the attacker’s %(defence)s RES: %(damage)s"),
                short=PARRY - total,
                defence=number(facts["attacker_defence"]),
                damage=bold(facts["riposte"]),
            )
            return [line]
        case "miss":
            return [_("Under 10, but the target cannot strike back.")]
        case _:
            return []
