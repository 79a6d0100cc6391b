"""A roll as facts for the journal, and those facts as the working that people read.

A roll is either a total, or a count of successes.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TypedDict

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.content.rulebook import rulebook
from campaign.creatures.sheets import abilities
from campaign.creatures.sheets.abilities import Naming, naming
from campaign.creatures.sheets.models import ABILITY_FIELDS, Creature, fields_of
from campaign.creatures.sheets.skills import skill_parts
from campaign.creatures.statuses.conditions import in_force
from campaign.table.dice import Die
from campaign.table.play import Play
from campaign.table.wording import bold, in_language, number, phrase, signed
from rules import successes
from rules.cores import CORES, Core, Throw
from rules.dice import Rolled
from rules.modifiers import Modifier, Source, total_bonus
from rules.statuses import status_modifiers


class ModifierFacts(TypedDict):
    """A `Modifier`, as stored."""

    source: Source
    name: str | Mapping[str, str]
    value: int
    edge: int
    on: bool
    detail: str
    key: str


class RollFacts(Naming, total=False):
    """Any of these may be kept from a reader, so no key is required."""

    modifiers: list[ModifierFacts]
    edge: int
    value: int  # To roll at or under, on a core where low is best.
    dice: list[Die]
    total: int | None


def modifier_facts(modifiers: Iterable[Modifier]) -> list[ModifierFacts]:
    return [fields_of(modifier, ModifierFacts) for modifier in modifiers]


def rolled_dice(rolled: Rolled) -> list[Die]:
    return [fields_of(die, Die) for die in rolled.dice]


def dice_facts(throw: Throw) -> list[Die]:
    return [
        {"sides": throw.sides, "face": face, "kept": position in throw.kept_at}
        for position, face in enumerate(throw.faces)
    ]


def roll_facts(core: Core, modifiers: Sequence[Modifier], throw: Throw | None = None) -> RollFacts:
    """With no throw, the roll to come."""
    facts = RollFacts(modifiers=modifier_facts(modifiers), edge=core.edge(modifiers))
    facts = {**facts, **naming(), "core": core.key}
    if core.low_is_best:
        facts["value"] = core.value_for(total_bonus(modifiers, "ability"))
    return facts | {"dice": dice_facts(throw)} if throw else facts


def roll_lines(facts: RollFacts, *, leave_out: Sequence[str] = ()) -> list[SafeString]:
    """The sum, such as `16 + 3 STR − 2 RES = 17`, then whatever added dice to it."""
    parts = [each for each in facts["modifiers"] if each["source"] not in leave_out]
    kept = [die["face"] for die in facts.get("dice", ()) if die["kept"]]
    if "value" in facts:
        ability = next(each for each in parts if each["source"] == "ability")
        first = phrase(
            _("%(dice)s against %(ability)s (roll at or under)"),
            dice=", ".join(map(str, kept)) or abilities.core_named(facts),
            ability=_struck(ability, bold(f"{part_label(facts, ability)}\u00a0{facts['value']}")),
        )
        apart = [each for each in parts if each != ability and (each["value"] or each["edge"])]
    else:
        first = sum_line(sum(kept) or facts["core"], facts, parts, facts.get("total"))
        apart = [each | {"value": 0} for each in parts if each["edge"]]
    lines = [first, *(part_line(facts, each) for each in apart)]
    if "value" in facts and any(each["value"] and each["on"] for each in apart):
        lines.append(phrase(_("Each full 2 points count as one advantage or disadvantage.")))
    counted = [each["edge"] for each in apart if each["on"]]
    if counted != [facts["edge"]] and (facts["edge"] or any(counted)):
        lines.append(phrase(_("In all: %(edge)s"), edge=edge_words()[facts["edge"]].lower()))
    return lines


def sum_line(
    start: object, naming: Naming, parts: Sequence[ModifierFacts], total: int | None
) -> SafeString:
    terms = (
        _struck(each, term(each["value"], part_label(naming, each)))
        for each in parts
        if each["value"] or each["source"] == "ability"
    )
    line = format_html("{}{}", start, format_html_join("", " {}", ((each,) for each in terms)))
    return line if total is None else format_html("{} = {}", line, bold(number(total)))


def term(value: int, label: str) -> SafeString:
    return format_html("<b>{}\u00a0{}</b>\u00a0{}", "−" if value < 0 else "+", abs(value), label)


def part_name(naming: Naming, part: ModifierFacts) -> str:
    """For a list of parts to switch off."""
    return f"{part_label(naming, part)} {effect_words(part['value'], part['edge']) or signed(0)}"


def part_label(naming: Naming, part: ModifierFacts) -> str:
    match part["source"]:
        case "ability" if part["name"] in ABILITY_FIELDS:
            return abilities.ability_label(naming, part["name"])
        case "ability":
            return _("power")
        case "defence":
            return abilities.defence_label(abilities.core_named(naming))
        case "dodge":
            return _("dodge")
        case _:
            return in_language(part["name"]) or _("situation")


def edge_words() -> dict[int, str]:
    return {
        2: _("Double advantage"),
        1: _("Advantage"),
        0: _("Normal"),
        -1: _("Disadvantage"),
        -2: _("Double disadvantage"),
    }


def grade_word(grade: str, core: str) -> str:
    return {
        "critical": _("Critical success"),
        "success": _("Full success") if "partial" in CORES[core].outcomes else _("Success"),
        "partial": _("Partial success"),
        "failure": _("Failure"),
        "fumble": _("Fumble"),
    }[grade]


def effect_words(value: int, edge: int) -> str:
    bonus = [signed(value)] if value else []
    return ", ".join([*bonus, _steps_words(edge).lower()] if edge else bonus)


def _steps_words(edge: int) -> str:
    """Content may give more steps than a roll can take: they still cancel others."""
    words = edge_words()
    return words.get(edge) or f"{words[edge // abs(edge)]} × {abs(edge)}"


def part_line(naming: Naming, part: ModifierFacts) -> SafeString:
    source, effect = bold(part_label(naming, part)), effect_words(part["value"], part["edge"])
    return _struck(part, phrase(_("%(source)s: %(edge)s"), source=source, edge=effect))


def _struck(part: ModifierFacts, text: SafeString) -> SafeString:
    return text if part["on"] else format_html("<s>{}</s>", text)


class CountFacts(RollFacts, total=False):
    successes: int


def lasting_modifiers(
    creature: Creature, ability: str, skill: object = "", without: Collection[str] = ()
) -> list[Modifier]:
    """For a test that covers hours, on which the light of the moment has no bearing."""
    felt = (it for it in in_force(creature) if not (it.circumstantial and it.status.key in without))
    known = creature.skill_named(skill) if skill else None
    return [
        abilities.ability_part(rulebook().core, creature, ability),
        *skill_parts(known),
        *status_modifiers(felt, ["roll"]),
    ]


def roll_count(play: Play, modifiers: Sequence[Modifier], purpose: str) -> CountFacts:
    core = rulebook().core
    count = successes.count(core, modifiers, play.dice, purpose)
    dice = dice_facts(count.throw)
    if count.total is None:
        dice = [d | {"mark": "success" * (d["face"] >= successes.SUCCESS_FROM)} for d in dice]
    facts = CountFacts(dice=dice, total=count.total, successes=count.successes)
    facts |= {"modifiers": modifier_facts(modifiers), "edge": successes.pool_edge(core, modifiers)}
    return {**facts, **naming()}


def roll_resistance(play: Play, creature: Creature, purpose: str) -> CountFacts:
    modifiers = lasting_modifiers(creature, "con")
    play.dice.asking = creature.name
    return roll_count(play, modifiers, f"{purpose}:{creature.pk}")


def count_lines(facts: CountFacts) -> list[str]:
    count = facts["successes"]
    counted = bold(ngettext("%d success", "%d successes", count) % count)
    if facts["total"] is not None:
        total, *more = roll_lines(facts)
        sentence = _("%(sum)s, so %(count)s (one for every 2 points above 3)")
        return [phrase(sentence, sum=total, count=counted), *more]
    pool = sum_line(successes.BARE_POOL, facts, facts["modifiers"], None)
    if facts["edge"]:
        what = _("advantage") if facts["edge"] > 0 else _("disadvantage")
        pool = phrase("%(pool)s %(edge)s", pool=pool, edge=term(2 * facts["edge"], what))
    sentence = _("%(pool)s: %(size)sd6; one for each 4 or more: %(count)s")
    first = phrase(sentence, pool=pool, size=len(facts["dice"]), count=counted)
    edges = (each | {"value": 0} for each in facts["modifiers"] if each["edge"])
    return [first, *(part_line(facts, each) for each in edges)]


def demand_line(rows: Iterable[tuple[str, int]]) -> str:
    """Such as `Successes needed: 2 (5 Swamp − 1 gear − 2 rations)`."""
    (name, base), *changes = rows = list(rows)
    line = phrase("%(base)s %(name)s", base=bold(base), name=name)
    for label, change in changes:
        line = phrase("%(line)s %(term)s", line=line, term=term(change, label))
    return phrase(
        _("Successes needed: %(needed)s (%(rows)s)"), needed=bold(successes.needed(rows)), rows=line
    )
