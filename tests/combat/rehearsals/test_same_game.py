"""A rehearsed fight is the fight that a real table would play from the same dice."""

import pytest

from campaign.models import Affliction, Creature
from campaign.table import dice
from campaign.table.actions import as_data, perform
from campaign.table.state import history, storage
from campaign.table.state.remembering import remembered
from campaign.table.state.rows import current
from combat.rehearsals.fights import FightRehearsal, fight_it_out
from combat.rehearsals.scenes import Scene
from combat.rehearsals.setting import dice_of, generator
from combat.rehearsals.tactics import Tactics
from tests.combat.rehearsals.casts import played, rehearsal_of, spec
from tests.kits import kit_table

CASTS = {
    "fantasy": ("fighter wizard cleric", "goblin goblin goblin goblin_chief ghoul giant_spider"),
    "castaways": ("scout mechanic medic linguist", "hollow reed_strider shellback"),
    "grim": ("deserter hedge_witch", "bandit bandit wolf"),
}


def seated(kit):
    table, (heroes, foes) = kit_table(kit), CASTS[kit]
    for key in heroes.split():
        table.has(key, is_enemy=False)
    for key in foes.split():
        table.has(key)
    return table


def sheets():
    return [
        [it.name, it.hp, it.dead, it.death_failures]
        + [each.status for each in Affliction.where(creature=it)]
        + [each.left for each in it.resources]
        + [each.quantity for each in it.gear]
        for it in Creature.where()
    ]


@pytest.mark.sweep
@pytest.mark.parametrize("kit", CASTS)
def test_the_lean_play_and_a_real_table_give_the_same_fight(db, kit, monkeypatch):
    table = seated(kit)
    start = table.gm.last_seq
    rehearsal = FightRehearsal(storage.state_of(table.campaign.pk), Scene(), seed=3)
    played(rehearsal, 4)  # So that it relies on what other runs have left it to remember.
    with rehearsal.play.state.as_current():
        outcome, heard = rehearsal.journal(2)
        rehearsed = sheets()
        assert (rehearsal.fight(2), sheets()) == (outcome, rehearsed)

    def for_real(name, /, **fields):
        sent = {key: list(it) if isinstance(it, tuple) else it for key, it in fields.items()}
        assert perform(table.gm.seat, name, as_data(sent))["warnings"] == []  # No rule is broken.
        current.state = storage.state_of(table.campaign.pk).copy()

    monkeypatch.setattr(dice, "SERVERS_DICE", dice_of(3, 2))
    with table.reading():
        for_real("start_fight")
        tactics = Tactics(generator(3, 2, "targets"), gang_up=False)
        assert (fight_it_out(for_real, tactics), sheets()) == (outcome, rehearsed)
        told = [each.kind for each in history.oldest_first(after=start) if not each.quiet]
    assert told == [each.kind for each in heard]
    assert told.count("attack") > 3


def test_the_same_seed_gives_the_same_answer_whatever_the_slicing(db):
    state = storage.state_of(seated("fantasy").campaign.pk)
    whole, sliced = played(FightRehearsal(state, Scene(), seed=1), 6), None
    for runs in (1, 3, 2):
        sliced = played(FightRehearsal(state, Scene(), seed=1), runs, sliced)
    assert sliced == whole != played(FightRehearsal(state, Scene(), seed=2), 6)


def test_a_situation_that_comes_back_is_not_worked_out_again_unless_more_has_changed():
    worked_out = []
    is_up = remembered(lambda creature: bool(creature.hp))

    @remembered
    def caption(creature):
        worked_out.append(text := f"{creature.name} {is_up(creature)}")
        return text

    rehearsal = rehearsal_of([spec("Ann")], [spec("Foe")])
    play, [ann], seen = rehearsal.play, rehearsal.party, []
    with play.state.as_current():
        for values in ({"hp": 5}, {"hp": 0}, {"hp": 3}, {"hp": 0}, {"name": "Bea"}, {"hp": 1}):
            play.change(ann, **values)
            seen.append(caption(ann))
    assert seen == [*["Ann True", "Ann False"] * 2, "Bea False", "Bea True"]
    assert worked_out == ["Ann True", "Ann False", "Bea False", "Bea True"]
