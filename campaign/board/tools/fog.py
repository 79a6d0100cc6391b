"""The GM paints fog. Where sight reveals the map, paint overrules it either way."""

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.board import masks
from campaign.board.fields import MapForm
from campaign.board.models import Glimpse, Map
from campaign.board.tools.strokes import BrushForm, brushed, radius_field, tell_edit
from campaign.table.actions import GM, action
from campaign.table.cards import presents_sentence
from campaign.table.play import Play
from rules.board import Point

PAINTED = {
    "reveal": presents_sentence("fog_reveal", _("Fog lifted on %(map)s")),
    "cover": presents_sentence("fog_cover", _("Fog laid on %(map)s")),
    "sight": presents_sentence("fog_sight", _("Fog left to sight on %(map)s")),
}
FORGOTTEN = presents_sentence("explored_forgotten", _("What was explored of %(map)s is forgotten"))


class FogForm(BrushForm):
    paint = forms.ChoiceField(
        label=_("Fog"),
        choices=[("reveal", _("Reveal")), ("cover", _("Cover")), ("sight", _("Follow sight"))],
    )
    radius = radius_field()


@action(FogForm, by=GM)
def paint_fog(
    play: Play,
    *,
    map: Map,  # noqa: A002
    paint: str,
    shape: str,
    points: list[Point],
    radius: float,
) -> None:
    points = brushed(map, shape, points)

    def coat(mask: masks.Mask, *, on: bool) -> str:
        result = masks.painted(mask, map, shape, points, radius, on)
        return masks.encode(result) if result.getbbox() else ""

    revealed, covered = masks.decode(map.revealed, map), masks.decode(map.covered, map)
    if map.fog == Map.Fog.SIGHT:
        play.change(
            map,
            revealed=coat(revealed, on=paint == "reveal"),
            covered=coat(covered, on=paint == "cover"),
        )
    else:
        if map.fog == Map.Fog.NONE:
            # A first stroke does what it looks like: it opens the dark, or hides a part of the map.
            revealed = masks.blank(map) if paint == "reveal" else masks.full(map)
        play.change(map, fog=Map.Fog.PAINTED.value, revealed=coat(revealed, on=paint == "reveal"))
    tell_edit(play, PAINTED[paint], map)


@action(MapForm, by=GM)
def forget_explored(play: Play, *, map: Map) -> None:  # noqa: A002
    for glimpse in Glimpse.where(map=map):
        play.change(glimpse, archived=True)
    tell_edit(play, FORGOTTEN, map)
