"""After any action: dropped lights stay, characters remember what they see, and enemies appear."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from campaign.board.bitmaps import Bits, Packed, packed, union, unpacked
from campaign.board.eyes import explored_by, eye_at, eye_of
from campaign.board.models import Glimpse, Map, Spot, Tabletop, Token
from campaign.board.png import mask_text
from campaign.board.scenery import raster_on, wall_pixels
from campaign.board.sight import party_sight, uncovered, with_walls
from campaign.board.stage import (
    leader_on,
    maps_in_play,
    shown_map,
    standing_token,
    tokens_on,
    watchers_on,
)
from campaign.creatures.gear.models import Item
from campaign.creatures.sheets.access import character_of
from campaign.creatures.sheets.creation import enemy_revealed, reveal_together
from campaign.creatures.sheets.models import Creature
from campaign.table.cards import presents_sentence
from campaign.table.play import EVERYONE, GM_ALONE, Play, game_changed
from campaign.table.state.remembering import remembered
from campaign.table.state.rows import row_of
from campaign.world.hazards.lighting import PUT_OUT
from rules.board import Point
from rules.board.drafting import along, length_of

# Each look costs a line of sight, so a walking character takes one every few cells, and few in all.
CELLS_BETWEEN_LOOKS = 2
MOST_LOOKS_ON_A_LEG = 3
MOST_LOOKS = 6

NOTICED = presents_sentence("noticed", _("The party looks around"))


@game_changed.listen(10)  # Before `notice`, which must see by the right light.
def follow_lights(play: Play) -> None:
    """A light that is dropped stays where it fell, and one that is put in the bag goes out."""
    for change in list(play.changes):
        fields = change["fields"]
        if "pile" not in fields or change["model"] != Item._meta.label_lower:
            continue
        item = row_of(Item, change["id"])
        if item.kind == Item.Kind.LIGHT and item.pile == Item.Pile.GROUND:
            _lay(play, item, fields.get("creature_id", [None])[0])
        elif item.pile == Item.Pile.BAG and item.is_burning:
            play.change(item, lit=False)
            play.tell(PUT_OUT(what=item.name), EVERYONE)


def _lay(play: Play, item: Item, dropper_id: str | None) -> None:
    """At the feet of whoever dropped it. One from the bag that the GM drops is at the party's."""
    dropper = row_of(Creature, dropper_id) if dropper_id else character_of(play.seat)
    token = standing_token(dropper) if dropper else leader_on(shown_map())
    former = Spot.where(item=item).first() or Spot.archived_rows(item=item).first()
    if token is None:
        if former:
            play.change(former, archived=True)
        return
    place = {"map_id": token.map_id, "x": token.x, "y": token.y}
    if former:
        play.change(former, archived=False, **place)
    else:
        play.create(Spot, item=item, **place)


def remember_way(play: Play, token: Token, way: Sequence[Point]) -> None:
    """What a character sees between the ends of its path. The caller tells the journal."""
    map_ = token.map
    if map_ not in maps_in_play() or map_.fog != Map.Fog.SIGHT or token not in watchers_on(map_):
        return
    step = max(CELLS_BETWEEN_LOOKS * map_.cell, length_of(way) / (MOST_LOOKS_ON_A_LEG + 1))
    points = [point for point, _is_a_turn in along(way, step)][1:-1]
    looks = points[:: len(points) // (MOST_LOOKS + 1) + 1]
    seen = _as_shown(map_, union(eye_at(token, point).seen() for point in looks))
    if mask := _unexplored(token, seen):
        play.create(Glimpse, map=map_, creature=token.creature, mask=mask)


@game_changed.listen(30)
def notice(play: Play) -> None:
    for map_ in maps_in_play():
        if map_.fog != Map.Fog.NONE:
            _notice_on(play, map_)


def _notice_on(play: Play, map_: Map) -> None:
    if _is_new_to_the_players(play):
        keep_hidden(play, map_)
    # One that appears may carry a flame, by which another is seen.
    while spotted := _spotted(map_):
        _reveal(play, spotted)
    watchers = watchers_on(map_) if map_.fog == Map.Fog.SIGHT else ()
    for token, mask in [(each, _newly_seen(each)) for each in watchers]:
        if mask:
            _begin_telling(play)
            play.create(Glimpse, map=map_, creature=token.creature, mask=mask)


def _is_new_to_the_players(play: Play) -> bool:
    """Whether this step has shown the map, or given it another kind of fog."""
    watched = {Tabletop._meta.label_lower: "shown_id", Map._meta.label_lower: "fog"}
    return any(watched.get(change["model"]) in change["fields"] for change in play.changes)


def keep_hidden(play: Play, map_: Map) -> None:
    """One that stands on ground revealed beforehand is left to the GM, unless someone sees it."""
    if vision := party_sight(map_).vision:
        by_eye = replace(vision, revealed=b"", covered=b"")
        for token in _spotted(map_):
            if not by_eye.sees_body(token.place, token.size):
                play.change(token, appears=False)


@remembered
def _spotted(map_: Map) -> list[Token]:
    waiting = (token for token in tokens_on(map_).values() if token.appears)
    return [token for token in waiting if party_sight(map_).sees_body(token.place, token.size)]


def _reveal(play: Play, tokens: list[Token]) -> None:
    _begin_telling(play)
    for token in tokens:
        play.change(token, appears=False)
    arriving = [token.creature for token in tokens if token.creature.hidden]
    reveal_together(play, arriving)
    with play.dice.thrown_for("", by_hand=False):
        for creature in arriving:
            enemy_revealed(play, creature)


@remembered
def _newly_seen(token: Token) -> str:
    return _unexplored(token, unpacked(_seen_by(token)))


@remembered
def _seen_by(token: Token) -> Packed:
    return packed(_as_shown(token.map, eye_of(token).seen()))


def _as_shown(map_: Map, seen: Bits) -> Bits:
    return uncovered(map_, with_walls(raster_on(map_), seen, wall_pixels(map_)))


def _unexplored(token: Token, seen: Bits) -> str:
    """The part that its character sees for the first time, as a mask. Empty if there is none."""
    new = seen ^ seen & unpacked(explored_by(token.map, token.creature))
    return mask_text(raster_on(token.map), new) if new else ""


def _begin_telling(play: Play) -> None:
    """What is noticed joins the action's own step. It needs an entry only if that told nothing."""
    if not play.has_told:
        play.tell(NOTICED(), GM_ALONE, quiet=True)
