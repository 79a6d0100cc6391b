"""Who is dying, and when they are asked for a death save. `death_saves` rolls it."""

from functools import partial

from campaign.content.rulebook import rulebook
from campaign.creatures.prompts.asking import DEADLY_STATES, propose
from campaign.creatures.prompts.models import Prompt, Step
from campaign.creatures.sheets.models import Creature
from campaign.table.events import event
from campaign.table.play import Play
from rules.growth import DECISIVE, Tally

DEATH_SAVE = "death_save"
FAILED_SAVES = "failed_saves"
STEADY = Tally(DECISIVE, 0)


@event
def takes_turns(creature: Creature) -> bool:
    """Whether a fight gives it turns."""
    raise NotImplementedError


def keeps_a_tally(creature: Creature) -> bool:
    """It is at 0 hit points and alive, at a table that rolls death saves."""
    is_down = not creature.hp and not creature.dead and creature.in_party
    return is_down and rulebook().options.at_zero == "saves"


def is_dying(creature: Creature) -> bool:
    """It has death saves to roll. Time stands still for the absent."""
    if not keeps_a_tally(creature) or creature.absent:
        return False
    return not (creature.death_saves.is_steady or creature.death_saves.is_fatal)


def has_failed_its_saves(creature: Creature) -> bool:
    return keeps_a_tally(creature) and creature.death_saves.is_fatal


def set_tally(play: Play, creature: Creature, tally: Tally) -> None:
    play.change(creature, death_passes=tally.passes, death_failures=tally.failures)
    play.afterwards(partial(_follow_tally, play, creature))


def _follow_tally(play: Play, creature: Creature) -> None:
    if has_failed_its_saves(creature):
        propose(play, creature, {"effect": "dead", "while": [FAILED_SAVES]})
    elif not takes_turns.ask(creature):
        await_death_save(play, creature)


def death_step(creature: Creature) -> Step:
    return {"purpose": f"death:{creature.pk}"}


def await_death_save(play: Play, creature: Creature) -> bool:
    """Whether one is now asked. With no turns to pace them, even the GM's characters wait."""
    if not is_dying(creature) or Prompt.where(creature=creature, kind=DEATH_SAVE):
        return False
    prompt = play.create(Prompt, creature=creature, kind=DEATH_SAVE, step=death_step(creature))
    play.keep_in_chain(prompt)
    return True


DEADLY_STATES[FAILED_SAVES] = has_failed_its_saves
