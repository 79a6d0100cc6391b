"""The GM's list of maps, and the settings of the one that is open."""

from typing import TypedDict

from django.http import HttpRequest

from campaign.board.maps import limits
from campaign.board.maps.editing import column_width
from campaign.board.models import Map
from campaign.board.panels import acting
from campaign.board.stage import joined_maps, map_of, maps_in_play, shown_map, standing_tokens
from campaign.creatures.sheets.panels import Face, face
from campaign.table.actions import GM
from campaign.table.models import Facts
from campaign.table.panels import fragment, panel
from campaign.table.view import View, section
from campaign.table.wording import decimal

SETTINGS = ("name", "grid", "grid_drawn", "fog", "shared_sight", "light")


class MapListed(TypedDict):
    id: str
    name: str
    shown: bool
    in_play: bool
    thumbnail: str
    cells: str
    settings: dict[str, str | bool] | None  # The values of the form, for the one that is open.


@section("maps")
def maps_section(view: View) -> list[MapListed] | None:
    if not (view.seat.is_gm and Map.where()):
        return None
    return [
        {
            "id": str(each.pk),
            "name": each.name,
            "shown": each is shown_map(),
            "in_play": each in maps_in_play(),
            "thumbnail": _thumbnail(each),
            "cells": _cells(each),
            "settings": _settings(each) if each is map_of(view.seat) else None,
        }
        for each in reversed(Map.where())
    ]


class Floor(TypedDict):
    id: str
    name: str
    is_open: bool
    party: list[Face]
    foes: int
    has_the_turn: bool


@section("floors", page_only=True)
def floors_section(view: View) -> list[Floor] | None:
    """Who is where, for the GM, once stairs or doors join the shown map to others."""
    if not view.seat.is_gm or len(joined_maps()) < 2:
        return None
    active = set(acting.ask(view))
    return [_floor(view, each, active) for each in Map.where() if each in joined_maps()]


def _floor(view: View, map_: Map, active: set[str]) -> Floor:
    there = [who for who, token in standing_tokens().items() if token.map is map_]
    return {
        "id": str(map_.pk),
        "name": map_.name,
        "is_open": map_ is map_of(view.seat),
        "party": [face(each) for each in there if each.in_party and not each.absent],
        "foes": sum(each.is_enemy and each.hp > 0 for each in there),
        "has_the_turn": any(str(each.pk) in active for each in there),
    }


def _thumbnail(listed: Map) -> str:
    picture = listed.picture
    return f"board/tile/{picture.pk}/{picture.levels - 1}/0/0" if picture else ""


def _columns(listed: Map) -> float:
    return listed.width / listed.cell / column_width(listed.grid)


def _cells(listed: Map) -> str:
    if listed.grid == Map.Grid.NONE:
        return ""
    row_height = column_width(Map.Grid.HEX_COLUMNS) if listed.grid == Map.Grid.HEX_ROWS else 1
    return f"{_columns(listed):.0f} × {listed.height / listed.cell / row_height:.0f}"


def _settings(opened: Map) -> dict[str, str | bool]:
    figures = {"columns": decimal(_columns(opened), 2), "metres": decimal(opened.metres, 3)}
    return {name: getattr(opened, name) for name in SETTINGS} | figures


@fragment("new-map", "board/maps_new.html", by=GM)
def new_map(view: View, request: HttpRequest) -> Facts:
    """Fetched with the tab, so that a game with no map loads neither it nor its styles."""
    return {"most_bytes": limits.MAX_FILE_SIZE, "too_large": limits.too_large()}


@fragment("link-maps", "board/link_maps.html", by=GM)
def maps_to_link(view: View, request: HttpRequest) -> Facts:
    """The open one comes last: its picture may have two floors side by side."""
    ordered = sorted(Map.where(), key=lambda each: (each is map_of(view.seat), -each.serial))
    return {"choices": [{"id": str(each.pk), "name": each.name} for each in ordered]}


panel("new-map", "board/maps_slot.html", slot="maps", order=10, by=GM)
panel("maps", "board/maps.html", slot="maps", order=20, by=GM)
