"""Tests that count successes: their modifiers, their facts and their working."""

from collections.abc import Collection, Iterable, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.content.rulebook import Rulebook, rulebook
from campaign.creatures.sheets.abilities import ability_part, naming
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.working import (
    RollFacts,
    dice_facts,
    edge_lines,
    modifier_facts,
    roll_lines,
    sum_line,
    term,
)
from campaign.creatures.statuses.conditions import in_force
from campaign.table.play import Play
from campaign.table.wording import bold, phrase
from rules import successes
from rules.modifiers import Modifier
from rules.statuses import status_modifiers


class CountFacts(RollFacts, total=False):
    successes: int


def lasting_modifiers(
    book: Rulebook,
    creature: Creature,
    ability: str,
    skill: object = "",
    without: Collection[str] = (),
) -> list[Modifier]:
    """For a test that covers hours, on which the light of the moment has no bearing."""
    conditions = (
        c for c in in_force(book, creature) if not (c.circumstantial and c.status.key in without)
    )
    known = creature.skill_named(skill) if skill else None
    return [
        ability_part(book.core, creature, ability),
        *([Modifier("skill", known.name, known.bonus)] if known else ()),
        *status_modifiers(conditions, ["roll"]),
    ]


def roll_count(play: Play, modifiers: Sequence[Modifier], purpose: str) -> CountFacts:
    core = rulebook().core
    count = successes.count(core, modifiers, play.dice, purpose)
    dice = dice_facts(count.throw)
    if count.total is None:
        dice = [d | {"mark": "success" * (d["face"] >= successes.SUCCESS_FROM)} for d in dice]
    facts = CountFacts(dice=dice, total=count.total, successes=count.successes)
    facts |= {"modifiers": modifier_facts(modifiers), "edge": successes.pool_edge(core, modifiers)}
    facts.update(naming())
    return facts


def roll_resistance(play: Play, creature: Creature, purpose: str) -> CountFacts:
    modifiers = lasting_modifiers(rulebook(), creature, "con")
    play.dice.asking = creature.name
    return roll_count(play, modifiers, f"{purpose}:{creature.pk}")


def successes_words(count: int) -> str:
    return ngettext("%d success", "%d successes", count) % count


def count_lines(facts: CountFacts) -> list[str]:
    counted = bold(successes_words(facts["successes"]))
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
    return [first, *edge_lines(facts, facts["modifiers"])]


def demand_line(rows: Iterable[tuple[str, int]]) -> str:
    """Such as `Successes needed: 2 (5 Swamp − 1 gear − 2 rations)`."""
    (name, base), *changes = rows = list(rows)
    line = phrase("%(base)s %(name)s", base=bold(base), name=name)
    for label, change in changes:
        line = phrase("%(line)s %(term)s", line=line, term=term(change, label))
    return phrase(
        _("Successes needed: %(needed)s (%(rows)s)"), needed=bold(successes.needed(rows)), rows=line
    )
