"""What hands do on the board before anything is stored, and who may watch."""

from collections.abc import Iterable
from typing import Any

from campaign.board import access
from campaign.board.models import Map
from campaign.board.stage import Stage, stage_of
from campaign.table.models import Facts, Seat
from campaign.table.signals import signal

# Pages leave twice as long between two, so that a network's jitter drops none.
STREAM_SECONDS = 0.04
FARTHEST = 1e7


def _are_lengths(values: Iterable[Any]) -> bool:
    """NaN fails the comparison."""
    return all(type(each) in (int, float) and 0 <= each <= FARTHEST for each in values)


def _lie_on(map_: Map, *coordinates: float) -> bool:
    return max(coordinates[::2]) <= map_.width and max(coordinates[1::2]) <= map_.height


def _common_stage(sender: Seat, receiver: Seat, map_id: str) -> Stage | None:
    """The receiver's stage, if it is of that map and the sender may know the map too."""
    stage = stage_of(receiver)
    if stage and str(stage.map.pk) == map_id and (sender.is_gm or stage.scenery.shown):
        return stage
    return None


def _author(sender: Seat, receiver: Seat, stage: Stage) -> Facts:
    """A player signs with a character whose token the receiver gets."""
    creatures = (each.creature for each in stage.sight(receiver).tokens)
    own = next((each for each in creatures if each.holder_id == sender.pk), None)
    return {"gm": sender.is_gm, "by": str(own.pk) if own and not sender.is_gm else None}


def _picked(value: Facts, *names: str) -> Facts:
    return {name: value[name] for name in names}


def relay_drag(sender: Seat, receiver: Seat, value: Facts) -> Facts | None:
    stage = stage_of(receiver)
    if stage is None:
        return None
    sight = stage.sight(receiver)
    token = next((each for each in sight.tokens if str(each.pk) == value["token"]), None)
    if token is None:
        return None
    if value["x"] is not None:
        point = (value["x"], value["y"])
        watchable = receiver.is_gm or not token.creature.is_enemy or sight.sees(point)
        if not (_lie_on(stage.map, *point) and watchable):
            return None
    if not (sender.is_gm or access.tokens(sender).filter(pk=token.pk).exists()):
        return None
    return _picked(value, "token", "x", "y")


def relay_ping(sender: Seat, receiver: Seat, value: Facts) -> Facts | None:
    stage = _common_stage(sender, receiver, value["map"])
    if stage is None or not _lie_on(stage.map, value["x"], value["y"]):
        return None
    return _picked(value, "map", "x", "y") | _author(sender, receiver, stage)


def relay_look(sender: Seat, receiver: Seat, value: Facts) -> Facts | None:
    stage = _common_stage(sender, receiver, value["map"]) if sender.is_gm else None
    if stage is None or receiver.is_gm or not _lie_on(stage.map, value["x"], value["y"]):
        return None
    return _picked(value, "map", "x", "y", "width")


def relay_ruler(sender: Seat, receiver: Seat, value: Facts) -> Facts | None:
    """The GM's stays private: it often starts from something hidden."""
    stage = None if sender.is_gm else _common_stage(sender, receiver, value["map"])
    if stage is None or (value["line"] and not _lie_on(stage.map, *value["line"])):
        return None
    return _picked(value, "map", "line") | _author(sender, receiver, stage)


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
