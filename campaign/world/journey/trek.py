"""The journey as it stands, and what the day's tests need, given the party's sheets and gear."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import cast

from campaign.content.rulebook import rulebook
from campaign.creatures.gear.models import Item
from campaign.creatures.sheets.abilities import ability_part
from campaign.creatures.sheets.health import modifier_of_wounds
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.working import lasting_modifiers
from campaign.creatures.statuses.conditions import hindrance
from campaign.creatures.timers.passage import Moment
from campaign.table.clock import Clock
from campaign.table.state.remembering import remembered
from campaign.world.journey.models import ORIENTATION, SURVIVAL, Journey, Leg
from campaign.world.supplies.privation import PRIVATION
from campaign.world.supplies.stocks import in_the_bag, needs_in_play, stacks_for
from rules import successes
from rules.durations import DUSK, day_of, is_daytime, until
from rules.modifiers import Modifier
from rules.packs import Terrain
from rules.survival import Bearings, Food, Gear, Hardship, Weather
from rules.travel import PACES, Pace, PaceKey, Route

GEAR = {Item.Kind[it] for it in ("PARTIAL_GEAR", "FULL_GEAR", "GPS", "COMPASS", "MAP")}


@remembered
def survival_modifiers(creature: Creature) -> list[Modifier]:
    """Lack of food already raises the successes needed, so its disadvantage is left out."""
    return lasting_modifiers(creature, "con", SURVIVAL, without=[PRIVATION])


@remembered
def orientation_modifiers(creature: Creature) -> list[Modifier]:
    return lasting_modifiers(creature, "int", ORIENTATION)


@remembered
def _orientation_chance(creature: Creature, wanted: int) -> Fraction:
    return successes.chance(rulebook().core, orientation_modifiers(creature), wanted)


@remembered
def _route() -> Route:
    return Route([leg.stretch for leg in Leg.where()])


@dataclass(frozen=True)
class Trek:
    """Each property reads the current state."""

    moment: Moment = field(default_factory=Moment)
    ground: Leg | None = None  # For a test away from the route.
    journey: Journey = field(default_factory=Journey.current)

    @property
    def legs(self) -> list[Leg]:
        return Leg.where()

    @property
    def route(self) -> Route:
        return _route()

    @property
    def pace_key(self) -> PaceKey:
        return cast(PaceKey, self.journey.pace)

    @property
    def pace(self) -> Pace:
        return PACES[self.pace_key]

    @property
    def position(self) -> int:
        return min(self.journey.position, self.route.length)

    @property
    def believed(self) -> int:
        return min(self.journey.believed, self.route.length)

    @property
    def arrived(self) -> bool:
        return self.position == self.route.length

    @property
    def today(self) -> int:
        return day_of(Clock.current().now)

    @property
    def effort_unspent(self) -> int:
        """What is left of the distance that the pace allows in a day."""
        spent = self.journey.effort if self.journey.marched_on == self.today else 0
        return max(0, self.pace.day - spent)

    @property
    def effort_left_today(self) -> int:
        """The part of it that can be walked before dusk."""
        now = Clock.current().now
        daylight = until(now, DUSK) if is_daytime(now) else 0
        return min(self.effort_unspent, self.pace.effort_in(daylight))

    @property
    def leg(self) -> Leg:
        """Where the party truly is."""
        return self.ground or _current_leg()

    @property
    def terrain(self) -> Terrain:
        return rulebook().terrain(self.leg.terrain)

    def hardship(self, creature: Creature) -> Hardship:
        journey, kinds = self.journey, _kinds_of_gear(creature)
        gear: Gear = "partial" if Item.Kind.PARTIAL_GEAR in kinds else "none"
        return Hardship(
            self.terrain.survival,
            cast(Weather, journey.weather),
            "full" if Item.Kind.FULL_GEAR in kinds else gear,
            _food(creature),
            clothes=creature.clothes,
            long_journey=journey.long_journey,
            toxic=self.leg.toxic,
            bad_season=journey.bad_season,
            constitution=ability_part(rulebook().core, creature, "con").value,
            wound_modifier=modifier_of_wounds(creature),
        )

    @property
    def bearings(self) -> Bearings:
        kinds = _kinds_of_gear(*self.moment.party)
        return Bearings(
            cast(Weather, self.journey.weather),
            gps=Item.Kind.GPS in kinds,
            compass=Item.Kind.COMPASS in kinds,
            map=Item.Kind.MAP in kinds,
            familiar=self.leg.familiar,
        )

    def survival_chance(self, creature: Creature) -> Fraction:
        wanted = successes.needed(self.hardship(creature).demand)
        return successes.chance(rulebook().core, survival_modifiers(creature), wanted)

    def orientation_chance(self, creature: Creature) -> Fraction:
        return _orientation_chance(creature, successes.needed(self.bearings.demand))

    @property
    def navigator(self) -> Creature | None:
        """The GM's choice, or else the likeliest to succeed."""
        return self._best(self.journey.navigator, self.orientation_chance)

    @property
    def guide(self) -> Creature | None:
        """Whose survival test counts for all, at a table that has one."""
        has_one = rulebook().options.survivors == "guide"
        return self._best(self.journey.guide, self.survival_chance) if has_one else None

    def _best(self, pick: Creature | None, odds: Callable[[Creature], Fraction]) -> Creature | None:
        party = self.moment.party
        able = [each for each in party if not hindrance(each, "action")] or party
        return pick if pick in able else max(able, key=odds, default=None)


@remembered
def _current_leg() -> Leg:
    """Remembered, like gear and food, so that a march seldom works the GM's odds out again."""
    return Leg.where()[_route().index_at(Trek().position)]


@remembered
def _kinds_of_gear(*carriers: Creature) -> set[str]:
    items = (*in_the_bag(), *(item for each in carriers for item in each.gear))
    return {item.kind for item in items if item.kind in GEAR and item.is_at_hand}


@remembered
def _food(creature: Creature) -> Food:
    if not all(stacks_for(need, creature) for need in needs_in_play()):
        return "lacking"
    return "rations" if stacks_for("hunger", creature) else "none"
