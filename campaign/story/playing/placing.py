"""The foes of a sentence go onto a map together, and wait there for their fight."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.board.fields import MapForm, coordinate_field
from campaign.board.models import Map, Token
from campaign.board.tokens import put_on
from campaign.story.playing.foes import FightForm, Mustered, muster_bands, start_fighting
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
    for band in bands:
        _leave_other_maps(play, band, map)
    if fight:
        start_fighting(play, bands, ask=ask)
        return
    for spot, key, creatures in bands:
        for each in creatures:
            if spot and not WaitingFoe.where(creature=each, block=spot.block, rank=spot.rank):
                play.create(WaitingFoe, creature=each, block=spot.block, rank=spot.rank, key=key)


def _leave_other_maps(play: Play, band: Mustered, map_: Map) -> None:
    """For those that this button had placed. One who also waits for another keeps both places."""
    if band.spot is None:
        return
    for each in band.creatures:
        buttons = {(row.block, row.rank) for row in WaitingFoe.where(creature=each)}
        if buttons == {(band.spot.block, band.spot.rank)}:
            for token in Token.where(creature=each):
                if token.map_id != map_.pk:
                    play.change(token, archived=True)
