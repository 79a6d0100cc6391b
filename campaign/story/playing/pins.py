"""Pins, which tie a place on a map to a passage of an adventure. They are the GM's alone."""
# ruff: noqa: A002 (the API names a field `map`)

from collections.abc import Iterator
from typing import TypedDict

from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.board.fields import MapForm, coordinate_field, placed, tell_edit
from campaign.board.limits import MAX_PINS
from campaign.board.models import Map, Pin
from campaign.board.panels import on_canvas
from campaign.board.stage import board_section
from campaign.story.adventures.blocks import blocks_of, find_block
from campaign.story.adventures.fields import PartField
from campaign.story.adventures.models import Adventure, Part
from campaign.story.adventures.names import ROOM_NUMBER
from campaign.story.adventures.outline import outline, scene_of
from campaign.table.actions import GM, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import ActionForm, EditForm, RowField
from campaign.table.models import Facts
from campaign.table.panels import fragment
from campaign.table.play import Play
from campaign.table.refusals import RefusalError
from campaign.table.state.remembering import remembered
from campaign.table.view import View
from rules.board import Point

MOST_ANCHORS = 4

PIN_PLACED = presents_sentence("pin_placed", _("Pin placed on %(map)s"))
PIN_EDITED = presents_sentence("pin_edited", _("Pin changed on %(map)s"))
PIN_REMOVED = presents_sentence("pin_removed", _("Pin removed from %(map)s"))


class PinFields(ActionForm):
    part = PartField()
    x = coordinate_field()
    y = coordinate_field()


class NewPinForm(MapForm, PinFields):
    pass


class PinForm(ActionForm):
    pin = RowField(lambda seat: Pin.where() if seat.is_gm else (), label=_("Pin"))


class EditPinForm(PinForm, PinFields, EditForm):
    pass


@action(NewPinForm, by=GM)
def place_pin(play: Play, *, map: Map, part: Part, x: float, y: float) -> None:
    create_pin(play, map, part, placed(map, [(x, y)])[0])
    tell_edit(play, PIN_PLACED, map)


def create_pin(play: Play, map_: Map, part: Part, point: Point) -> None:
    if len(Pin.where(map=map_)) >= MAX_PINS:
        raise RefusalError(gettext("A map has at most %d pins.") % MAX_PINS)
    play.create(Pin, map=map_, x=point[0], y=point[1], **_tied_to(part))


def _tied_to(part: Part) -> Facts:
    return {"part": part.pk, "anchors": [each.id for each in blocks_of(part)[:MOST_ANCHORS]]}


@action(EditPinForm, by=GM)
def edit_pin(play: Play, *, pin: Pin, part: Part | None = None, **at: float) -> None:
    [(x, y)] = placed(pin.map, [(at.get("x", pin.x), at.get("y", pin.y))])
    play.change(pin, x=x, y=y, **_tied_to(part) if part else {})
    tell_edit(play, PIN_EDITED, pin.map)


@action(PinForm, by=GM)
def remove_pin(play: Play, *, pin: Pin) -> None:
    play.change(pin, archived=True)
    tell_edit(play, PIN_REMOVED, pin.map)


@remembered
def pinned_passage(pin: Pin) -> tuple[Part, str] | None:
    """Its part. If that heading is gone, the part and the block where its first lines now are."""
    return next((each for each in _leads(pin) if Adventure.find(each[0].adventure_id)), None)


def _leads(pin: Pin) -> Iterator[tuple[Part, str]]:
    if part := Part.find(pin.part):
        yield part, ""
    for anchor in pin.anchors:
        if moved := find_block(anchor, None):
            yield moved[0], moved[1].id


class PinShown(TypedDict):
    id: str
    x: float
    y: float
    part: str  # Empty if its passage is gone.
    block: str
    title: str
    number: str  # That of its room, if its title starts with one.
    name: str  # The rest of its title.


@board_section("pins", page_only=True)
def pins_section(view: View, map_: Map) -> list[PinShown] | None:
    if not (view.seat.is_gm and Adventure.where()):
        return None
    return [_shown(each) for each in Pin.where(map=map_)]


def _shown(pin: Pin) -> PinShown:
    part, block = pinned_passage(pin) or (None, "")
    title = _title(part) if part else gettext("This passage is no longer in the adventure.")
    number = ROOM_NUMBER.match(title)
    return {
        "id": str(pin.pk),
        "x": pin.x,
        "y": pin.y,
        "part": str(part.pk) if part else "",
        "block": block,
        "title": title,
        "number": "".join(filter(str.isalnum, number[0])) if number else "",
        "name": title[number.end() :] if number else title,
    }


def _title(part: Part) -> str:
    return part.title or scene_of(part).title


@fragment("pin-passages", "board/pin_passages.html", by=GM)
def passages_to_pin(view: View, request: HttpRequest) -> Facts:
    """Each scene, and each heading within one."""
    return {"books": [{"title": it.title, "parts": list(_listed(it))} for it in Adventure.where()]}


def _listed(adventure: Adventure) -> Iterator[Facts]:
    for scene in outline(adventure).scenes:
        yield {"id": scene.id, "title": scene.title}
        inner = (it for it in scene.parts[1:] if it.title not in ("", scene.title))
        yield from ({"id": str(it.pk), "title": f"– {it.title}"} for it in inner)


on_canvas("pins", by=GM)
