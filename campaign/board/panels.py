"""The Map tab, and what each seat gets of the map, the tokens and the fog."""

from collections.abc import Collection
from functools import partial
from typing import NotRequired, TypedDict

from django.db.models import Q
from django.utils.translation import gettext_lazy

from campaign.board.links import End, end_of, known_ends
from campaign.board.models import Door, Glimpse, Lamp, Link, Map, Mark, Pin, Token, Walls
from campaign.board.sight import party_sight, sight_of
from campaign.board.stage import (
    board_section,
    joined_maps,
    map_of,
    maps_in_play,
    standing_token,
    tokens_on,
)
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import summary
from campaign.table.actions import GM, PLAYERS, SCREEN, SEATED
from campaign.table.events import event
from campaign.table.journal import title_for_gm
from campaign.table.models import Entry, Facts
from campaign.table.panels import gm_tab, panel
from campaign.table.state import history
from campaign.table.view import View, per_audience

# What the board's undo button takes back.
EDITED = Door, Glimpse, Lamp, Link, Map, Mark, Pin, Token, Walls
MODELS = [model._meta.label_lower for model in EDITED]
IS_EDIT = Q(quiet=True, undoable=True, undone=False, undoes=None, changes__0__model__in=MODELS)

ON_CANVAS = "map", "pieces", "tokens", "sight", "route", "plan", "paint", "marks", "board_undo"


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
    is_a_floor: NotRequired[bool]  # One of several that are joined to those in play.


class Place(TypedDict):
    id: str
    name: str


class Piece(TypedDict):
    """What the board draws of a creature."""

    name: str
    hue: int | str
    side: str
    enemy: bool
    in_party: bool
    portrait: str
    emblem: str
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
    elsewhere: NotRequired[Place]  # For the GM: the other map that it stands on.


class TokenShown(TypedDict):
    id: str
    creature: str
    x: float
    y: float
    size: int
    appears: NotRequired[bool]
    seen: NotRequired[bool]
    awaited: NotRequired[bool]  # Set in advance, for a character who is on another map.


class DoorShown(TypedDict):
    id: str
    ends: list[float]
    is_open: bool
    window: bool
    locked: NotRequired[bool]
    secret: NotRequired[bool]


class LinkShown(TypedDict):
    id: str
    far: bool
    kind: str
    x: float
    y: float
    leads_to: NotRequired[Place]
    secret: NotRequired[bool]
    locked: NotRequired[bool]


class SightShown(TypedDict):
    known: str | None
    seen: str | None
    light: str | None
    doors: list[DoorShown]
    links: list[LinkShown]


class LastEdit(TypedDict):
    seq: int
    title: str


@event
def acting(view: View) -> list[str]:
    """The ids of those whose turn it is, as far as the seat sees."""
    raise NotImplementedError


@board_section("map")
def map_section(view: View, map_: Map) -> MapShown:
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
        "shown": map_ in maps_in_play(),
        "picture": _picture(map_),
    }
    if view.seat.is_gm:
        shown |= {"name": map_.name, "light": map_.light, "shared_sight": map_.shared_sight}
        shown["is_a_floor"] = len(joined_maps()) > 1 and map_ in joined_maps()
    return shown


def _picture(map_: Map) -> PictureShown | None:
    if (it := map_.picture) is None:
        return None
    return {"id": str(it.pk), "width": it.width, "height": it.height, "levels": it.levels}


@board_section("pieces")
def pieces_section(view: View, _map: Map) -> dict[str, Piece]:
    pieces = _pieces(view)
    own = () if view.seat.is_gm else (str(each.pk) for each in access.commanded(view.seat))
    return pieces | {key: pieces[key] | {"movable": True} for key in own if key in pieces}


@per_audience
def _pieces(view: View) -> dict[str, Piece]:
    """Apart from which of them a player may move, so that all the players share it."""
    active = acting.ask(view)
    map_ = map_of(view.seat)
    placed = tokens_on(map_) if map_ and view.seat.is_gm else ()  # Some may be only in the cast.
    creatures = dict.fromkeys((*access.party(view.seat), *access.in_play(view.seat), *placed))
    pieces = {str(each.pk): _piece(view, each, str(each.pk) in active) for each in creatures}
    for each in creatures if view.seat.is_gm and len(joined_maps()) > 1 else ():
        if (token := standing_token(each)) and token.map is not map_:
            pieces[str(each.pk)] = pieces[str(each.pk)] | {"elsewhere": _place(token.map)}
    return pieces


def _place(map_: Map) -> Place:
    return {"id": str(map_.pk), "name": map_.name}


@per_audience
def _piece(view: View, creature: Creature, active: bool) -> Piece:
    card = summary(view, creature)
    piece: Piece = {
        "name": card["name"],
        "hue": card["hue"],
        "side": card["side"],
        "enemy": card["enemy"],
        "in_party": card["in_party"],
        "portrait": card["portrait"],
        "emblem": card["emblem"],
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


@board_section("tokens")
def tokens_section(view: View, map_: Map) -> list[TokenShown]:
    tokens = sight_of(map_, view.seat).tokens
    if not view.seat.is_gm:
        return [_token(each) for each in tokens.values()]
    seen = party_sight(map_).tokens if map_ in maps_in_play() else {}
    is_ahead = bool(maps_in_play()) and map_ not in maps_in_play()
    return [
        _token(it)
        | {"appears": it.appears, "seen": who in seen}
        | ({"awaited": not it.apart} if is_ahead and who.in_party else {})
        for who, it in tokens.items()
    ]


def _token(token: Token) -> TokenShown:
    creature = str(token.creature_id)
    return TokenShown(id=str(token.pk), creature=creature, x=token.x, y=token.y, size=token.size)


@board_section("sight")
def sight_section(view: View, map_: Map) -> SightShown:
    sight = sight_of(map_, view.seat)
    known, seen = sight._replace(gm=False).masks  # The GM's are the party's: draw them once.
    doors = [_door(each, gm=sight.gm) for each in sight.doors]
    links = [_link(each, gm=sight.gm) for each in known_ends(sight)]
    return {"known": known, "seen": seen, "light": sight.light, "doors": doors, "links": links}


def _link(end: End, *, gm: bool) -> LinkShown:
    link, (x, y) = end.link, end.place
    shown = LinkShown(id=str(link.pk), far=end.is_far, kind=link.kind, x=x, y=y)
    if not gm:
        return shown
    beyond = _place(end_of(link, far=not end.is_far).map)
    return shown | {"leads_to": beyond, "secret": end.is_secret, "locked": link.locked}


def _door(door: Door, *, gm: bool) -> DoorShown:
    shown = DoorShown(id=str(door.pk), ends=door.ends, is_open=door.is_open, window=door.window)
    return shown | {"locked": door.locked, "secret": door.secret} if gm else shown


@board_section("board_undo")
def board_undo(view: View, _map: Map) -> LastEdit | None:
    """For the board's own undo button: its edits are quiet, so the header's passes over them."""
    last = history.latest(1, _is_edit, IS_EDIT) if view.seat.is_gm else []
    return {"seq": last[0].seq, "title": title_for_gm(last[0])} if last else None


def _is_edit(entry: Entry) -> bool:
    can_be_undone = entry.undoable and not entry.undone and entry.undoes is None
    return entry.quiet and can_be_undone and any(it["model"] in MODELS for it in entry.changes[:1])


def _data(name: str, view: View) -> Facts:
    data, rows = view[name], {}
    # These two grow with the creatures, so they go row by row, after an empty dict or list.
    if data and name == "pieces":
        data, rows = {}, data
    elif data and name == "tokens":
        data, rows = [], {each["id"]: each for each in data}
    return {"name": name, "data": data, "rows": [{"id": key, "value": rows[key]} for key in rows]}


def on_canvas(name: str, *, by: Collection[str]) -> None:
    """Sends a section to the board's scripts. As a panel, frames and polling carry it."""
    data = partial(_data, name)
    panel(f"data-{name}", "board/data.html", slot="board_data", order=0, by=by, values=data)


# Phones have the tab only while a map is shown.
gm_tab("board", gettext_lazy("Map"), order=8, icon="map", columns=("maps",))
panel("board-head", "board/head.html", slot="board", order=5, by=GM)
panel("board", "board/place.html", slot="board", order=10, by=SEATED, always=True)
panel("board-tab", "board/tab.html", slot="tabs", order=10, by=PLAYERS)
for name in ON_CANVAS:
    on_canvas(name, by=SEATED | SCREEN)
