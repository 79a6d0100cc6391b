"""The Map tab, and what each seat gets of the map, the tokens and the fog."""

from functools import partial
from typing import NotRequired, TypedDict

from django.db.models import Q
from django.utils.translation import gettext_lazy

from campaign.board.models import Door, Glimpse, Lamp, Map, Mark, Token, Walls
from campaign.board.sight import party_sight, sight_of
from campaign.board.stage import board_section, map_of, shown_map, tokens_on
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
MODELS = [model._meta.label_lower for model in (Door, Glimpse, Lamp, Map, Mark, Token, Walls)]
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
    return {str(each.pk): _piece(view, each, str(each.pk) in active) for each in creatures}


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
    seen = party_sight(map_).tokens if map_ is shown_map() else {}
    return [_token(it) | {"appears": it.appears, "seen": who in seen} for who, it in tokens.items()]


def _token(token: Token) -> TokenShown:
    creature = str(token.creature_id)
    return TokenShown(id=str(token.pk), creature=creature, x=token.x, y=token.y, size=token.size)


@board_section("sight")
def sight_section(view: View, map_: Map) -> SightShown:
    sight = sight_of(map_, view.seat)
    known, seen = sight._replace(gm=False).masks  # The GM's are the party's: draw them once.
    doors = [_door(each, gm=sight.gm) for each in sight.doors]
    return {"known": known, "seen": seen, "light": sight.light, "doors": doors}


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


# Phones have the tab only while a map is shown.
gm_tab("board", gettext_lazy("Map"), order=8, icon="map", columns=("maps",))
panel("board-head", "board/head.html", slot="board", order=5, by=GM)
panel("board", "board/place.html", slot="board", order=10, by=SEATED, always=True)
panel("board-tab", "board/tab.html", slot="tabs", order=10, by=PLAYERS)
# As panels, so that frames and polling carry them like any other.
for name in ON_CANVAS:
    data, everyone = partial(_data, name), SEATED | SCREEN
    panel(f"data-{name}", "board/data.html", slot="board_data", order=0, by=everyone, values=data)
