"""What each creature does on its turn. These are choices: every rule is the actions' own."""

import random
from itertools import count
from typing import Literal

from campaign.content.rulebook import rulebook
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.conditions import (
    condition_of,
    in_force,
    is_standing,
    known_afflictions,
)
from campaign.creatures.statuses.models import Affliction
from campaign.table.models import Role, Seat
from campaign.table.state.remembering import remembered
from combat.attacks.counting import attacks_left
from combat.fights.models import Fight
from combat.rehearsals import choices
from combat.rehearsals.setting import Perform
from rules.packs import Control, Crawl
from rules.statuses import forbidding

Winner = Literal["party", "foes", ""]
LASTING = (Affliction.Until.FIGHT, Affliction.Until.DAY)


class Tactics:
    """For one run, on the current state."""

    def __init__(self, generator: random.Random, *, gang_up: bool) -> None:
        present = Creature.among(place.who for place in Fight.current().order.present)
        self.fighters = tuple(each for each in present if not (each.is_neutral or each.absent))
        self._foes = {each for each in self.fighters if each.is_enemy}
        self._party = [each for each in self.fighters if each.in_party and not each.dead]
        self._first_moment = Fight.current().moment
        self._gm, self._gang_up = Seat.where(role=Role.GM)[0], gang_up
        # When each was last picked on. The fraction settles ties, so that nobody is always first.
        self._picked = {each: generator.random() for each in self.fighters}
        self._picks = count(1)
        self.fallen: set[Creature] = set()  # Of the party, even if they got up again.
        self.winner: Winner = ""
        self._standing: list[Creature] = []
        self._has_charms = False
        self.look()

    def look(self) -> None:
        """After each action."""
        standing, charms = _standing_among(self.fighters), _charms()
        if standing is self._standing and not (charms or self._has_charms):
            return
        self._standing, self._has_charms = standing, bool(charms)
        self.fallen.update([each for each in self._party if not each.hp])
        self._with_the_foes, lasting = self._foes, self._foes
        if charms:
            self._with_the_foes = self._allegiance(charms)
            lasting = self._allegiance([each for each in charms if each.until in LASTING])
        self.winner = (
            "foes" if lasting.issuperset(standing) else "" if lasting & {*standing} else "party"
        )

    def _allegiance(self, charms: list[Affliction]) -> set[Creature]:
        """The foes' side, with those whom they control and without those whom the party does."""
        masters = {it.creature: it.source for it in charms if it.source and it.source.hp}
        return {each for each in self.fighters if masters.get(each, each).is_enemy}

    def _opponents(self, creature: Creature) -> list[Creature]:
        """Nobody who is free strikes a charmed friend, nor their side's thralls until the last."""
        foes, serving = self._foes, self._with_the_foes
        is_foe, serves_them = creature in foes, creature in serving
        others = [each for each in self._standing if (each in foes) != serves_them]
        if not self._has_charms:
            return others
        free = [each for each in others if (each in serving) != serves_them]
        return free or (others if is_foe == serves_them else [])

    def nobody_can_harm(self) -> bool:
        pairs = ((each, other) for each in self._standing for other in self._opponents(each))
        will_change = any(each.hidden or each.psychic for each in self._standing) or any(
            each.turns or each.saving or each.until not in ("", *LASTING)
            for each in Affliction.where()
        )
        return not (will_change or any(choices.can_hurt(*pair) for pair in pairs))

    def play_turn(self, do: Perform) -> None:
        """That of one creature or of a group. A flight or a lost duel may end it."""
        fight = Fight.current()
        moment = fight.moment
        for creature in [Creature.find(who) for who in fight.order.acting]:
            if self.winner or fight.moment != moment:
                return
            if creature in self._standing:
                self._act(do, creature)

    def _act(self, do: Perform, creature: Creature) -> None:
        if creature.hidden:  # It lost a duel.
            do("show_enemy", creature=creature, hidden=False)
        must_flee, cured_freely, cured_by_an_action = _plight(creature)
        if must_flee:
            self.fighters = tuple(each for each in self.fighters if each is not creature)
            do("leave_fight", creature=creature)
            return
        if cured_freely:
            do("remedy_status", affliction=cured_freely)
        if not (opponents := self._by_preference(creature)):
            if not self._uses_a_power(do, creature, []) and cured_by_an_action:
                do("remedy_status", affliction=cured_by_an_action)
        elif creature.psychic and _seeks_a_thrall(creature):
            do("start_duel", attacker=creature, victim=opponents[0])
            self._pick_on(opponents[0])
        elif not self._uses_a_power(do, creature, opponents):
            self._attack(do, creature, opponents)

    def _uses_a_power(self, do: Perform, creature: Creature, opponents: list[Creature]) -> bool:
        """It takes the whole turn."""
        if not choices.has_powers(creature):
            return False
        if (attacks := self._attacks_left(creature)) < creature.attacks_per_turn:
            return False
        is_foe = creature in self._with_the_foes
        fallen = [] if is_foe else [each for each in self._party if not each.hp]
        use = choices.best_remedy(creature, fallen)
        if use is None and not opponents:
            return False
        if use is None:
            by_weapon = attacks * min(
                choices.best_blow(creature, opponents[0]).damage, opponents[0].hp
            )
            if (use := choices.best_use(creature, opponents, by_weapon)) is None:
                return False
            for each in use.targets:
                self._pick_on(each)
        power = use.power
        do("use_item", item=power.item, creature=creature, target=use.targets, slot=power.slot)
        return True

    def _attack(self, do: Perform, creature: Creature, opponents: list[Creature]) -> None:
        made: list[str] = []
        for left in reversed(range(self._attacks_left(creature))):
            target = opponents[0]
            self._pick_on(target)
            blow = choices.best_blow(creature, target, made)
            made.append(blow.weapon)
            do("attack", attacker=creature, target=(target,), weapon=blow.weapon, slot=blow.slot)
            if not (left and creature.hp and (opponents := self._by_preference(creature))):
                return

    def _pick_on(self, target: Creature) -> None:
        self._picked[target] = next(self._picks) + self._picked[target] % 1

    def _attacks_left(self, creature: Creature) -> int:
        """Only a turn that was under way at the table can have used some."""
        if Fight.current().moment != self._first_moment:
            return creature.attacks_per_turn
        return attacks_left(self._gm, creature) or 0

    def _by_preference(self, creature: Creature) -> list[Creature]:
        """Those that it may attack now. One that it can do nothing to comes last."""
        opponents = [each for each in self._opponents(creature) if not each.hidden]
        if in_force(creature):
            opponents = [each for each in opponents if choices.may_attack(creature, each)]
        if self._gang_up or creature not in self._foes:
            opponents.sort(key=lambda each: each.hp + self._picked[each] % 1)
        else:
            opponents.sort(key=self._picked.__getitem__)
        if opponents and choices.is_proof_against(opponents[0], creature):
            opponents.sort(key=lambda each: choices.is_proof_against(each, creature))
        return opponents


@remembered
def _standing_among(fighters: tuple[Creature, ...]) -> list[Creature]:
    return [each for each in fighters if is_standing(each)]


@remembered
def _charms() -> list[Affliction]:
    known = (it for it in Affliction.where() if it.status in rulebook().statuses)
    return [each for each in known if not each.secret and condition_of(each).has(Control)]


@remembered
def _plight(creature: Creature) -> tuple[bool, Affliction | None, Affliction | None]:
    """Whether fear drives it away, a status that a move ends, and one that an action does."""
    felt = {it: condition_of(it) for it in known_afflictions(creature) if not it.secret}
    conditions = in_force(creature) if felt else []
    can_move, can_act = (not forbidding(conditions, deed) for deed in ("movement", "action"))
    curable = [each for each, condition in felt.items() if condition.status.remedy]
    return (
        can_move and any(it.until in LASTING and felt[it].forbids("approach") for it in felt),
        next((each for each in curable if can_move and felt[each].has(Crawl)), None),
        next((each for each in curable if can_act and not felt[each].has(Crawl)), None),
    )


def _seeks_a_thrall(creature: Creature) -> bool:
    has_one = any(each.source is creature and each.creature.hp for each in _charms())
    return bool(rulebook().duel_status) and not has_one
