"""The journey as it stands, and the day's tests as sheets and gear fill them in."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import cast

from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import Rulebook
from campaign.creatures.sheets.abilities import ability_part
from campaign.creatures.sheets.counting import lasting_modifiers
from campaign.creatures.sheets.models import Creature, Item
from campaign.creatures.sheets.wounds import modifier_of_wounds
from campaign.creatures.statuses.conditions import hindrance
from campaign.creatures.timers.dues import Moment
from campaign.table.models import Seat
from campaign.table.state.rows import Rows
from campaign.world.journey.models import Journey, Leg
from campaign.world.supplies.privation import PRIVATION
from campaign.world.supplies.stocks import Stock, in_the_bag, needs_of
from rules import successes
from rules.durations import DUSK, day_of, is_daytime, until
from rules.modifiers import Modifier
from rules.packs import Terrain
from rules.survival import Bearings, Food, Gear, Hardship, Weather
from rules.travel import PACES, Pace, PaceKey, Route

SURVIVAL = _("Survival")
ORIENTATION = _("Orientation")


def legs_of(seat: Seat) -> Rows[Leg]:
    return Leg.where()


def survival_modifiers(book: Rulebook, creature: Creature) -> list[Modifier]:
    """Lack of food is already a row of the table, so its disadvantage is left out."""
    return lasting_modifiers(book, creature, "con", SURVIVAL, without=[PRIVATION])


def orientation_modifiers(book: Rulebook, creature: Creature) -> list[Modifier]:
    return lasting_modifiers(book, creature, "int", ORIENTATION)


@dataclass(frozen=True)
class Trek:
    """It holds rows, so make a new one after time has passed."""

    moment: Moment
    ground: Leg | None = None  # In place of the route's.

    @property
    def journey(self) -> Journey:
        return Journey.current()

    @cached_property
    def legs(self) -> list[Leg]:
        return Leg.where()

    @cached_property
    def route(self) -> Route:
        return Route([leg.stretch for leg in self.legs])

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
        return day_of(self.moment.now)

    @property
    def effort_unspent(self) -> int:
        """Of the day's figure."""
        spent = self.journey.effort if self.journey.marched_on == self.today else 0
        return max(0, self.pace.day - spent)

    @property
    def effort_left_today(self) -> int:
        """Before dusk."""
        now = self.moment.now
        daylight = until(now, DUSK) if is_daytime(now) else 0
        return min(self.effort_unspent, self.pace.effort_in(daylight))

    @property
    def leg(self) -> Leg:
        """Where the party truly is."""
        return self.ground or self.legs[self.route.index_at(self.position)]

    @property
    def terrain(self) -> Terrain:
        return self.moment.book.terrain(self.leg.terrain)

    def hardship(self, creature: Creature) -> Hardship:
        journey, kinds = self.journey, self._kinds(creature)
        gear: Gear = "partial" if Item.Kind.PARTIAL_GEAR in kinds else "none"
        return Hardship(
            self.terrain.survival,
            cast(Weather, journey.weather),
            "full" if Item.Kind.FULL_GEAR in kinds else gear,
            self._food(creature),
            clothes=creature.clothes,
            long_journey=journey.long_journey,
            toxic=self.leg.toxic,
            bad_season=journey.bad_season,
            constitution=ability_part(self.moment.book.core, creature, "con").value,
            wound_modifier=modifier_of_wounds(creature),
        )

    @property
    def bearings(self) -> Bearings:
        kinds = self._kinds(*self.moment.party)
        return Bearings(
            cast(Weather, self.journey.weather),
            gps=Item.Kind.GPS in kinds,
            compass=Item.Kind.COMPASS in kinds,
            map=Item.Kind.MAP in kinds,
            familiar=self.leg.familiar,
        )

    def survival_chance(self, creature: Creature) -> Fraction:
        book, wanted = self.moment.book, successes.needed(self.hardship(creature).demand)
        return successes.chance(book.core, survival_modifiers(book, creature), wanted)

    def orientation_chance(self, creature: Creature) -> Fraction:
        book, wanted = self.moment.book, successes.needed(self.bearings.demand)
        return successes.chance(book.core, orientation_modifiers(book, creature), wanted)

    @cached_property
    def navigator(self) -> Creature | None:
        """The GM's choice, or else the likeliest to succeed."""
        chosen = [each for each in self._able if each.pk == self.journey.navigator_id]
        return max(chosen or self._able, key=self.orientation_chance, default=None)

    @cached_property
    def guide(self) -> Creature | None:
        """Whose survival test counts for all, at a table that has one."""
        able = self._able if self.moment.book.options.survivors == "guide" else []
        chosen = [each for each in able if each.pk == self.journey.guide_id]
        return max(chosen or able, key=self.survival_chance, default=None)

    @cached_property
    def _able(self) -> list[Creature]:
        party = self.moment.party
        return [c for c in party if not hindrance(self.moment.book, c, "action")] or party

    def _kinds(self, *carriers: Creature) -> set[str]:
        items = (*in_the_bag(self.moment), *(item for each in carriers for item in each.gear))
        return {item.kind for item in items if item.is_at_hand}

    def _food(self, creature: Creature) -> Food:
        if not all(Stock(n, self.moment).next_for(creature) for n in needs_of(self.moment.book)):
            return "lacking"
        return "rations" if Stock("hunger", self.moment).next_for(creature) else "none"
