"""A fight, a march and a night with no database, against the same game stored."""

import json
import random
import re
from itertools import count

import pytest

from campaign.models import Camp, Creature, Journey, Prompt
from campaign.table import dice
from campaign.table.clock import Clock
from campaign.table.past.models import Bookmark
from campaign.table.refusals import RefusalError
from campaign.table.sandbox import Sandbox
from campaign.table.state import history, storage
from combat.fights.models import Fight
from rules.dice import RandomDice
from tests.cast import game_state

BOOKKEEPING = {
    "created_at",
    "version",
    "last_seq",
    "clock_offset",
    "chain",
    "serial",
    "last_row_serial",
    "moment",
    "first_moment",
}


def play_an_evening(do, reading):
    """Each choice follows from the state, so other dice would give another game."""

    def answer_prompts():
        while True:
            with reading():
                waiting = [
                    (str(it.pk), it.kind) for it in Prompt.where() if not it.creature.archived
                ]
            if not waiting:
                return
            prompt, kind = waiting[0]
            if kind == "proposal":
                do("decide", prompt=prompt, answer="spare")
            else:
                do("answer_prompt", prompt=prompt)

    do("start_fight")
    for _turn in range(200):
        with reading():
            fight = Fight.current()
            standing = [each for each in Creature.where(hidden=False) if each.hp]
            if len({each.is_enemy for each in standing}) < 2:
                break
            active = Creature.find(fight.active)
            target = next(each for each in standing if each.is_enemy != active.is_enemy)
            blow = {"attacker": str(active.pk), "target": str(target.pk)} if active.hp else {}
        if blow:
            do("attack", **blow)
            answer_prompts()
        with reading():
            moment = Fight.current().moment
        do("next_turn", moment=moment)
        answer_prompts()
    do("end_fight")
    do("add_leg", terrain="forest", km=30)
    for name, fields in (
        ("travel", {}),
        ("make_camp", {}),
        ("call_night", {"script": "hermit_crabs"}),
        ("reveal_event", {}),
        ("close_event", {}),
        ("dawn", {"with_rest": True}),
    ):
        do(name, **fields)
        answer_prompts()


def outcome(state, after):
    """Rows and entries as text. New rows have new ids, so ids are numbered as they come."""
    rows = [row for row in {**state.records, **state.changed} if state.stands(row)]
    rows = [row for row in rows if not isinstance(row, Bookmark)]
    rows.sort(key=lambda row: (row._meta.label, row.serial))
    values = [
        {name: it for name, it in state.held(row).items() if name not in BOOKKEEPING}
        for row in rows
    ]
    told = [
        (it.kind, it.public, it.facts, it.gm_facts, it.dice)
        for it in history.oldest_first(after=after)
    ]
    numbers, names = count(), {}
    text = json.dumps(
        [values, told], default=lambda it: str(getattr(it, "pk", it)), sort_keys=True, indent=0
    )
    return re.sub(r"[0-9a-f-]{36}", lambda it: names.setdefault(it[0], f"#{next(numbers)}"), text)


@pytest.mark.parametrize("core", ["2d10", "2d6", "d20"])
def test_it_plays_what_the_stored_game_plays_from_the_same_dice(
    table, core, monkeypatch, django_db_blocker
):
    table.plays_on(core)
    start, stored_before = table.gm.last_seq, game_state(table)
    sandbox = Sandbox(storage.state_of(table.campaign.pk), RandomDice(random.Random(7)))
    monkeypatch.setattr(dice, "SERVERS_DICE", None)
    with django_db_blocker.block():
        play_an_evening(
            lambda name, **it: sandbox.perform(table.gm.seat.pk, name, **it), sandbox.reading
        )
        with sandbox.reading() as state:
            thrown_away = outcome(state, start)
            assert any(not each.hp for each in Creature.where())
            assert Journey.current().position > 0
            assert "hermit_crabs" in Camp.current().met
            assert Clock.current().now > 24 * 3600
    assert (game_state(table), table.gm.last_seq, table.gm.section("fight")["on"]) == (
        stored_before,
        start,
        False,
    )

    monkeypatch.setattr(dice, "SERVERS_DICE", RandomDice(random.Random(7)))
    play_an_evening(table.gm.does, table.reading)
    storage.evict(table.campaign.pk)
    with table.reading() as state:
        assert outcome(state, start) == thrown_away


def test_a_refusal_changes_nothing_in_it(table):
    sandbox = Sandbox(storage.state_of(table.campaign.pk), RandomDice(random.Random(1)))
    with pytest.raises(RefusalError):
        # The fight has begun by the time that the dice run out.
        sandbox.perform(table.gm.seat.pk, "start_fight", faces=[1, 2])
    with sandbox.reading():
        assert not Fight.current().is_on
