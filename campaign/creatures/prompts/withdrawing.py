"""For an action that itself settles some prompts, such as the end of a fight. See `causes`."""

from collections.abc import Iterable

from campaign.creatures.prompts.models import Prompt
from campaign.table.play import Play


def withdraw(play: Play, prompts: Iterable[Prompt]) -> None:
    """For an action that itself settles some prompts, such as the end of a fight."""
    for prompt in list(prompts):
        play.change(prompt, archived=True)
