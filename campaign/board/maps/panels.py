"""The GM's list of maps, and the settings of the one that is open."""

from typing import TypedDict

from django.http import HttpRequest

from campaign.board.maps import limits
from campaign.board.maps.editing import column_width
from campaign.board.models import Map
from campaign.board.stage import map_of, shown_map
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
            "thumbnail": _thumbnail(each),
            "cells": _cells(each),
            "settings": _settings(each) if each is map_of(view.seat) else None,
        }
        for each in reversed(Map.where())
    ]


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


panel("new-map", "board/maps_slot.html", slot="maps", order=10, by=GM)
panel("maps", "board/maps.html", slot="maps", order=20, by=GM)
