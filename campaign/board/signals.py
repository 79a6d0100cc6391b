"""Drags, pings and rulers, which are never stored, and which seats may watch them."""

from collections.abc import Iterable
from typing import Any

from campaign.board import access
from campaign.board.models import Map
from campaign.board.sight import sight_of
from campaign.board.stage import is_split, map_of, maps_known_to
from campaign.table.models import Facts, Seat
from campaign.table.signals import signal

# The least time between two signals. Pages wait twice as long, so that jitter drops none.
STREAM_SECONDS = 0.04
FARTHEST = 1e7


def _are_lengths(values: Iterable[Any]) -> bool:
    """NaN fails the comparison."""
    return all(type(each) in (int, float) and 0 <= each <= FARTHEST for each in values)


def _lie_on(map_: Map, *coordinates: float) -> bool:
    return max(coordinates[::2]) <= map_.width and max(coordinates[1::2]) <= map_.height


def _common_map(sender: Seat, receiver: Seat, map_id: str) -> Map | None:
    """The receiver's map, if it has this id and the sender may know it too."""
    map_ = map_of(receiver)
    is_common = map_ and str(map_.pk) == map_id and (sender.is_gm or map_ in maps_known_to(sender))
    return map_ if is_common else None


def _author(sender: Seat, receiver: Seat, map_: Map) -> Facts:
    """A player signs with a character whose token the receiver gets."""
    own = (str(it.pk) for it in sight_of(map_, receiver).tokens if it.holder_id == sender.pk)
    return {"gm": sender.is_gm, "by": None if sender.is_gm else next(own, None)}


def _picked(value: Facts, *names: str) -> Facts:
    return {name: value[name] for name in names}


def relay_drag(sender: Seat, receiver: Seat, value: Facts) -> Facts | None:
    map_ = map_of(receiver)
    if map_ is None:
        return None
    sight = sight_of(map_, receiver)
    token = next((each for each in sight.tokens.values() if str(each.pk) == value["token"]), None)
    if token is None:
        return None
    if value["x"] is not None:
        point = (value["x"], value["y"])
        watchable = receiver.is_gm or token.creature.in_party or sight.sees(point)
        if not (_lie_on(map_, *point) and watchable):
            return None
    if not (sender.is_gm or token in access.tokens(sender)):
        return None
    return _picked(value, "token", "x", "y")


def relay_ping(sender: Seat, receiver: Seat, value: Facts) -> Facts | None:
    """While the party is split, the GM also hears of those on the other maps."""
    seen_by = sender if receiver.is_gm and not sender.is_gm and is_split() else receiver
    map_ = _common_map(sender, seen_by, value["map"])
    if map_ is None or not _lie_on(map_, value["x"], value["y"]):
        return None
    return _picked(value, "map", "x", "y") | _author(sender, receiver, map_)


def relay_look(sender: Seat, receiver: Seat, value: Facts) -> Facts | None:
    map_ = _common_map(sender, receiver, value["map"]) if sender.is_gm else None
    if map_ is None or receiver.is_gm or not _lie_on(map_, value["x"], value["y"]):
        return None
    return _picked(value, "map", "x", "y", "width")


def relay_ruler(sender: Seat, receiver: Seat, value: Facts) -> Facts | None:
    """The GM's stays private: it often starts from something hidden."""
    map_ = None if sender.is_gm else _common_map(sender, receiver, value["map"])
    if map_ is None or (value["line"] and not _lie_on(map_, *value["line"])):
        return None
    return _picked(value, "map", "line") | _author(sender, receiver, map_)


@signal("drag", relay=relay_drag, seconds_between=STREAM_SECONDS)
def is_drag(value: object) -> bool:
    match value:
        case {"token": str(), "x": x, "y": y}:
            return (x is None and y is None) or _are_lengths([x, y])
    return False


@signal("ping", relay=relay_ping)
def is_ping(value: object) -> bool:
    match value:
        case {"map": str(), "x": x, "y": y}:
            return _are_lengths([x, y])
    return False


@signal("look", relay=relay_look)
def is_look(value: object) -> bool:
    match value:
        case {"map": str(), "x": x, "y": y, "width": width}:
            return _are_lengths([x, y, width]) and width > 0
    return False


@signal("ruler", relay=relay_ruler, seconds_between=STREAM_SECONDS)
def is_ruler(value: object) -> bool:
    match value:
        case {"map": str(), "line": None}:
            return True
        case {"map": str(), "line": [_, _, _, _] as line}:
            return _are_lengths(line)
    return False
