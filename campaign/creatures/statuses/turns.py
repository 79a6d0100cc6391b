"""Statuses over time: turn by turn in a fight, and otherwise on the clock.

Outside a fight a turn is a round, and damage per turn does not run.
"""

from collections.abc import Callable, Iterator
from functools import partial

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.damage.consequences import suffer
from campaign.creatures.damage.saves import awaits_recovery, call_for_recovery
from campaign.creatures.prompts.asking import NO_AIR, propose
from campaign.creatures.sheets import access
from campaign.creatures.sheets.dying import has_failed_its_saves, keeps_a_tally
from campaign.creatures.sheets.health import hurt
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses import conditions
from campaign.creatures.statuses.conditions import breath_rounds, known_afflictions, stops_breath
from campaign.creatures.statuses.lifetime import lift
from campaign.creatures.statuses.models import Affliction
from campaign.creatures.statuses.source_turns import source_turn_ends, source_turn_starts
from campaign.creatures.timers.passage import Due, Moment, Passage, falls_due, time_passes
from campaign.table.cards import presents_sentence
from campaign.table.clock import Clock
from campaign.table.events import event
from campaign.table.play import Play
from campaign.table.state.remembering import remembered
from campaign.table.wording import in_language
from rules.durations import DAWN, ROUND, until
from rules.packs import Status
from rules.statuses import forbidding, ticks


@event
def turn_starts(play: Play, creature: Creature, /) -> None:
    """Its turn has come, whether or not it can play it."""


def cause_of_lost_turn(creature: Creature) -> Status | None:
    """A turn is not skipped while a save that could still free it waits for its player."""
    if not (felt := list(conditions.in_force(creature))):
        return None
    for affliction in known_afflictions(creature):
        condition = conditions.condition_of(affliction)
        if not affliction.secret and condition.forbids("turn") and awaits_recovery(affliction):
            felt.remove(condition)
    return forbidding(felt, "turn")


def start_turn(play: Play, creature: Creature) -> None:
    source_turn_starts(play, creature)
    turn_starts(play, creature)
    for status, amount in ticks(conditions.in_force(creature)):
        if creature.hp or (keeps_a_tally(creature) and not has_failed_its_saves(creature)):
            hurt(play, creature, status, amount)
    for affliction in known_afflictions(creature):
        breathless = stops_breath(affliction)
        # Otherwise it is left alone: a change at every turn would block undoing earlier ones.
        if breathless or _awaits_its_first_turn(affliction):
            play.change(affliction, elapsed=affliction.elapsed + 1)
        if breathless:
            gives_out, drops = breath_rounds(creature)
            if affliction.elapsed == gives_out:
                play.tell(GASPING(who=creature.name), access.onlookers(creature))
            elif affliction.elapsed == drops:
                _suffocate(play, affliction, suffer)


def _suffocate(play: Play, affliction: Affliction, fate: Callable[..., None]) -> None:
    """`fate` applies a death or only proposes it, as the clock does."""
    creature, status = affliction.creature, rulebook().statuses[affliction.status]
    hurt(play, creature, status, creature.hp + creature.temp_hp)
    if status.smothers:
        fate(play, creature, {"effect": "dead", "while": [NO_AIR]})


def resume_turn(play: Play, creature: Creature) -> None:
    """A delayed turn counts as the first turn of any status gained during the delay."""
    for affliction in known_afflictions(creature):
        if _awaits_its_first_turn(affliction):
            play.change(affliction, elapsed=1)


def end_turn(play: Play, creature: Creature) -> None:
    """A status that came during this turn has not cost one yet."""
    for affliction in known_afflictions(creature):
        if not affliction.elapsed:
            continue
        if affliction.turns == 1:
            lift(play, [affliction])
            continue
        if affliction.turns:
            play.change(affliction, turns=affliction.turns - 1)
        if affliction.saving and creature.hp and not awaits_recovery(affliction):
            call_for_recovery(play, affliction, affliction.saving)
    source_turn_ends(play, creature)


def _awaits_its_first_turn(affliction: Affliction) -> bool:
    counts_turns = affliction.turns or affliction.saving or affliction.follows_its_source
    return not affliction.elapsed and bool(counts_turns)


def _ends_with_the_round(affliction: Affliction, moment: Moment) -> bool:
    """Its source has no turn to end it. In a fight, it still lasts one of its victim's."""
    if not affliction.follows_its_source:
        return False
    source = affliction.source
    if source and not source.archived and str(source.pk) in moment.fighters:
        return False
    return bool(affliction.elapsed) or str(affliction.creature_id) not in moment.fighters


def _afflictions(moment: Moment) -> list[tuple[Creature, Affliction]]:
    victims = filter(moment.includes, _victims())
    return [(who, each) for who in victims for each in known_afflictions(who)]


@remembered
def _victims() -> list[Creature]:
    return Creature.among(each.creature_id for each in Affliction.where())


@falls_due.listen(10)
def _upcoming(moment: Moment) -> Iterator[Due]:
    for creature, affliction in _afflictions(moment):
        fighting = str(creature.pk) in moment.fighters
        ends = (
            affliction.seconds,
            0 if fighting else affliction.turns * ROUND,
            ROUND if _ends_with_the_round(affliction, moment) else 0,
            until(Clock.current().now, DAWN) if affliction.until == Affliction.Until.DAY else 0,
        )
        if any(ends):
            what = gettext("Ends: %s") % in_language(rulebook().statuses[affliction.status].name)
            yield Due(min(filter(None, ends)), what, partial(_end, affliction), creature.name)
        if stops_breath(affliction) and not fighting:
            gives_out, drops = breath_rounds(creature)
            for at, what, happen in (
                (gives_out, gettext("Out of breath"), _gasp),
                (drops, gettext("Suffocates"), _drop),
            ):
                if wait := max(0, at - affliction.elapsed) * ROUND:
                    yield Due(wait, what, partial(happen, affliction), creature.name, grave=True)


@time_passes.listen(10)
def _elapse(play: Play, moment: Moment, seconds: int) -> None:
    dawns = seconds >= until(Clock.current().now, DAWN)
    for creature, affliction in _afflictions(moment):
        fighting = str(creature.pk) in moment.fighters
        rounds = 0 if fighting else seconds // ROUND
        values = {"seconds": affliction.seconds - seconds, "turns": affliction.turns - rounds}
        if stops_breath(affliction):
            _gives_out, drops = breath_rounds(creature)
            if affliction.elapsed < drops:
                values["elapsed"] = affliction.elapsed + rounds
        play.change(affliction, **values)
        if dawns and not fighting and _is_slept_off(affliction):
            lift(play, [affliction])


def _is_slept_off(affliction: Affliction) -> bool:
    """Dawn ends a status given "for the fight" outside any fight, and a fall that has no end."""
    is_open_ended = not (affliction.until or affliction.turns or affliction.seconds)
    has_fallen = is_open_ended and rulebook().statuses[affliction.status].role == "fall"
    return has_fallen or affliction.until == Affliction.Until.FIGHT


def _end(affliction: Affliction, passage: Passage) -> None:
    if not affliction.archived:
        lift(passage.play, [affliction])


def _gasp(affliction: Affliction, passage: Passage) -> None:
    if not affliction.archived:
        creature = affliction.creature
        passage.play.tell(GASPING(who=creature.name), access.onlookers(creature))
        passage.stop()


def _drop(affliction: Affliction, passage: Passage) -> None:
    if not affliction.archived:
        _suffocate(passage.play, affliction, propose)


GASPING = presents_sentence("gasping", _("%(who)s is at the end of their breath"), "hazards")
