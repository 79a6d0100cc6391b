"""A button plays its steps' actions within the action that was sent, so one undo takes all back."""

from collections.abc import Sequence

from campaign.creatures.sheets.models import Creature
from campaign.story.steps.arguments import Tap
from campaign.story.steps.reading import Button
from campaign.table.actions import run_within
from campaign.table.play import Play
from campaign.table.refusals import already_done


def run(
    play: Play, button: Button, chosen: Sequence[Creature] = (), *, part: str = "", block: str = ""
) -> None:
    """`chosen` are those that the GM picked, if it asks who."""
    tap, told = Tap(play.seat, chosen, part, block), len(play.entries)
    for step in button.steps:
        arguments = step.kind.arguments.items()
        values = {name: each.at_tap(step.values[name], tap) for name, each in arguments}
        for action, fields in step.kind.calls(**values):
            run_within(play, action, **fields)
    if len(play.entries) == told:
        raise already_done()
