"""Blind rolls: whoever holds real dice sees the result, so the server throws these."""

from campaign.table.play import Audience, Play


def throw_unseen(play: Play, audience: Audience) -> None:
    """Call it before throwing dice whose result only this audience will read."""
    if not (play.seat.is_gm or audience.public or str(play.seat.pk) in audience.readers):
        play.dice.put_real_dice_away()
