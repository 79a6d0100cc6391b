"""The experience bar, the form for a level, and what the GM is offered after a fight."""

from collections.abc import Iterator
from typing import TypedDict

from django.http import HttpRequest
from django.utils.translation import gettext

from campaign.content.rulebook import rulebook
from campaign.creatures.growth import levels
from campaign.creatures.growth.experience import (
    experience_words,
    grouped,
    next_level,
    table_has_levels,
)
from campaign.creatures.growth.models import Award
from campaign.creatures.resources.editing import NUMBERED
from campaign.creatures.resources.panels import resource_summary
from campaign.creatures.sheets import access
from campaign.creatures.sheets.abilities import ability_label, ability_part, naming
from campaign.creatures.sheets.models import ABILITY_FIELDS, Creature
from campaign.creatures.sheets.panels import Chip, chip, chips_of, sheet, sheet_parts
from campaign.creatures.sheets.skills import SAVE_PREFIX, SKILL_PREFIX, other_kit_skills
from campaign.table.actions import GM, PLAYERS, SEATED
from campaign.table.models import Facts
from campaign.table.panels import fragment, panel
from campaign.table.searching import folded
from campaign.table.view import View, section
from campaign.table.wording import in_language, name_list, signed
from rules.growth import average_roll, hp_gained
from rules.table_text import versions

MOST_GAINED = 4  # Of a resource, as the form offers it.


class Progress(TypedDict, total=False):
    experience: str
    next_level: int  # That it may take now, or 0.
    # Towards the next threshold.
    goal: str
    done: int
    needed: int


class AwardSummary(TypedDict):
    id: str
    amount: int
    beaten: str
    standing: str


@sheet_parts.listen(34)
def _progress(view: View, creature: Creature) -> dict[str, Progress]:
    has_any = creature.experience or (creature.is_hero and rulebook().levels)
    shown = Progress(experience=experience_words(creature.experience)) if has_any else Progress()
    if level := next_level(creature):
        shown["next_level"] = level
    thresholds, level = (0, *rulebook().levels), max(1, creature.level)
    if creature.is_hero and level < len(thresholds):
        start, goal = thresholds[level - 1 : level + 1]
        words = {"level": level + 1, "experience": grouped(goal)}
        shown["goal"] = gettext("level %(level)d at %(experience)s") % words
        shown["needed"] = goal - start
        shown["done"] = max(0, min(goal, creature.experience) - start)
    return {"progress": shown}


@chips_of.listen(45)
def _chips(view: View, creature: Creature) -> Iterator[Chip]:
    if view.seat.is_gm and creature.is_hero and (level := next_level(creature)):
        yield chip(f"↑ {gettext('Level %d') % level}", "ember")


@section("has_levels", page_only=True)
def has_levels_section(view: View) -> bool:
    return table_has_levels()


@section("awards")
def awards_section(view: View) -> list[AwardSummary]:
    return [
        {
            "id": str(each.pk),
            "amount": sum(worth for _name, worth in each.beaten),
            "beaten": _foes_words(each.beaten),
            "standing": _foes_words(each.standing),
        }
        for each in (Award.where() if view.seat.is_gm else ())
    ]


def _foes_words(foes: list[tuple[str, int]]) -> str:
    names, worth = name_list(name for name, _worth in foes), sum(it for _name, it in foes)
    return f"{names} ({experience_words(worth)})" if foes else ""


@fragment("reward", "creatures/growth/reward.html", by=GM)
def reward_dialog(view: View, request: HttpRequest) -> Facts:
    return {}


@fragment("level", "creatures/growth/level.html", by=SEATED)
def level_dialog(view: View, request: HttpRequest) -> Facts:
    creature = access.controlled_one(view.seat, request.GET.get("creature"))
    if creature is None or not creature.is_hero:
        return {}
    core, hit_dice = rulebook().core, levels.hit_dice_of(creature)
    constitution = ability_part(core, creature, "con").value
    return {
        "sheet": sheet(view, creature),
        "level": max(1, creature.level) + 1,
        "hit_dice": [resource_summary(each) for each in hit_dice],
        "constitution": signed(constitution),
        "average": hp_gained(average_roll(hit_dice[0].die), constitution) if hit_dice else "",
        "gains": list(range(1, MOST_GAINED + 1)),
        "next_slot": _next_slot(creature),
        "points": list(range(levels.MOST_POINTS if core.has_scores else 1)),
        "trainable": _trainable(creature),
        "spells": _unknown_spells(creature),
    }


def _next_slot(creature: Creature) -> str:
    """After "Level 1" and "Level 2", "Level 3"."""
    slots = [it for each in creature.resources if (it := NUMBERED.fullmatch(each.name))]
    last = max(slots, key=lambda each: int(each[2]), default=None)
    return f"{last[1]}{int(last[2]) + 1}" if last else ""


def _trainable(creature: Creature) -> list[tuple[str, str]]:
    names = [each.name for each in creature.known_skills if not each.trained]
    names += [in_language(each.name) for each in other_kit_skills(creature)]
    saves = (key for key in ABILITY_FIELDS if key not in creature.trained_saves)
    return [
        *((SKILL_PREFIX + name, name) for name in sorted(names, key=folded)),
        *((SAVE_PREFIX + key, gettext("Save: %s") % ability_label(naming(), key)) for key in saves),
    ]


def _unknown_spells(creature: Creature) -> list[tuple[str, str]]:
    """Each name, with what it spends."""
    known = {folded(each.name) for each in creature.gear}
    spells = [
        (in_language(each.name), in_language(each.cost or ""))
        for each in levels.kit_spells()
        if known.isdisjoint(map(folded, versions(each.name).values()))
    ]
    return sorted(spells, key=lambda each: (folded(each[1]), folded(each[0])))


panel("awards", "creatures/growth/awards.html", slot="alerts", order=26, by=GM)
panel("reward-button", "creatures/growth/reward_button.html", slot="foot", order=92, by=GM)
panel("my-level", "creatures/growth/mine.html", slot="play", order=12, by=PLAYERS)
