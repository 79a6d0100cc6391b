"""What each seat gets of the map, the tokens and the fog."""

from typing import NotRequired, TypedDict

from campaign.board.models import Door, Map, Token
from campaign.board.sight import party_sight, sight_of
from campaign.board.stage import map_of, shown_map
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import summary
from campaign.table.events import event
from campaign.table.view import View, per_audience, section


class PictureShown(TypedDict):
    id: str
    width: int
    height: int
    levels: int


class MapShown(TypedDict):
    id: str
    width: float
    height: float
    grid: str
    cell: float
    metres: float
    grid_drawn: bool
    fog: str
    offset: list[float]
    shown: bool
    picture: PictureShown | None
    name: NotRequired[str]
    light: NotRequired[str]
    shared_sight: NotRequired[bool]


class Piece(TypedDict):
    """What the board draws of a creature."""

    name: str
    hue: int | str
    enemy: bool
    portrait: str
    health: str
    health_word: str
    fallen: bool
    absent: bool
    statuses: list[dict[str, str]]
    active: bool
    movable: bool
    hp: NotRequired[int]
    hp_max: NotRequired[int]
    hidden: NotRequired[bool]


class TokenShown(TypedDict):
    id: str
    creature: str
    x: float
    y: float
    size: int
    appears: NotRequired[bool]
    seen: NotRequired[bool]


class DoorShown(TypedDict):
    id: str
    ends: list[float]
    is_open: bool
    window: bool
    locked: NotRequired[bool]
    secret: NotRequired[bool]


class SightShown(TypedDict):
    known: str | None
    seen: str | None
    light: str | None
    doors: list[DoorShown]


class Turn(TypedDict):
    round: int
    active: str  # A creature's id. Empty if the seat does not see whose turn it is.
    active_name: str
    moment: str


@event
def turn_shown(view: View) -> Turn | None:
    """None if there is no fight."""
    raise NotImplementedError


@section("map")
def map_section(view: View) -> MapShown | None:
    map_ = map_of(view.seat)
    if map_ is None:
        return None
    shown: MapShown = {
        "id": str(map_.pk),
        "width": map_.width,
        "height": map_.height,
        "grid": map_.grid,
        "cell": map_.cell,
        "metres": map_.metres,
        "grid_drawn": map_.grid_drawn,
        "fog": map_.fog,
        "offset": [map_.offset_x, map_.offset_y],
        "shown": map_ is shown_map(),
        "picture": _picture(map_),
    }
    if view.seat.is_gm:
        shown |= {"name": map_.name, "light": map_.light, "shared_sight": map_.shared_sight}
    return shown


def _picture(map_: Map) -> PictureShown | None:
    if (it := map_.picture) is None:
        return None
    return {"id": str(it.pk), "width": it.width, "height": it.height, "levels": it.levels}


@section("board_turn", page_only=True)
def turn_section(view: View) -> Turn | None:
    return turn_shown.ask(view) if map_of(view.seat) else None


@section("pieces")
def pieces_section(view: View) -> dict[str, Piece] | None:
    if map_of(view.seat) is None:
        return None
    pieces = _pieces(view)
    own = () if view.seat.is_gm else (str(each.pk) for each in access.commanded(view.seat))
    return pieces | {key: pieces[key] | {"movable": True} for key in own if key in pieces}


@per_audience
def _pieces(view: View) -> dict[str, Piece]:
    """Apart from which of them a player may move, so that all the players share it."""
    turn = turn_section(view)
    active = Creature.find(turn["active"]) if turn else None
    creatures = (*access.party(view.seat), *access.enemies(view.seat))
    return {str(each.pk): _piece(view, each, each is active) for each in creatures}


@per_audience
def _piece(view: View, creature: Creature, active: bool) -> Piece:
    card = summary(view, creature)
    piece: Piece = {
        "name": card["name"],
        "hue": card["hue"],
        "enemy": card["enemy"],
        "portrait": card["portrait"],
        "health": card["health"],
        "health_word": card["health_word"],
        "fallen": card["fallen"],
        "absent": card["absent"],
        "statuses": [
            {"name": it["name"], "tone": it["tone"], "icon": it["icon"]} for it in card["statuses"]
        ],
        "active": active,
        "movable": view.seat.is_gm,
    }
    if "hp" in card:
        piece |= {"hp": card["hp"], "hp_max": card["hp_max"]}
    return piece | {"hidden": card["hidden"]} if "hidden" in card else piece


@section("tokens")
def tokens_section(view: View) -> list[TokenShown] | None:
    map_ = map_of(view.seat)
    if map_ is None:
        return None
    tokens = sight_of(map_, view.seat).tokens
    if not view.seat.is_gm:
        return [_token(each) for each in tokens.values()]
    seen = party_sight(map_).tokens if map_ is shown_map() else {}
    return [_token(it) | {"appears": it.appears, "seen": who in seen} for who, it in tokens.items()]


def _token(token: Token) -> TokenShown:
    creature = str(token.creature_id)
    return TokenShown(id=str(token.pk), creature=creature, x=token.x, y=token.y, size=token.size)


@section("sight")
def sight_section(view: View) -> SightShown | None:
    map_ = map_of(view.seat)
    if map_ is None:
        return None
    sight = sight_of(map_, view.seat)
    (known, seen), doors = sight.masks, [_door(each, gm=sight.gm) for each in sight.doors]
    return {"known": known, "seen": seen, "light": sight.light, "doors": doors}


def _door(door: Door, *, gm: bool) -> DoorShown:
    shown = DoorShown(id=str(door.pk), ends=door.ends, is_open=door.is_open, window=door.window)
    return shown | {"locked": door.locked, "secret": door.secret} if gm else shown
