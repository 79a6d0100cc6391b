"""How an attack reads. A figure that is missing from the facts was kept from this reader."""

from collections.abc import Callable, Sequence
from typing import TypedDict, Unpack

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from campaign.creatures.resources.spending import Spent, spent_line
from campaign.creatures.sheets import working
from campaign.creatures.sheets.abilities import defence_label
from campaign.creatures.sheets.health import HpFacts, hp_line
from campaign.creatures.sheets.working import RollFacts, roll_lines
from campaign.table.cards import Card, entry_kind
from campaign.table.dice import Die, die_facts
from campaign.table.wording import bold, in_language, number, phrase
from campaign.world.hazards.places import Bearing
from combat.attacks.planning import caution
from rules.cores import CORES
from rules.light import Light
from rules.modifiers import TARGETS_OWN, Modifier
from rules.packs import Text

LEAD_LINES = 3  # The total against the armour class, then the parts of each.
LINES = {
    "base": gettext_lazy("base line"),
    "plus": gettext_lazy("+ line"),
    "plus_plus": gettext_lazy("++ line"),
}


class LineFacts(TypedDict):
    """A line of a damage type that took effect."""

    key: str
    name: Text
    line: str


class DamageFacts(TypedDict):
    kind: str
    amount: int
    damage: int
    dice: list[Die]


class FurtherFacts(TypedDict):
    formula: str
    types: list[Text]
    steps: list[DamageFacts]


class BearingFacts(TypedDict):
    light: Light
    metres: float | None
    adjacent: bool
    walled: bool


class AttackFacts(RollFacts, total=False):
    who: str
    target: str
    manner: str
    weapon: str
    outcome: str
    critical: bool
    grade: str | None
    goal: int
    effect_dice: Sequence[int]
    effect_value: int
    lines: list[LineFacts]
    immune: list[Text]
    pierced: int
    steps: list[DamageFacts]
    damage: int
    riposte: int | None
    attacker_defence: int
    hp: HpFacts | None
    bearing: BearingFacts
    reach: float
    formula: str  # Of the weapon's damage, where the card has no room for its dice.
    types: list[Text]
    further: FurtherFacts
    reaction: bool
    spent: Spent


def aim_lines(facts: RollFacts, pierced: int = 0) -> list[str]:
    """The roll, and where the core has one, the armour class that it must reach."""
    core = CORES[facts["core"]]
    parts = facts["modifiers"]
    if pierced:
        parts = parts + working.modifier_facts([Modifier("damage_type", _("pierced"), pierced)])
    if core.ripostes:
        return [*roll_lines(facts | {"modifiers": parts})]
    lines: list[str] = [*roll_lines(facts, leave_out=TARGETS_OWN)]
    guard = [
        p | {"value": -p["value"]} for p in parts if p["source"] in (*TARGETS_OWN, "damage_type")
    ]
    if core.dodges and guard:
        bare = core.bare_goal
        goal = bare + sum(part["value"] for part in guard if part["on"])
        shown = working.sum_line(bare, facts, guard, goal) if goal != bare else bold(goal)
        lines.insert(1, phrase(_("AC: %(goal)s"), goal=shown))
    return lines


@entry_kind("attack")
def attack_entry(**facts: Unpack[AttackFacts]) -> Card:
    lines = aim_lines(facts, facts.get("pierced", 0)) if "dice" in facts else []
    lead = 0
    if CORES[facts["core"]].dodges and facts.get("total") is not None:
        lines, lead = [_lead(facts), *lines], LEAD_LINES
    lines += _effects(facts) + _damage_lines(facts)
    if hp := facts["hp"]:
        lines.append(hp_line(hp))
    if spent := facts.get("spent"):
        lines.append(spent_line(spent))
    bearing = Bearing(**facts["bearing"]) if "bearing" in facts else None
    if warning := caution(facts["manner"], facts.get("reach", 0), facts.get("target", ""), bearing):
        lines.append(warning)
    effect_dice = facts.get("effect_dice", ())
    steps = [*facts.get("steps", ()), *(facts["further"]["steps"] if "further" in facts else ())]
    dice = [
        *facts.get("dice", ()),
        *(die_facts(face) | {"mark": "effect"} for face in effect_dice),
        *(die | {"mark": "damage"} for step in steps for die in step["dice"]),
    ]
    title = _title(facts)
    return Card(
        phrase(_("%(attack)s, as a reaction"), attack=title) if "reaction" in facts else title,
        dice=dice,
        result=_result(facts),
        tone={"hit": "ember", "partial": "ember", "riposte": "bad"}.get(facts["outcome"], ""),
        lead=lead,
        working=lines,
        topics=[*(f"type-{line['key']}" for line in facts["lines"]), "attack"],
        api={} if facts.get("total") is None else {"total": facts["total"]},
    )


def _lead(facts: AttackFacts) -> str:
    total = facts["total"] or 0
    rolled = sum(die["face"] for die in facts["dice"] if die["kept"])
    return phrase(
        _("%(rolled)s %(bonus)s = %(total)s against\u00a0AC\u00a0%(goal)s"),
        rolled=rolled,
        bonus=f"{'−' if total < rolled else '+'}\u00a0{abs(total - rolled)}",
        total=bold(number(total)),
        goal=facts["goal"],
    )


def _title(facts: AttackFacts) -> str:
    match facts["manner"]:
        case "melee":
            sentence = _("%(who)s strikes %(target)s")
        case "ranged":
            sentence = _("%(who)s shoots at %(target)s")
        case "attack_spell":
            sentence = _("%(who)s casts %(what)s on %(target)s")
        case _ if facts.get("who"):
            sentence = _("%(target)s sets off: %(who)s")
        case _:
            sentence = _("%(target)s sets off a trap")
    return phrase(
        sentence,
        who=bold(facts.get("who") or _("Something")),
        what=bold(facts.get("weapon") or _("a spell")),
        target=bold(facts.get("target") or _("something")),
    )


def _result(facts: AttackFacts) -> str:
    damage: int = facts.get("damage", 0)
    riposte: int = facts.get("riposte") or 0
    match facts["outcome"]:
        case "hit" | "partial" if "damage" in facts:
            if facts["critical"]:
                return _("Critical: %d") % damage
            return ngettext("%d damage", "%d damage", damage) % damage
        case "hit" | "partial":
            return _("Critical") if facts["critical"] else _("Hit")
        case "parry":
            return _("Parried")
        case "riposte" if riposte:
            return _("Riposte: %d") % riposte
        case "riposte" if "riposte" not in facts:
            return _("Riposte")
        case _:
            return _("Missed")


def _effects(facts: AttackFacts) -> list[str]:
    lines = [working.grade_word(grade, facts["core"])] if (grade := facts.get("grade")) else []
    fired = ", ".join(f"{in_language(it['name'])} ({LINES[it['line']]})" for it in facts["lines"])
    if facts.get("effect_dice") and facts["outcome"] == "hit":
        line = phrase(
            _("Effect dice %(dice)s against %(value)s: %(effect)s"),
            dice=", ".join(map(str, facts["effect_dice"])),
            value=facts["effect_value"],
            effect=bold(fired) if fired else _("no effect"),
        )
        lines.append(line)
    elif fired:
        lines.append(bold(fired))
    return lines + [_("Immune: %s") % in_language(name) for name in facts["immune"]]


def _damage_lines(facts: AttackFacts) -> list[str]:
    """From the roll to the damage."""
    if "total" not in facts:
        return []
    core, total = CORES[facts["core"]], facts["total"] or 0
    if facts["steps"]:
        own = _from_dice(facts, facts["steps"], facts.get("formula", ""), facts.get("types", ()))
        if not (more := facts.get("further")):
            return own
        return own + _from_dice(facts, more["steps"], more["formula"], more["types"], more=True)
    match facts["outcome"]:
        case "parry":
            return [_("Exactly %d: nobody is hurt.") % facts["goal"]]
        case "riposte" if "riposte" in facts:
            line = phrase(
                _("%(short)s short of %(goal)s, less the attacker’s %(defence)s RES: %(damage)s"),
                short=facts["goal"] - total,
                goal=facts["goal"],
                defence=number(facts["attacker_defence"]),
                damage=bold(facts["riposte"]),
            )
            return [line]
        case "miss" if core.ripostes and facts["manner"] != "trap":
            return [_("Under %d, but the target cannot strike back.") % facts["goal"]]
        case "miss" if core.dodges and total >= facts["goal"]:
            return [_("A natural 1 always misses.")]
        case _:
            return []


def _from_dice(
    facts: AttackFacts,
    steps: list[DamageFacts],
    formula: str,
    types: Sequence[Text],
    *,
    more: bool = False,
) -> list[str]:
    """The line of one damage: the weapon's, or the one `more` that comes with it."""
    names = ", ".join(in_language(each).lower() for each in types)
    if steps[0]["kind"] == "immune":
        return [_("Immune: %s") % names] if more and names else []
    first, *others = (_step(facts, step) for step in steps)
    if formula:
        first = formula + _faces(steps[0])
    told = first + "".join(f" {each}" if each[0] in "+−" else f", {each}" for each in others)
    line = phrase("%(steps)s = %(damage)s", steps=told, damage=bold(steps[-1]["damage"]))
    line = phrase("%(line)s (%(names)s)", line=line, names=names) if names else line
    return [phrase(_("Plus %(damage)s"), damage=line) if more else line]


def _faces(step: DamageFacts) -> str:
    faces = ", ".join(str(die["face"]) for die in step["dice"] if die["kept"])
    return faces and f" ({faces})"


def _step(facts: AttackFacts, step: DamageFacts) -> str:
    amount = step["amount"]
    added = f"{'−' if amount < 0 else '+'}\u00a0{abs(amount)}\u00a0"
    words: dict[str, Callable[[], str]] = {
        "margin": lambda: f"{amount} − {facts['goal']}",
        "weapon": lambda: _("Damage %s") % number(amount),
        "again": lambda: added + _("for the critical"),
        "half": lambda: _("halved"),
        "ability": lambda: added + working.part_label(facts, facts["modifiers"][0]),
        "defence": lambda: added + defence_label(facts["core"]),
        "metal": lambda: _("doubled by metal armour"),
        "extra": lambda: added + _("extra"),
        "critical": lambda: _("doubled by the critical"),
        "resistant": lambda: _("halved by resistance"),
        "vulnerable": lambda: _("doubled by vulnerability"),
        "both": lambda: _("halved by resistance, doubled by vulnerability"),
    }
    return words[step["kind"]]()
