"""What the board's actions share: fields for its rows, places and strokes, and a quiet entry."""

import math
from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.board import access
from campaign.board.models import Map
from campaign.table.cards import Sentence
from campaign.table.forms import ActionForm, RowField
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import RefusalError
from rules.board import Point

FARTHEST = 1_000_000
MAX_STROKE_POINTS = 500
LONGEST_POINT = 50


def coordinate_field(**options: Any) -> forms.Field:
    options = {"label": _("Position"), "widget": forms.HiddenInput, **options}
    return forms.FloatField(min_value=-FARTHEST, max_value=FARTHEST, **options)


class MapForm(ActionForm):
    map = RowField(access.maps, label=_("Map"))


class TokenForm(ActionForm):
    token = RowField(access.tokens, label=_("Token"))


class PointsField(forms.Field):
    """One string: "x,y x,y ..."."""

    widget = forms.HiddenInput

    def __init__(self, *, most: int = MAX_STROKE_POINTS, **options: Any) -> None:
        self.most = most
        super().__init__(**{"label": _("Points"), **options})

    def to_python(self, value: Any) -> list[Point]:
        words = str(value or "").split(maxsplit=self.most)
        if len(words) > self.most:
            raise ValidationError(gettext("Give at most %d points.") % self.most)
        return [_point(word) for word in words]


def _point(word: str) -> Point:
    try:
        x, y = map(float, word.split(",") if len(word) <= LONGEST_POINT else ())
    except ValueError:
        x = y = math.nan
    if not (abs(x) <= FARTHEST and abs(y) <= FARTHEST):
        raise ValidationError(gettext("Give each point as two numbers, such as 120,45.5."))
    return x, y


def is_on(map_: Map, point: Point) -> bool:
    return 0 <= point[0] <= map_.width and 0 <= point[1] <= map_.height


def on_map(map_: Map, point: Point) -> Point:
    if not is_on(map_, point):
        raise RefusalError(gettext("This place is off the map."))
    return point


class StrokeForm(MapForm):
    points = PointsField()


def radius_field() -> forms.Field:
    """In the map's units."""
    return forms.FloatField(
        label=_("Radius"), min_value=0, max_value=FARTHEST, initial=0, required=False
    )


def rounded(point: Point) -> Point:
    return round(point[0], 2), round(point[1], 2)


def placed(map_: Map, points: Sequence[Point]) -> list[Point]:
    return [rounded(on_map(map_, point)) for point in points]


def two_ends(points: Sequence[Point]) -> tuple[Point, Point]:
    if len(points) != 2 or points[0] == points[1]:
        raise RefusalError(gettext("Give two different points."), field="points")
    return points[0], points[1]


def tell_edit(play: Play, sentence: Sentence, map_: Map) -> None:
    """A stroke that changed nothing leaves nothing to undo."""
    if play.changes:
        play.tell(sentence(map=map_.name), GM_ALONE, quiet=True)
