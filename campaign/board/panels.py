"""What each seat gets of the map, the tokens and the fog."""

from campaign.board.data_panels import board_data
from campaign.board.models import Door, Token
from campaign.board.stage import map_of, maps_in_use, stage_of
from campaign.creatures.sheets.panels import commanded_creatures
from campaign.table.models import Facts
from campaign.table.view import View, section

MAP_FIELDS = ("width", "height", "grid", "cell", "metres", "grid_drawn", "fog")
GM_MAP_FIELDS = ("name", "light", "shared_sight")
PIECE_FIELDS = (
    *("name", "hue", "enemy", "portrait", "health", "health_word", "hp", "hp_max"),
    *("fallen", "absent", "hidden"),
)


@section("map")
def map_section(view: View) -> Facts | None:
    map_ = map_of(view.seat)
    if map_ is None:
        return None
    fields = (*MAP_FIELDS, *(GM_MAP_FIELDS if view.seat.is_gm else ()))
    picture = map_.picture
    return {
        "id": str(map_.pk),
        **{name: getattr(map_, name) for name in fields},
        "offset": [map_.offset_x, map_.offset_y],
        "shown": map_ == maps_in_use()[0],
        "picture": picture
        and {
            "id": str(picture.pk),
            **{name: getattr(picture, name) for name in ("width", "height", "levels")},
        },
    }


@section("pieces")
def pieces_section(view: View) -> Facts | None:
    if map_of(view.seat) is None:
        return None
    movable = {str(each.pk) for each in commanded_creatures(view)}
    return {
        each["id"]: {
            **{name: each[name] for name in PIECE_FIELDS if name in each},
            "statuses": [
                {key: it[key] for key in ("name", "tone", "icon")} for it in each["statuses"]
            ],
            "active": each["id"] == view["fight"]["active"],
            "movable": each["id"] in movable,
        }
        for each in (*view["party"], *view["enemies"])
    }


@section("tokens")
def tokens_section(view: View) -> list[Facts] | None:
    stage = stage_of(view.seat)
    if stage is None:
        return None
    if not view.seat.is_gm:
        return [_token(each) for each in stage.sight(view.seat).tokens]
    seen = {each.pk for each in stage.party_sight.tokens} if stage.scenery.shown else set()
    return [_token(it) | {"appears": it.appears, "seen": it.pk in seen} for it in stage.tokens]


def _token(token: Token) -> Facts:
    ids = {"id": str(token.pk), "creature": str(token.creature_id)}
    return ids | {"x": token.x, "y": token.y, "size": token.size}


@section("sight")
def sight_section(view: View) -> Facts | None:
    stage = stage_of(view.seat)
    if stage is None:
        return None
    sight = stage.sight(view.seat)
    return {**sight.pictures, "doors": [_door(each, gm=view.seat.is_gm) for each in sight.doors]}


def _door(door: Door, *, gm: bool) -> Facts:
    fields = ("ends", "is_open", "window", *(("locked", "secret") if gm else ()))
    return {"id": str(door.pk), **{name: getattr(door, name) for name in fields}}


for name in ("map", "pieces", "tokens", "sight"):
    board_data(name)
