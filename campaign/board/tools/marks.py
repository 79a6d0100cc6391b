"""Freehand drawings and area templates, which players may lay too."""
# ruff: noqa: A002 (the API names a field `map`)

import math
from collections.abc import Iterable

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.board import access
from campaign.board.fields import MapForm, StrokeForm, on_map, placed, rounded, two_ends
from campaign.board.models import Map, Mark
from campaign.creatures.sheets.access import acting_creature, controls, speaker
from campaign.table.actions import SEATED, action
from campaign.table.cards import Card, entry_kind
from campaign.table.forms import ActionForm, RowsField, field_of
from campaign.table.models import Seat
from campaign.table.play import Play, gm_and
from campaign.table.refusals import RefusalError
from campaign.table.wording import person, phrase
from rules.board import Point

FREEHAND = "freehand"
COLOURS = ("white", "orange", "red", "green", "blue")
# Low, since what each seat sees of them is worked out again when a character moves.
MAX_DRAWINGS = 300
MAX_DRAWN_POINTS = 10_000
MAX_AREAS = 20


def own_marks(seat: Seat) -> list[Mark]:
    """Those that it may erase."""
    marks = (mark for each in access.maps(seat) for mark in Mark.where(map=each))
    return [mark for mark in marks if seat.is_gm or controls(seat, mark.creature)]


class DrawingForm(StrokeForm):
    gm_fields = ("secret",)

    colour = forms.ChoiceField(
        label=_("Colour"), choices=[(it, it) for it in COLOURS], initial="orange", required=False
    )
    secret = field_of(Mark, "secret")


class AreaForm(StrokeForm):
    gm_fields = ("secret",)

    shape = forms.ChoiceField(
        label=_("Shape"),
        choices=[
            ("circle", _("Circle")),
            ("cone", _("Cone")),
            ("line", _("Straight line")),
            ("square", _("Square")),
        ],
    )
    secret = field_of(Mark, "secret")


class MarksForm(ActionForm):
    marks = RowsField(own_marks, label=_("Drawings"))


class ClearForm(MapForm):
    areas = forms.BooleanField(label=_("Area templates"), required=False)


@action(DrawingForm, by=SEATED)
def draw_freehand(
    play: Play, *, map: Map, points: list[Point], colour: str, secret: bool = False
) -> None:
    sizes = [len(points), *(len(each.points) for each in Mark.where(map=map, shape=FREEHAND))]
    if len(sizes) > MAX_DRAWINGS or sum(sizes) > MAX_DRAWN_POINTS:
        cause = gettext("A map has at most %(lines)d lines, of %(points)d points. Erase some.")
        raise RefusalError(cause % {"lines": MAX_DRAWINGS, "points": MAX_DRAWN_POINTS})
    _lay(play, map, placed(map, points), shape=FREEHAND, colour=colour, secret=secret)
    _tell(play, "drawn")


@action(AreaForm, by=SEATED)
def place_area(
    play: Play, *, map: Map, points: list[Point], shape: str, secret: bool = False
) -> None:
    start, end = two_ends([rounded(point) for point in points])
    on_map(map, start)  # Its far edge may lie beyond.
    if math.dist(start, end) > 2 * (map.width + map.height):
        raise RefusalError(gettext("This template is far larger than the map."), field="points")
    if sum(each.shape != FREEHAND for each in Mark.where(map=map)) >= MAX_AREAS:
        raise RefusalError(gettext("A map has at most %d templates. Remove one.") % MAX_AREAS)
    _tell(play, "area", mark=str(_lay(play, map, [start, end], shape=shape, secret=secret).pk))


@action(MarksForm, by=SEATED)
def erase_marks(play: Play, *, marks: Iterable[Mark]) -> None:
    for mark in marks:
        play.change(mark, archived=True)
    if play.changes:
        _tell(play, "erased")


@action(ClearForm, by=SEATED)
def clear_marks(play: Play, *, map: Map, areas: bool) -> None:
    """All the drawings that the seat may erase, or else all the templates."""
    own = (mark for mark in own_marks(play.seat) if mark.map is map)
    erase_marks(play, marks=[mark for mark in own if (mark.shape != FREEHAND) == areas])


def _lay(play: Play, map_: Map, points: list[Point], **values: str | bool) -> Mark:
    author = None if play.seat.is_gm else acting_creature(play.seat, None)
    stored = [list(point) for point in points]
    return play.create(Mark, map=map_, points=stored, creature=author, **values)


def _tell(play: Play, what: str, **more: str) -> None:
    play.tell(marked(who=speaker(play.seat), what=what, **more), gm_and(play.seat), quiet=True)


@entry_kind("marked")
def marked(*, who: str | None, what: str, mark: str = "") -> Card:
    sentence = {
        "drawn": gettext("%(who)s draws on the map"),
        "area": gettext("%(who)s lays a template on the map"),
        "erased": gettext("%(who)s erases marks from the map"),
    }[what]
    return Card(phrase(sentence, who=person(who)), api={"mark": mark} if mark else {})
