"""A prompt goes when its cause has gone, whichever action took the cause away.

A feature says once, with `lasts_while`, what its prompts depend on.
"""

from collections import defaultdict
from collections.abc import Callable

from django.utils.translation import gettext_lazy as _

from campaign.creatures.prompts.models import Prompt
from campaign.table.cards import presents_sentence
from campaign.table.loading import Loader
from campaign.table.models import Campaign
from campaign.table.play import AFTER_CHANGES, GM_ALONE, Play
from campaign.table.sharing import shared

# It only reads. The loader may be a player's, so it must not ask what that seat can see.
Condition = Callable[[Loader, Prompt], bool]

ANY_KIND = "*"
_CONDITIONS: dict[str, list[Condition]] = defaultdict(list)


def lasts_while(*kinds: str) -> Callable[[Condition], Condition]:
    """Prompts of these kinds wait only as long as the decorated function returns true."""

    def register(condition: Condition) -> Condition:
        for kind in kinds:
            _CONDITIONS[kind].append(condition)
        return condition

    return register


def has_its_cause(loader: Loader, prompt: Prompt) -> bool:
    """Screens and answers ask too, since an undo may take a cause away and withdraws nothing."""
    conditions = (*_CONDITIONS[ANY_KIND], *_CONDITIONS[prompt.kind])
    return all(holds(loader, prompt) for holds in conditions)


@shared()
def any_open(campaign: Campaign) -> bool:
    return Prompt.objects.filter(campaign=campaign, archived=False).exists()


def withdraw_causeless(play: Play) -> None:
    """It joins the action's own step, so that undoing the action brings the prompts back."""
    play.settle()
    play.forget()
    waiting = Prompt.objects.filter(
        campaign=play.campaign, archived=False, creature__archived=False
    ).prefetch_related("creature")
    for prompt in [each for each in waiting if not has_its_cause(play, each)]:
        if not play.has_told:
            play.tell("prompt_withdrawn", GM_ALONE, {"who": prompt.creature.name}, quiet=True)
        play.change(prompt, archived=True)


def _after_changes(play: Play) -> None:
    """Most actions find no prompt open, and learn it from the shared reading with no query."""
    writes = play.campaign.workbench.writes if play.campaign.workbench else []
    wrote_a_prompt = any(isinstance(row, Prompt) for row, _fields in writes)
    if wrote_a_prompt or any_open.traced(play.campaign).use():
        withdraw_causeless(play)


@lasts_while(ANY_KIND)
def _is_alive(loader: Loader, prompt: Prompt) -> bool:
    """A fight that waits for its initiative still needs that roll to begin."""
    return not prompt.creature.dead or prompt.kind == "initiative"


AFTER_CHANGES.append(_after_changes)
presents_sentence("prompt_withdrawn", _("No longer waiting for %(who)s"))
