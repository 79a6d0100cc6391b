"""What all rehearsals share: a table with no players, no map and no story, and their dice."""

import random
from collections.abc import Hashable
from typing import Protocol

from campaign.board.models import Tabletop
from campaign.creatures.prompts.causes import has_its_cause
from campaign.creatures.prompts.models import PROPOSAL, Prompt
from campaign.creatures.sheets.models import Creature
from campaign.story.clocks.models import TimedEvent
from campaign.table.clock import Clock
from campaign.table.lean_play import LeanPlay
from campaign.table.state.state import State
from campaign.world.hazards.places import light_at_token, party_leader
from rules.dice import RandomDice


class Perform(Protocol):
    """Plays one of the GM's actions, after which the current state shows its outcome."""

    def __call__(self, name: str, /, **fields: Hashable) -> None: ...


def emptied_table(start: State) -> LeanPlay:
    """With no player to wait for, each roll is made at once."""
    play = LeanPlay(start)
    with play.state.as_current():
        for creature in Creature.where():
            if creature.holder_id:
                play.change(creature, holder_id=None)
        for event in TimedEvent.where():
            play.change(event, archived=True)
        if leader := party_leader.ask():
            play.change(Clock.current(), light=light_at_token.ask(leader))
        play.change(Tabletop.current(), shown_id=None)
        play.keep()
    return play


def generator(seed: int, *names: object) -> random.Random:
    """Each run has its own, so the answer does not depend on how the runs are shared out."""
    return random.Random(" ".join(map(str, (seed, *names))))


def dice_of(seed: int, *names: object) -> RandomDice:
    return RandomDice(generator(seed, *names))


def answer_prompts(perform: Perform) -> None:
    """The GM rolls whatever waits, and spares nobody."""
    while prompts := Prompt.where():
        live = (each for each in prompts if not each.creature.archived and has_its_cause(each))
        if (prompt := next(live, None)) is None:
            return
        if prompt.kind == PROPOSAL:
            perform("decide", prompt=prompt, decision="confirm")
        else:
            perform("answer_prompt", prompt=prompt)
