"""What the three steps of making a hero show. Someone who has no seat yet may read it all."""

from collections.abc import Iterable
from random import SystemRandom

from django.utils.text import capfirst
from django.utils.translation import gettext

from campaign.content import shelf
from campaign.content.rulebook import rulebook
from campaign.creatures.emblems.guessing import ADVENTURERS, EMBLEMS, guess
from campaign.creatures.gear.reach import types_known_to_players
from campaign.creatures.making import WIDEST_CORE
from campaign.creatures.money.coins import currency, words
from campaign.creatures.resources.models import Refill
from campaign.creatures.saved_rolls.choices import replacing_checks
from campaign.creatures.sheets import access
from campaign.creatures.sheets.abilities import ability_label, defence_label, naming
from campaign.creatures.sheets.creation import HUES, SPARE_NAMES
from campaign.creatures.sheets.models import ABILITY_FIELDS, PARTY
from campaign.people.heroes.forms import ATTACK_KINDS, HIT_DICE, SLOT_LEVELS
from campaign.people.heroes.paper import USUAL_MODIFIER, kit_spells, skills_add_their_ability
from campaign.table.models import Facts
from campaign.table.searching import folded
from campaign.table.wording import in_language
from rules.packs import CreatureSpec, Entry, HeroSpec
from rules.packs.base import Ability

STARTS_IN_SIGHT = 4  # So that the paper sheet is on a phone's first screen too.
FIRST_PERSON = "dwarf-face"  # The emblems before it are beasts and monsters.


def value_on_the_core(spec: CreatureSpec, ability: Ability) -> int:
    """As the sheet will have it, within the core's range."""
    core = rulebook().core
    low, high = core.ability_range
    score = spec.scores.get(ability, WIDEST_CORE.value_for(spec.modifier(ability)))
    return max(low, min(high, score if core.has_scores else core.value_for(spec.modifier(ability))))


def armour_label() -> str:
    core = rulebook().core
    return gettext("Armour class") if core.dodges else capfirst(defence_label(core.key))


def first_step() -> Facts:
    party = access.on_sides(*PARTY).where(hidden=False)
    names = [each for each in SPARE_NAMES if not party.where(name=each)] or list(SPARE_NAMES)
    emblems = list(EMBLEMS)
    first = emblems.index(FIRST_PERSON)
    starts = [_start(key, each) for key, each in rulebook().heroes.items()]
    in_sight = STARTS_IN_SIGHT + (len(starts) == STARTS_IN_SIGHT + 1)  # No fold for just one.
    return {
        "names": SystemRandom().sample(names, len(names)),
        "hue": len(party) % HUES,
        "usual_emblem": ADVENTURERS[0],
        "starts": starts[:in_sight],
        "more_starts": starts[in_sight:],
        "emblems": [
            {"key": key, "label": in_language(EMBLEMS[key]).partition(",")[0]}
            for key in (*emblems[first:], *emblems[:first])
        ],
    }


def _start(key: str, hero: HeroSpec) -> Facts:
    name = in_language(hero.name)
    emblem = hero.emblem if hero.emblem in EMBLEMS else guess(name) or ADVENTURERS[0]
    return {"key": key, "name": name, "pitch": in_language(hero.pitch), "emblem": emblem}


def _abilities(start: HeroSpec | None) -> Facts:
    core = rulebook().core
    low, high = core.ability_range
    abilities = [
        {
            "key": key,
            "field": field,
            "label": ability_label(naming(), key),
            "value": value_on_the_core(start, key) if start else "",  # type: ignore[arg-type]
        }
        for key, field in ABILITY_FIELDS.items()
    ]
    usual = core.value_for(USUAL_MODIFIER)
    return {"abilities": abilities, "low": low, "high": high, "usual": usual}


def _by_name(entries: Iterable[Entry]) -> list[Facts]:
    named = [{"key": each.key, "name": in_language(each.name)} for each in entries]
    return sorted(named, key=lambda each: folded(each["name"]))


def adjusting_steps(start: HeroSpec) -> Facts:
    skills = [in_language(each.name) for each in start.skills]
    carried = [shelf.entry_of("items", key) for key in start.carries]
    things = [
        {"key": f"{name} {index}", "name": in_language(item.name), "quantity": item.quantity}
        for name, items in (("gear", start.gear), ("carries", carried))
        for index, item in enumerate(items)
        if item
    ]
    return _abilities(start) | {
        "concept": in_language(start.concept) or in_language(start.name),
        "hp": start.hp,
        "skills": [{"key": f"skills {index}", "name": name} for index, name in enumerate(skills)],
        "other_skills": [
            each for each in _by_name(rulebook().skills.values()) if each["name"] not in skills
        ],
        "things": things,
        "resources": [f"{in_language(it.name)} ×\u00a0{it.most}" for it in start.resources],
        "purse": words(start.money) if start.money and currency() else "",
    }


def paper_steps(*, for_gm: bool) -> Facts:
    book, spells = rulebook(), _by_name(kit_spells().values())
    types = book.damage_types if for_gm else types_known_to_players()
    has_slots = book.core.has_scores and shelf.current_kit() in ("fantasy", "blank")
    has_slots = has_slots or any(each.cost for each in kit_spells().values())
    return _abilities(None) | {
        "armour": armour_label(),
        "has_scores": book.core.has_scores,
        "are_signed": book.core.ability_range[0] < 0,
        "has_levels": bool(book.levels) or has_slots,
        "has_saves": not book.core.low_is_best,
        "rolls_damage": book.core.rolls_damage,
        "are_totals": skills_add_their_ability() or "skill" in replacing_checks(),
        "named_skills": _by_name(book.skills.values()),
        "hit_dice": HIT_DICE,
        "attack_kinds": {key: str(label) for key, label in ATTACK_KINDS.items()},
        "damage_types": _by_name(types.values()),
        "refills": {each.value: str(each.label) for each in Refill},
        "slot_levels": list(range(1, SLOT_LEVELS + 1)) if has_slots else [],
        "spells": spells,
        "purse": words(sum(3 * it.value for it in currency().shown[:2])) if currency() else "",
    }
