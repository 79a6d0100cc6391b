"""What the tools share: a stroke as a form, its rounding, and the quiet entry that it leaves."""

from collections.abc import Sequence

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.board.fields import FARTHEST, MapForm, PointsField, on_map
from campaign.board.models import Map
from campaign.table.cards import Sentence
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import RefusalError
from rules.board import Point

MAX_STROKE_POINTS = 500


class StrokeForm(MapForm):
    points = PointsField(most=MAX_STROKE_POINTS)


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
