"""An effect in the journal: a heading, then an entry for each target, read only by who sees it.

The page gathers those that its seat has in one card.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypedDict, Unpack

from django.utils.translation import gettext, ngettext

from campaign.creatures.damage.resistance import tolerance_words
from campaign.creatures.effects.terms import Terms, terms_words, typed
from campaign.creatures.prompts.models import Ends
from campaign.creatures.resources.spending import Spent, spent_line
from campaign.creatures.sheets.checks import checked
from campaign.creatures.sheets.health import HpFacts, health_word, hp_line
from campaign.creatures.sheets.working import RollFacts
from campaign.creatures.statuses.cards import ends_words
from campaign.table.cards import Brief, Card, EntryKind, entry_kind
from campaign.table.dice import Die
from campaign.table.wording import bold, in_language, number, phrase, signed
from rules.packs import Text

MOST_PIPS = 9


@dataclass(frozen=True)
class HeadingBrief(Brief):
    template: str = "creatures/effects/heading.html"
    tone: str = ""
    spent: Spent | None = None
    pips: str = ""


@dataclass(frozen=True)
class TargetBrief(Brief):
    template: str = "creatures/effects/target_line.html"
    tone: str = ""


class Heading(TypedDict, total=False):
    who: str  # Empty for a trap.
    what: str
    spell: bool
    reaction: bool
    text: str
    spent: Spent
    terms: Terms
    dice: list[Die]
    harm: int
    healed: int
    temp_hp: int
    # Where it only helps one creature, the heading is the whole card.
    target: str
    hp: HpFacts
    # Otherwise.
    group: str
    targets: list[str]


def _heading(**facts: Unpack[Heading]) -> Card:
    title, (result, tone) = _title(facts), _total(facts)
    if "reaction" in facts:
        title = phrase(gettext("%(attack)s, as a reaction"), attack=title)
    terms, spent = terms_words(facts.get("terms", {})), facts.get("spent")
    working = [" · ".join(terms) if "group" in facts or "temp_hp" in facts else ""]
    working += [spent_line(spent)] if spent else []
    working += [hp_line(facts["hp"])] if "hp" in facts else []
    brief = None
    if "group" in facts:
        figure = facts.get("harm", facts.get("healed", facts.get("temp_hp")))
        total, pips = "" if figure is None else number(figure), _pips(spent) if spent else ""
        words, asked = " · ".join(terms), facts["targets"]
        brief = HeadingBrief(title, words, total, asked=asked, tone=tone, spent=spent, pips=pips)
    usual_topic = "spells" if facts.get("spell") else "health" if "healed" in facts else "gear"
    return Card(
        title,
        facts.get("dice", ()),
        result,
        tone,
        [each for each in working if each],
        facts.get("text", ""),
        topics=["effects" if "group" in facts else usual_topic],
        api={"total": facts["harm"]} if "harm" in facts else {},
        group=facts.get("group", ""),
        brief=brief,
    )


item_used = EntryKind("item_used", _heading)
effect_made = EntryKind("effect", _heading)


def _title(facts: Heading) -> str:
    who, what, target = facts.get("who"), facts.get("what"), facts.get("target")
    if not (who and what):
        unnamed = gettext("Healing") if "healed" in facts else gettext("Effect")
        name = bold(what or (gettext("Damage") if "harm" in facts else unnamed))
        return phrase(gettext("%(who)s: %(state)s"), who=bold(who), state=name) if who else name
    sentence = {
        (False, False): gettext("%(who)s uses %(what)s"),
        (False, True): gettext("%(who)s uses %(what)s on %(target)s"),
        (True, False): gettext("%(who)s casts %(what)s"),
        (True, True): gettext("%(who)s casts %(what)s on %(target)s"),
    }[bool(facts.get("spell")), bool(target)]
    return phrase(sentence, who=bold(who), what=bold(what), target=bold(target))


def _total(facts: Heading) -> tuple[str, str]:
    if "harm" in facts:
        return damage_words(facts["harm"]), "ember"
    if "healed" in facts:
        return gettext("%s HP") % signed(facts["healed"]), "good"
    return gettext("%s temporary HP") % facts["temp_hp"] if "temp_hp" in facts else "", "good"


def _pips(spent: Spent) -> str:
    left, most = spent["left"], spent["most"]
    return "●" * left + "○" * (most - left) if most <= MOST_PIPS else f"{left}/{most}"


def damage_words(amount: int) -> str:
    return ngettext("%d damage", "%d damage", amount) % amount


class SaveFacts(RollFacts, total=False):
    ability: str
    goal: int
    grade: str


class DamagePart(TypedDict, total=False):
    rolled: int
    type: Text
    thrown: str  # Its formula and faces, where no heading shows them.
    # Outside the party, these are for the GM.
    how: str
    taken: int


class StatusGiven(Ends):
    name: Text
    fate: str  # "given", "immune", or "proposed" to the GM.


class Outcome(TypedDict, total=False):
    """What an effect did to one creature."""

    who: str
    what: str
    face: Mapping[str, Any]
    group: str
    save: SaveFacts
    dice: list[Die]  # Those of the save.
    saved: bool
    share: str  # "full", "half", "none" or "immune".
    parts: list[DamagePart]
    healed: int
    temp_hp: int
    hp: HpFacts
    status: StatusGiven


@entry_kind("effect_felt")
def effect_felt(**facts: Unpack[Outcome]) -> Card:
    lines = [
        *(_part_line(each, facts["share"]) for each in facts.get("parts", ())),
        *([hp_line(facts["hp"])] if "hp" in facts else ()),
        *_other_words(facts),
    ]
    title = phrase(gettext("Effect on %(who)s"), who=bold(facts["who"]))
    taken = _taken(facts)
    card = Card(title, result=damage_words(taken) if taken else "", tone="bad")
    if "save" in facts:
        roll: Any = facts["save"] | {"dice": facts["dice"]}
        card = checked.card(
            who=facts["who"], saved=facts["saved"], skill="", reason="", topic="", **roll
        )
    return Card(
        card.title,
        card.dice,
        card.result,
        card.tone,
        [*card.working, *lines],
        facts["what"],
        topics=["effects"],
        api=card.api,
        group=facts["group"],
        brief=_brief(facts) if facts["group"] else None,
    )


def _taken(facts: Outcome) -> int | None:
    parts = facts.get("parts", ())
    return sum(each["taken"] for each in parts) if parts and "taken" in parts[0] else None


def share_words(share: str) -> str:
    return {
        "full": gettext("in full"),
        "half": gettext("half"),
        "none": gettext("no damage"),
        "immune": gettext("immune"),
    }[share]


def _part_line(part: DamagePart, share: str) -> str:
    """Such as `11 flame, half, resistance → 2 damage`."""
    rolled = " = ".join(filter(None, (part.get("thrown"), typed(part["rolled"], part["type"]))))
    how = tolerance_words(part.get("how", "")) if share in ("full", "half") else ""
    words = ", ".join(filter(None, (rolled, share_words(share), how)))
    if "taken" not in part or share in ("none", "immune"):
        return words
    return phrase("%(words)s → %(taken)s", words=words, taken=bold(damage_words(part["taken"])))


def _other_words(facts: Outcome, *, with_ends: bool = True) -> list[str]:
    words = [gettext("%s temporary HP") % facts["temp_hp"]] if "temp_hp" in facts else []
    if status := facts.get("status"):
        fates = {"immune": [gettext("immune")], "proposed": [gettext("the GM decides")]}
        more = fates.get(status["fate"]) or (ends_words(status) if with_ends else [])
        words.append(", ".join([in_language(status["name"]), *more]))
    return words


def _brief(facts: Outcome) -> TargetBrief:
    taken, share, saved = _taken(facts), facts.get("share", "full"), facts.get("saved")
    verdict = "" if saved is None else gettext("saves") if saved else gettext("fails")
    amount = share_words(share) if share != "full" else ""
    if taken is not None and share in ("full", "half"):
        amount = bold(taken)
    first = verdict or amount
    if verdict and amount:
        first = phrase(gettext("%(who)s: %(state)s"), who=verdict, state=amount)
    hows = [each.get("how", "") for each in facts.get("parts", ()) if share in ("full", "half")]
    notes = [*dict.fromkeys(map(tolerance_words, hows)), *_other_words(facts, with_ends=False)]
    working = ""
    for words in filter(None, (first, *notes)):
        working = phrase("%(line)s · %(more)s", line=working, more=words) if working else words
    result, tone = _hit_points(facts["hp"]) if "hp" in facts else ("", "")
    return TargetBrief(facts["who"], working, result, saved, facts["face"], tone=tone)


def _hit_points(hp: HpFacts) -> tuple[str, str]:
    state = health_word(hp["health"], is_enemy=hp["enemy"])
    if hp["health"] in ("down", "dead"):
        return bold(state), "bad"
    if "after" not in hp:
        return state, ""
    return phrase("%(before)s → %(after)s", before=hp["before"], after=bold(hp["after"])), ""
