"""A button plays its steps' actions within the action that was sent, so one undo takes all back."""

from collections.abc import Sequence
from typing import Any

from campaign.creatures.sheets.models import Creature
from campaign.story.running import run_action
from campaign.story.steps.arguments import Tap
from campaign.story.steps.reading import Button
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
            if play.entries:
                play.next_step_in_chain()
            run_action(play, action, **{name: _as_sent(it) for name, it in fields.items()})
    if len(play.entries) == told:
        raise already_done()


def _as_sent(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_as_sent(each) for each in value]
    return str(value.pk) if hasattr(value, "pk") else value
