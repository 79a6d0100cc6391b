"""Where creatures stand on the maps, and in what light, for the rules that ask."""

from functools import lru_cache
from typing import TypedDict

from campaign.board.lighting import lighting_on
from campaign.board.models import Map, Spot, Token
from campaign.board.scenery import barriers_on, grid_of
from campaign.board.sight import sight_of
from campaign.board.stage import (
    joined_maps,
    leader_on,
    map_under,
    maps_known_to,
    shown_map,
    standing_token,
)
from campaign.content.rulebook import rulebook
from campaign.creatures.gear.models import Item
from campaign.creatures.sheets.access import on_screen
from campaign.creatures.sheets.models import Creature
from campaign.table.clock import LIGHTS
from campaign.table.models import Seat
from campaign.table.state.remembering import remembered
from campaign.table.view import View, section
from campaign.world.hazards.light_penalties import own_light
from campaign.world.hazards.places import Bearing, lies_on_the_map, light_at_token, party_leader
from rules.board.walls import Barriers
from rules.light import Light

REACH = 1.5  # In cells. With no grid, nobody lands exactly one cell away.

# After a move, attack cards ask again about every pair of tokens, and few have changed.
_is_walled = lru_cache(maxsize=4096)(Barriers.blocks)


class LightHere(TypedDict):
    light: Light
    light_name: str


def bearing_between(seat: Seat, viewer: Creature, target: Creature) -> Bearing | None:
    """As far as the seat may know. None if one has no token, unless they are on two maps."""
    own, other = standing_token(viewer), standing_token(target)
    if len(joined_maps()) > 1 and len({map_under(viewer), map_under(target)} - {None}) > 1:
        return Bearing("dark", walled=True)
    if own is None or other is None:
        return None
    map_, here, there = own.map, own.place, other.place
    if not (seat.is_gm or {viewer, target} <= tokens_seen(map_, seat).keys()):
        return Bearing("dark")
    metres = round(grid_of(map_).between(here, own.size, there, other.size), 2)
    is_walled = _is_walled(barriers_on(map_), here, there)
    return Bearing(lighting_on(map_).at(there), metres, metres < REACH * map_.metres, is_walled)


def tokens_seen(map_: Map, seat: Seat) -> dict[Creature, Token]:
    return sight_of(map_, seat).tokens if seat.is_gm or map_ in maps_known_to(seat) else {}


@light_at_token.listen()
@remembered
def _light_at_token(creature: Creature) -> Light | None:
    token = standing_token(creature)
    return lighting_on(token.map).at(token.place) if token else None


@lies_on_the_map.listen()
def _lies_on_the_map(item: Item) -> bool:
    spots = Spot.where(item=item) if item.pile == Item.Pile.GROUND else ()
    return any(each.map in joined_maps() for each in spots)


@party_leader.listen()
@remembered
def _party_leader() -> Creature | None:
    return leader.creature if (leader := leader_on(shown_map())) else None


@section("light_here")
def light_here_section(view: View) -> LightHere | None:
    """Where the character on a phone stands. With no token, the table's light is its own."""
    seat = view.seat
    if seat.is_gm or shown_map() is None or not rulebook().options.hazards:
        return None
    creature = on_screen(seat, Creature.where(holder=seat))
    if creature is None or creature.hidden or not (around := _light_at_token(creature)):
        return None
    light = own_light(creature) or around
    return {"light": light, "light_name": str(LIGHTS[light])}
