"""One action playing another, which may belong to a layer that the story cannot import."""

from typing import Any

from campaign.table.actions import ACTIONS, as_data
from campaign.table.play import Play


def run_action(play: Play, name: str, /, **fields: Any) -> None:
    """With fields as the API takes them. It shares this play's dice, and is undone with it."""
    chosen = ACTIONS[name]
    arguments = chosen.form(as_data(fields), seat=play.seat).arguments()
    arguments.pop("faces", None)
    chosen.run(play, **arguments)
