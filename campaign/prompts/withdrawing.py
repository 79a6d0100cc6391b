"""A prompt that has lost its point leaves the screens by itself."""

from django.db.models import Q

from campaign.characters.models import Creature
from campaign.prompts.models import Prompt
from campaign.table.play import Play


def withdraw(play: Play, which: Q) -> None:
    for prompt in Prompt.objects.filter(which, campaign=play.campaign, archived=False):
        play.change(prompt, archived=True)


def withdraw_from_the_dead(play: Play, creature: Creature) -> None:
    """A fight that waits for its initiative still needs that roll to begin."""
    withdraw(play, Q(creature=creature) & ~Q(kind="initiative"))
