"""What a cue can wait for. The GM may have done a step from another tab, or left one open."""

from collections.abc import Callable

from campaign.content.rulebook import rulebook
from campaign.creatures.sheets.models import Affliction
from campaign.story.fighting import fight_is_on
from campaign.story.scenes.models import Scene
from campaign.table.clock import Clock
from campaign.world.camp.models import Camp
from campaign.world.journey.trek import Trek

NOT, MET = "not ", "met "


def holds(condition: str | bool, scene: Scene) -> bool:
    """A name in `CONDITIONS`, or "met" and a night event's key, with or without "not" before."""
    if isinstance(condition, bool):
        return condition
    if condition.startswith(NOT):
        return not holds(condition.removeprefix(NOT), scene)
    if condition.startswith(MET):
        return condition.removeprefix(MET) in Camp.current().met
    return CONDITIONS[condition](scene)


def _halted(scene: Scene) -> bool:
    """Something stopped today's march short."""
    trek = Trek()
    return not trek.arrived and trek.journey.marched_on == trek.today and trek.effort_left_today > 0


def _march_ahead(scene: Scene) -> bool:
    trek = Trek()
    return not trek.arrived and (trek.effort_left_today > 0 or trek.today < scene.day)


def _in_camp(scene: Scene) -> bool:
    return Camp.current().pitched and rulebook().options.night


def _camp_ahead(scene: Scene) -> bool:
    """The clock may be days ahead of the scenes, so a day's march also earns a camp."""
    trek = Trek()
    is_its_day = trek.today <= scene.day or trek.journey.marched_on == trek.today
    return is_its_day and not _in_camp(scene)


def _night_ahead(scene: Scene) -> bool:
    camp = Camp.current()
    return not camp.is_night and (camp.pitched or _camp_ahead(scene))


def _light_set(scene: Scene) -> bool:
    return bool(Clock.current().light) and rulebook().options.hazards


def _airless(scene: Scene) -> bool:
    book = rulebook()
    return book.options.hazards and bool(Affliction.where(status=book.airless_status))


# `cues` adds one.
CONDITIONS: dict[str, Callable[[Scene], bool]] = {
    "airless": _airless,
    "camp_ahead": _camp_ahead,
    "fight": lambda _scene: fight_is_on.ask(),
    "halted": _halted,
    "in_camp": _in_camp,
    "light_set": _light_set,
    "march_ahead": _march_ahead,
    "night_ahead": _night_ahead,
    "on_the_way": lambda _scene: not Trek().arrived,
}
