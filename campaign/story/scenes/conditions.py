"""What a cue can wait for. The GM may have done a step from another tab, or left one open."""

from collections.abc import Callable

from campaign.content.rulebook import rulebook
from campaign.creatures.sheets.models import Affliction
from campaign.creatures.timers.dues import Moment
from campaign.story.scenes.models import Scene
from campaign.table.clock import Clock
from campaign.table.loading import Loader
from campaign.world.camp.models import Camp
from campaign.world.journey.trek import Trek

NOT, MET = "not ", "met "


def holds(condition: str | bool, loader: Loader, scene: Scene) -> bool:
    """A name in `CONDITIONS`, or "met" and a night event's key, with or without "not" before."""
    if isinstance(condition, bool):
        return condition
    if condition.startswith(NOT):
        return not holds(condition.removeprefix(NOT), loader, scene)
    if condition.startswith(MET):
        return condition.removeprefix(MET) in loader.load(Camp.at_table).met
    return CONDITIONS[condition](loader, scene)


def _trek(loader: Loader) -> Trek:
    return Trek(Moment(loader, ()))


def _on_the_way(loader: Loader, scene: Scene) -> bool:
    return not _trek(loader).arrived


def _halted(loader: Loader, scene: Scene) -> bool:
    """Something stopped today's march short."""
    trek = _trek(loader)
    return not trek.arrived and trek.journey.marched_on == trek.today and trek.effort_left_today > 0


def _march_ahead(loader: Loader, scene: Scene) -> bool:
    trek = _trek(loader)
    return not trek.arrived and (trek.effort_left_today > 0 or trek.today < scene.day)


def _in_camp(loader: Loader, scene: Scene) -> bool:
    return loader.load(Camp.at_table).pitched and loader.load(rulebook).options.night


def _camp_ahead(loader: Loader, scene: Scene) -> bool:
    """The clock may be days ahead of the scenes, so a day's march also earns a camp."""
    trek = _trek(loader)
    is_its_day = trek.today <= scene.day or trek.journey.marched_on == trek.today
    return is_its_day and not _in_camp(loader, scene)


def _night_ahead(loader: Loader, scene: Scene) -> bool:
    camp = loader.load(Camp.at_table)
    return not camp.is_night and (camp.pitched or _camp_ahead(loader, scene))


def _light_set(loader: Loader, scene: Scene) -> bool:
    return bool(loader.load(Clock.at_table).light) and loader.load(rulebook).options.hazards


def _airless(loader: Loader, scene: Scene) -> bool:
    book = loader.load(rulebook)
    standing = Affliction.objects.filter(campaign_id=book.campaign.pk, archived=False)
    return book.options.hazards and standing.filter(status=book.airless_status).exists()


# Combat adds its own.
CONDITIONS: dict[str, Callable[[Loader, Scene], bool]] = {
    "airless": _airless,
    "camp_ahead": _camp_ahead,
    "halted": _halted,
    "in_camp": _in_camp,
    "light_set": _light_set,
    "march_ahead": _march_ahead,
    "night_ahead": _night_ahead,
    "on_the_way": _on_the_way,
}
