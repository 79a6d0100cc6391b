"""One fight, played to its end again and again."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from campaign.creatures.gear.models import Item
from campaign.creatures.resources.models import Resource
from campaign.creatures.sheets.models import Creature
from campaign.table.cards import Told
from campaign.table.state.state import State
from campaign.world.supplies.stocks import in_the_bag
from combat.fights.models import Encounter, Fight
from combat.rehearsals.scenes import Scene, friends, set_up
from combat.rehearsals.setting import Perform, answer_prompts, dice_of, emptied_table, generator
from combat.rehearsals.tactics import Tactics

FIGHTS = 1000
MOST_ROUNDS = 100

# Won with nobody having fallen, won all the same, lost, or cut off.
End = Literal["clean", "costly", "lost", "cut_off"]


class Outcome(NamedTuple):
    end: End
    rounds: int
    fallen: set[Creature]  # Of the party, even if they got up again.


@dataclass
class FightTally:
    """Heroes and stocks go by their place in the rehearsal's lists."""

    runs: int = 0
    ends: Counter[End] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    fell: Counter[int] = field(default_factory=Counter)
    deaths: int = 0  # Fights in which one of the party died.
    hp_lost: int = 0
    spent: Counter[int] = field(default_factory=Counter)


class Stock(NamedTuple):
    """Something of the party's that a fight may use up."""

    row: Item | Resource
    column: str
    before: int


def fight_it_out(perform: Perform, tactics: Tactics) -> Outcome:
    """From the turn under way, until one side has nobody standing."""
    fight = Fight.current()
    first_round = max(1, fight.round)
    checked_round, hit_points = first_round, list[int]()

    def do(name: str, /, **fields: Hashable) -> None:
        perform(name, **fields)
        answer_prompts(perform)
        tactics.look()

    answer_prompts(perform)
    tactics.look()
    while not tactics.winner:
        if (now := fight.round) > checked_round:
            former, hit_points = hit_points, [each.hp for each in tactics.fighters]
            is_stuck = hit_points == former and tactics.nobody_can_harm()
            if is_stuck or now - first_round >= MOST_ROUNDS:
                return Outcome("cut_off", now - first_round, tactics.fallen)
            checked_round = now
        moment = fight.moment
        tactics.play_turn(do)
        if fight.moment == moment and not tactics.winner:
            do("next_turn", moment=moment)
    end: End = "lost" if tactics.winner == "foes" else "costly" if tactics.fallen else "clean"
    return Outcome(end, max(1, fight.round - first_round + 1), tactics.fallen)


class FightRehearsal:
    """Its methods need `play.state` to be the current state."""

    def __init__(self, start: State, scene: Scene, seed: int = 0, wanted: int = FIGHTS) -> None:
        self.play, self.scene, self.seed, self.wanted = emptied_table(start), scene, seed, wanted
        with self.play.state.as_current():
            self.bands = set_up(self.play, scene, seed, wanted)
            self.party = [each for each in friends(self.play) if each.in_party]
            self.is_under_way = Fight.current().is_on
            self.stocks = self._stocks()
            self._hit_points = sum(each.hp for each in self.party)
            self._encounters = self._prepared()
            self.play.keep()

    def new_tally(self) -> FightTally:
        return FightTally()

    def add_run(self, tally: FightTally) -> None:
        outcome = self.fight(tally.runs)
        tally.runs += 1
        tally.ends[outcome.end] += 1
        tally.rounds[outcome.rounds] += 1
        tally.fell.update(at for at, each in enumerate(self.party) if each in outcome.fallen)
        tally.deaths += any(each.dead for each in self.party)
        tally.hp_lost += max(0, self._hit_points - sum(each.hp for each in self.party))
        for at, (row, column, before) in enumerate(self.stocks):
            if (spent := before - getattr(row, column)) > 0:
                tally.spent[at] += spent

    def fight(self, number: int) -> Outcome:
        play = self.play
        play.restart(dice_of(self.seed, number))
        sizes = tuple(band.sizes[number] for band in self.bands)
        if not any(sizes):  # The dice brought nobody.
            return Outcome("clean", 0, set())
        if encounter := self._encounters.get(sizes):
            play.perform("start_fight", encounter=encounter)
        choices = generator(self.seed, number, "targets")
        return fight_it_out(play.perform, Tactics(choices, gang_up=self.scene.gang_up))

    def journal(self, number: int) -> tuple[Outcome, list[Told]]:
        self.play.has_journal = True
        try:
            return self.fight(number), self.play.heard
        finally:
            self.play.has_journal = False

    def _prepared(self) -> dict[tuple[int, ...], Encounter]:
        """One for each set of counts that the runs have, unless the foes are already fighting."""
        if self.is_under_way and not self.scene.brings_foes:
            return {}
        encounters = {}
        for sizes in dict.fromkeys(zip(*(band.sizes for band in self.bands), strict=True)):
            bands = zip(self.bands, sizes, strict=True)
            foes = [str(each.pk) for band, size in bands for each in band.creatures[:size]]
            encounters[sizes] = self.play.create(Encounter, enemies=foes)
        return encounters

    def _stocks(self) -> list[Stock]:
        items = (*(it for each in self.party for it in each.gear), *in_the_bag())
        return [
            *(Stock(it, "left", it.left) for each in self.party for it in each.resources),
            *(Stock(it, "quantity", it.quantity) for it in items if it.is_usable),
        ]
