"""The GM puts creatures on a map, sizes their tokens, and takes them off."""
# ruff: noqa: A002 (the API names a field `map`)

from collections.abc import Sequence
from functools import partial
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.board.fields import MapForm, TokenForm, coordinate_field, is_on, on_map
from campaign.board.links import ends_on
from campaign.board.models import Map, Tabletop, Token
from campaign.board.noticing import keep_hidden
from campaign.board.scenery import grid_of, obstacles_on, rooms_on
from campaign.board.sight import party_sight
from campaign.board.stage import (
    laid_on,
    maps_in_play,
    shown_map,
    standing_token,
    tokens_on,
    watchers_on,
)
from campaign.board.unseen import giving_nobody_away
from campaign.creatures.sheets.access import visible
from campaign.creatures.sheets.models import PARTY, Creature
from campaign.table.actions import GM, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import EditForm, RowsField, field_of, whole_number_field
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import RefusalError
from rules.board import Point
from rules.board.placing import spread

MAX_SIZE = 8

TOKENS_PLACED = presents_sentence("tokens_placed", _("Placed on the map: %(who)s"))
TOKEN_EDITED = presents_sentence("token_edited", _("Token changed: %(who)s"))
TOKEN_REMOVED = presents_sentence("token_removed", _("Taken off the map: %(who)s"))


class PlaceForm(MapForm):
    creatures = RowsField(visible, label=_("Who"))
    # With none, beside those of their side, or else in the middle.
    x = coordinate_field(required=False)
    y = coordinate_field(required=False)


class EditTokenForm(TokenForm, EditForm):
    size = whole_number_field(_("Size (cells)"), 1, MAX_SIZE, initial=1)
    appears = field_of(Token, "appears")


@action(PlaceForm, by=GM)
def place_tokens(
    play: Play, *, map: Map, creatures: list[Creature], x: float | None, y: float | None
) -> None:
    """One that is already on the map is brought there."""
    if (x is None) != (y is None):
        raise RefusalError(gettext("Give both x and y, or neither."))
    staying = [token for creature, token in tokens_on(map).items() if creature not in creatures]
    start = _default_place(map, staying, creatures[0]) if x is None or y is None else (x, y)
    put_on(play, map, creatures, start)


def put_on(play: Play, map_: Map, creatures: Sequence[Creature], start: Point) -> None:
    """On a map in play, they leave wherever they were. On another, it only prepares a place."""
    former, is_played = _former_tokens(map_), map_ in maps_in_play()
    models = [(is_played and standing_token(each)) or former.get(each) for each in creatures]
    sizes = [each.size if each else 1 for each in models]
    places = free_places(map_, on_map(map_, start), creatures, sizes)
    # All are placed by what the party saw before any of them was.
    appearing = [
        creature.hidden and not (is_played and party_sight(map_).sees_body(place, size))
        for creature, size, place in zip(creatures, sizes, places, strict=True)
    ]
    left = _leave_for(play, map_, creatures) if is_played else set()
    apart = is_played and map_ is not shown_map()
    for creature, size, (x, y), appears in zip(creatures, sizes, places, appearing, strict=True):
        is_here = apart or (creature in laid_on(map_) and former[creature].apart)
        _lay(play, map_, creature, former, x=x, y=y, size=size, appears=appears, apart=is_here)
    _follow_the_party(play, left, map_)
    play.tell(TOKENS_PLACED(who=", ".join(each.name for each in creatures)), GM_ALONE, quiet=True)


def send_to(play: Play, map_: Map, going: Sequence[tuple[Token, Point]]) -> None:
    """Their creatures are now at these places, on a map that need not be in play yet."""
    former, is_new = _former_tokens(map_), map_ not in maps_in_play()
    with giving_nobody_away(play):
        left, apart = (
            _leave_for(play, map_, [it.creature for it, _to in going]),
            map_ is not shown_map(),
        )
        for token, (x, y) in going:
            kept = {
                name: getattr(token, name) for name in ("size", "appears", "walked", "walked_in")
            }
            _lay(play, map_, token.creature, former, x=x, y=y, apart=apart, **kept)
        if is_new and map_ in maps_in_play():
            keep_hidden(play, map_)
        _follow_the_party(play, left, map_)


def free_places(
    map_: Map, start: Point, creatures: Sequence[Creature], sizes: Sequence[int]
) -> list[Point]:
    """For these creatures, around the start. Stairs are left clear, so that they can be tapped."""
    staying = (token for creature, token in tokens_on(map_).items() if creature not in creatures)
    taken = [(each.place, each.size) for each in staying]
    if len(creatures) > 1 or start in (each.place for each in ends_on(map_)):
        taken += [(each.place, 1) for each in ends_on(map_)]
    grid, room, allowed = grid_of(map_), rooms_on(map_), partial(is_on, map_)
    return spread(grid, obstacles_on(map_), start, sizes, taken=taken, allowed=allowed, room=room)


def _former_tokens(map_: Map) -> dict[Creature, Token]:
    """A removed token is used again, so that no undo can leave a creature with two."""
    return {each.creature: each for each in Token.archived_rows(map=map_)} | laid_on(map_)


def _lay(
    play: Play, map_: Map, creature: Creature, former: dict[Creature, Token], **values: Any
) -> None:
    if creature in former:
        play.change(former[creature], archived=False, **values)
    else:
        play.create(Token, map=map_, creature=creature, **values)


def _leave_for(play: Play, map_: Map, creatures: Sequence[Creature]) -> set[Map]:
    """Takes them off the other maps where they stand, and gives those that characters leave."""
    tokens = [it for it in map(standing_token, creatures) if it and it.map is not map_]
    for token in tokens:
        play.change(token, archived=True)
    return {token.map for token in tokens if token.creature.in_party}


def _follow_the_party(play: Play, left: set[Map], reached: Map) -> None:
    """Once the last character has left a map, whoever was watching it follows them."""
    if reached not in maps_in_play():
        return
    tabletop = Tabletop.current()
    emptied = {each.pk for each in left if each not in maps_in_play() or not watchers_on(each)}
    if tabletop.opened_id in emptied:
        play.change(tabletop, opened_id=reached.pk)
    if tabletop.shown_id in emptied:
        play.change(tabletop, shown_id=reached.pk)
        for token in Token.where(map=reached, apart=True):
            play.change(token, apart=False)


def _default_place(map_: Map, tokens: list[Token], newcomer: Creature) -> Point:
    sides = PARTY if newcomer.in_party else (newcomer.side,)
    allies = (it.place for it in reversed(tokens) if it.creature.side in sides)
    return next(filter(partial(is_on, map_), allies), (map_.width / 2, map_.height / 2))


@action(EditTokenForm, by=GM)
def edit_token(play: Play, *, token: Token, **values: Any) -> None:
    if values.get("size", token.size) != token.size:
        values["x"], values["y"] = _resized(token, values["size"])
    if play.change(token, **values):
        play.tell(TOKEN_EDITED(who=token.creature.name), GM_ALONE, quiet=True)


def _resized(token: Token, size: int) -> Point:
    """Its centre goes from a cell to a corner or back, but not through a wall, nor off the map."""
    centre, grid, barriers = token.place, grid_of(token.map), obstacles_on(token.map)
    # Up and left when it shrinks, so that growing and shrinking back leaves it where it was.
    leans = (1, -1) if size > token.size else (-1, 1)
    shift = grid.cell / 4 if grid.kind == "square" else 0
    around = ((token.x + x * shift, token.y + y * shift) for x in leans for y in leans)
    places = (grid.snap(each, size) for each in around)
    free = (it for it in places if is_on(token.map, it) and not barriers.blocks(centre, it))
    return next(free, centre)


@action(TokenForm, by=GM)
def remove_token(play: Play, *, token: Token) -> None:
    play.change(token, archived=True)
    play.tell(TOKEN_REMOVED(who=token.creature.name), GM_ALONE, quiet=True)
