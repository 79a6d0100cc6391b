"""A new hero, for a player or for the GM."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext

from campaign.content import shelf
from campaign.content.rulebook import rulebook
from campaign.creatures.gear.editing import check_type
from campaign.creatures.making import fill_sheet
from campaign.creatures.saved_rolls.models import OwnRoll
from campaign.creatures.sheets.creation import ARRIVED, new_character
from campaign.creatures.sheets.models import ABILITY_FIELDS, Creature
from campaign.library.checking import check_entry, place_of
from campaign.people.heroes.forms import HeroForm
from campaign.people.heroes.paper import Paper
from campaign.people.seats.managing import PLAYERS_AND_GUESTS, sit_down
from campaign.people.seats.models import Claim
from campaign.table.actions import GM, action
from campaign.table.forms import content_named
from campaign.table.models import Facts
from campaign.table.play import EVERYONE, Play
from campaign.table.refusals import RefusalError, stale
from campaign.table.state import writing
from rules.packs import HeroSpec

ADJUSTED_LISTS = ("gear", "carries", "skills")


@action(HeroForm, by=PLAYERS_AND_GUESTS)
def make_character(play: Play, **typed: Any) -> None:
    writing.remove(*Claim.where(seat=play.seat))
    sit_down(play, _made(play, typed))


@action(HeroForm, by=GM)
def add_character(play: Play, **typed: Any) -> None:
    play.tell(ARRIVED(who=_made(play, typed).name), EVERYONE)


def hero_from(play: Play, spec: HeroSpec, name: str, **values: Any) -> Creature:
    """Where heroes have levels, it has one."""
    creature = new_character(play, name, **values)
    level = spec.level or int(bool(rulebook().levels))
    fill_sheet(play, creature, spec.model_copy(update={"level": level, "boss": False}))
    for roll in spec.rolls:
        play.create(OwnRoll, creature=creature, data=shelf.as_written(roll))
    return creature


def _made(play: Play, typed: Mapping[str, Any]) -> Creature:
    for row in typed["attack"]:
        check_type(play, row["type"], f"attack_type_{row['number']}")
    spec = _checked(_adjusted(typed) if typed["start"] else Paper(typed).written())
    creature = hero_from(
        play, spec, typed["name"], concept=typed["concept"], emblem=typed["emblem"]
    )
    # Only now, so that the armour class and the skills of a starting character follow them.
    changed = {
        it: typed[it] for it in (*ABILITY_FIELDS.values(), "hp_max") if typed[it] is not None
    }
    play.change(creature, **changed, hp=changed.get("hp_max", creature.hp_max))
    return creature


def _adjusted(typed: Mapping[str, Any]) -> Facts:
    start = shelf.entry_of("heroes", typed["start"])
    if start is None:
        raise stale(gettext("This starting character is no longer offered."), field="start")
    hero = shelf.as_written(start)
    for name in ADJUSTED_LISTS:
        listed = enumerate(hero.get(name, ()))
        hero[name] = [each for index, each in listed if f"{name} {index}" not in typed["without"]]
    for key in dict.fromkeys(typed["trained"]):
        skill = content_named(rulebook().skills, key, "trained")
        hero["skills"].append({"name": skill.name, "ability": skill.ability, "trained": True})
    return hero


def _checked(written: Facts) -> HeroSpec:
    spec, mistakes = check_entry("heroes", written)
    if not isinstance(spec, HeroSpec):
        words = {"field": place_of(mistakes[0].path, written), "problem": mistakes[0].cause}
        raise RefusalError(gettext("%(field)s: %(problem)s") % words)
    return spec
