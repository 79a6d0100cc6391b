"""Where a target stands for whoever aims at it, as far as a seat may know."""

from campaign.board.models import Spot
from campaign.board.stage import shown_stage
from campaign.content.rulebook import rulebook
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature, Item
from campaign.table.clock import LIGHTS
from campaign.table.models import Campaign, Facts, Seat
from campaign.table.view import View, section
from campaign.world.hazards.light_penalties import own_light
from campaign.world.hazards.places import Bearing, lies_on_the_map, light_at_token, party_leader
from rules.light import Light

# In cells. With no grid, nobody lands exactly one cell away.
REACH = 1.5


UNSEEN = Bearing("dark")


def bearing_of(
    campaign: Campaign, seat: Seat, viewer: Creature, target: Creature
) -> Bearing | None:
    """None unless both are on the shown map."""
    stage = shown_stage()
    if stage is None:
        return None
    own, other = stage.token_of(viewer.pk), stage.token_of(target.pk)
    if own is None or other is None:
        return None
    if not (seat.is_gm or all(each in stage.sight(seat).tokens for each in (own, other))):
        return UNSEEN
    here, there = (own.x, own.y), (other.x, other.y)
    metres = round(stage.grid.between(here, own.size, there, other.size), 2)
    adjacent = metres < REACH * stage.map.metres
    return Bearing(stage.light_at(there), metres, adjacent, stage.barriers.blocks(here, there))


@light_at_token.listen()
def _light_at_token(creature: Creature) -> Light | None:
    stage = shown_stage()
    token = stage.token_of(creature.pk) if stage else None
    return stage.light_at((token.x, token.y)) if stage and token else None


@lies_on_the_map.listen()
def _lies_on_the_map(item: Item) -> bool:
    stage = shown_stage()
    return bool(stage and item.pile == Item.Pile.GROUND and Spot.where(item=item, map=stage.map))


@party_leader.listen()
def _party_leader() -> Creature | None:
    stage = shown_stage()
    return stage.leader.creature if stage and stage.leader else None


@section("light_here")
def light_here_section(view: View) -> Facts | None:
    """Where the character on a phone stands. With no token, the clock's light is its own."""
    seat = view.seat
    stage = None if seat.is_gm else shown_stage()
    if stage is None or not rulebook().options.hazards:
        return None
    held = [each for each in stage.scenery.cast.creatures.values() if each.holder_id == seat.pk]
    creature = access.on_screen(seat, held)
    token = stage.token_of(creature.pk) if creature and not creature.hidden else None
    if token is None:
        return None
    light = own_light(token.creature) or stage.light_at((token.x, token.y))
    return {"light": light, "light_name": str(LIGHTS[light])}
