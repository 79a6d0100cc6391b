"""The foes of a sentence go onto a map together, and wait there for their fight."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.board.fields import MapForm, coordinate_field
from campaign.board.models import Map
from campaign.board.tokens import put_on
from campaign.story.playing.foes import FightForm, muster_bands, start_fighting
from campaign.story.playing.models import WaitingFoe
from campaign.story.playing.progress import Spot
from campaign.table.actions import GM, action
from campaign.table.play import Play
from campaign.table.refusals import RefusalError


class PlaceFoesForm(FightForm, MapForm):
    x = coordinate_field()
    y = coordinate_field()
    fight = forms.BooleanField(label=_("Start the fight"), required=False)


@action(PlaceFoesForm, by=GM)
def place_foes(
    play: Play,
    *,
    button: list[Spot],
    foes: list[str],
    counts: list[str],
    ask: bool,
    fight: bool,
    map: Map,  # noqa: A002
    x: float,
    y: float,
) -> None:
    """A leader, or the smallest band, stands in the middle. Done again, it moves the same ones."""
    if len(button) != len(foes):
        raise RefusalError(gettext("This is not a button of the adventure."), field="button")
    bands = muster_bands(play, button, foes, counts)
    by_size = sorted(bands, key=lambda band: len(band.creatures))
    put_on(play, map, [each for band in by_size for each in band.creatures], (x, y))
    if fight:
        start_fighting(play, bands, ask=ask)
        return
    for spot, key, creatures in bands:
        for each in creatures:
            if spot and not WaitingFoe.where(creature=each, block=spot.block, rank=spot.rank):
                play.create(WaitingFoe, creature=each, block=spot.block, rank=spot.rank, key=key)
