"""What is behind the stage. It is drawn only from what every player knows."""

from itertools import accumulate
from typing import NamedTuple, TypedDict

from campaign.content.rulebook import rulebook
from campaign.creatures.sheets import access
from campaign.story.adventures.pictures import picture_by_key
from campaign.story.stage.models import Backdrop, PlacePicture
from campaign.story.stage.places import INDOORS, PLACES, is_cold, place_named_in
from campaign.table.clock import Clock
from campaign.table.state.remembering import remembered
from campaign.table.view import View, section
from campaign.world.camp.models import Camp
from campaign.world.hazards.scene import scene_light, unlit
from campaign.world.journey.models import Journey, Leg
from rules.night import watch_at
from rules.table_text import versions

OPEN_COUNTRY = "plain"
# In the drawing, which is 1200 wide. A narrow screen shows only its middle.
ROAD_START, ROAD_LENGTH, STRIDE = 400, 320, 22
SEATS_BY_THE_FIRE = (655, 560, 690, 525)
MOST_WALKERS = 5


class Road(NamedTuple):
    terrain: str  # Its key and its names.
    share: float  # Of the whole route.


class Scenery(NamedTuple):
    place: str
    picture: str
    is_chosen: bool


class CampScene(TypedDict):
    shelter: str  # Empty under a roof.
    state: str
    sitters: list[int]
    on_watch: str


class BackdropView(TypedDict):
    place: str
    drawing: str
    picture: str
    look: str  # Classes, for the weather and the light.
    walkers: list[int]
    camp: CampScene | None


@remembered
def road() -> Road | None:
    """Where the party believes it is, if players see the route."""
    journey = Journey.current()
    legs = Leg.where() if journey.shown and rulebook().options.travel else []
    if not legs:
        return None
    ends = list(accumulate(leg.metres for leg in legs))
    here = next((leg for leg, end in zip(legs, ends, strict=True) if journey.believed < end), None)
    key = (here or legs[-1]).terrain
    names = versions(rulebook().terrain(key).name).values()
    return Road(" ".join([key, *names]), min(1, journey.believed / (ends[-1] or 1)))


def is_in_camp() -> bool:
    return rulebook().options.night and Camp.current().pitched


@remembered
def scenery() -> Scenery:
    chosen, here = Backdrop.current(), road()
    holds = chosen.metres == Journey.current().believed
    place = chosen.place if holds and chosen.place in PLACES else ""
    picture = chosen.picture if holds and picture_by_key(chosen.picture) else ""
    is_chosen = bool(place or picture)
    place = place or (place_named_in(here.terrain) if here else "") or OPEN_COUNTRY
    if is_in_camp() and not is_chosen and (place == OPEN_COUNTRY or picture_of("camp")):
        place = "camp"
    return Scenery(place, picture or picture_of(place), is_chosen)


def picture_of(place: str) -> str:
    own = (each.key for each in PlacePicture.where(place=place))
    return next(filter(picture_by_key, own), "")


@section("backdrop", page_only=True)
def backdrop_section(view: View) -> BackdropView:
    (place, picture, is_chosen), here = scenery(), road()
    camp = _camp(view, place) if place == "camp" or (is_in_camp() and place != "inn") else None
    walkers = []
    if here and here.share < 1 and not (is_chosen or camp):
        count = min(MOST_WALKERS, len(access.present(view.seat)))
        start = ROAD_START + round(here.share * ROAD_LENGTH)
        walkers = [start + STRIDE * number for number in range(count)]
    is_snowy = here and not is_chosen and is_cold(here.terrain)
    look = [f"at-{place}", *_weather(place), *_light(), *["snowy"] * bool(is_snowy)]
    return {
        "place": place,
        "drawing": drawing_of(place),
        "picture": picture,
        "look": " ".join(look),
        "walkers": walkers,
        "camp": camp,
    }


def drawing_of(place: str) -> str:
    return f"story/stage/places/{place}.svg"


def has_weather() -> bool:
    options = rulebook().options
    return options.travel or options.survival


def _weather(place: str) -> list[str]:
    if place in INDOORS:
        return ["indoors"]
    return [f"weather-{Journey.current().weather}"] if has_weather() else []


@remembered
def _light() -> list[str]:
    """The night's own dimness is already in the sky."""
    clock = Clock.current()
    if not rulebook().options.hazards or unlit(clock) == "bright":
        return []
    flame = ["by-flame"] if scene_light() == "bright" else []
    return [f"light-{clock.light}", *flame] if clock.light else flame


def _camp(view: View, place: str) -> CampScene:
    camp, party = Camp.current(), access.present(view.seat)
    awake, is_night = list(party), is_in_camp() and camp.is_night
    if is_night:
        awake = [each for each in party if each.watch == watch_at(Clock.current().now)]
    return {
        "shelter": "" if place in INDOORS else rulebook().options.shelter,
        "state": camp.dome,
        "sitters": list(SEATS_BY_THE_FIRE[: len(awake)]),
        "on_watch": ", ".join(each.name for each in awake) if is_night else "",
    }
