"""A prompt goes when its cause has gone, whichever action took the cause away.

A feature says once, with `lasts_while`, what its prompts depend on.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable

from django.utils.translation import gettext_lazy as _

from campaign.creatures.prompts.models import Prompt
from campaign.table.cards import presents_sentence
from campaign.table.play import GM_ALONE, Play, game_changed

# It only reads, and is the same for every seat.
Condition = Callable[[Prompt], bool]

ANY_KIND = "*"
_CONDITIONS: dict[str, list[Condition]] = defaultdict(list)


def lasts_while(*kinds: str) -> Callable[[Condition], Condition]:
    """Prompts of these kinds wait only as long as the decorated function returns true."""

    def register(condition: Condition) -> Condition:
        for kind in kinds:
            _CONDITIONS[kind].append(condition)
        return condition

    return register


def has_its_cause(prompt: Prompt) -> bool:
    """Screens and answers ask too, since the first release kept prompts that had lost theirs."""
    conditions = (*_CONDITIONS[ANY_KIND], *_CONDITIONS[prompt.kind])
    return all(holds(prompt) for holds in conditions)


@game_changed.listen(20)
def withdraw_causeless(play: Play) -> None:
    """It joins the action's own move, so that undoing the action brings the prompts back."""
    play.settle()
    for prompt in [it for it in Prompt.where() if not (it.creature.archived or has_its_cause(it))]:
        if not play.has_told:
            play.tell(PROMPT_WITHDRAWN(who=prompt.creature.name), GM_ALONE, quiet=True)
        play.change(prompt, archived=True)


@lasts_while(ANY_KIND)
def _is_alive(prompt: Prompt) -> bool:
    """A fight that waits for its initiative still needs that roll to begin."""
    return not prompt.creature.dead or prompt.kind == "initiative"


def withdraw(play: Play, prompts: Iterable[Prompt]) -> None:
    """For an action that itself settles some prompts, such as the end of a fight."""
    for prompt in list(prompts):
        play.change(prompt, archived=True)


PROMPT_WITHDRAWN = presents_sentence("prompt_withdrawn", _("No longer waiting for %(who)s"))
