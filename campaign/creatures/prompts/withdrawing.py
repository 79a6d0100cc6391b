"""For an action that itself settles some prompts, such as the end of a fight. See `causes`."""

from django.db.models import Q

from campaign.creatures.prompts.models import Prompt
from campaign.table.play import Play


def withdraw(play: Play, which: Q) -> None:
    for prompt in Prompt.objects.filter(which, campaign=play.campaign, archived=False):
        play.change(prompt, archived=True)
