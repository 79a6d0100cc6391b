"""A random game with one mistake, put right later, against the same game played right at once."""

import json
import random
import re
from collections import defaultdict
from dataclasses import replace
from uuid import UUID

import pytest

from campaign.models import Creature, Item
from campaign.table import actions, dice, moves
from campaign.table.models import GameRow
from campaign.table.refusals import RefusalError
from campaign.table.state import storage
from campaign.table.state.rows import held_models, layout_of
from combat.fights.models import Fight
from rules.dice import RandomDice
from tests.archive.archives import ID
from tests.table.past.random_games import (
    FantasyGame,
    Game,
    fantasy_table,
    made_by,
    objections_of,
    turn_under_way,
)

BEFORE = 5
BOOKKEEPING = {"id", "serial", "created_at", "chain", "moment", "first_moment"}


def purpose_of(purpose):
    """A status has another id in each game."""
    return "recovery" if purpose.startswith("recovery:") else purpose


class Thrown:
    """The faces that an action has thrown, by purpose. Any other is an error that shows."""

    def __init__(self, throws):
        self.faces = defaultdict(list)
        for throw in throws:
            self.faces[purpose_of(throw["purpose"]), throw["sides"]] += throw["faces"]

    def roll(self, count, sides, purpose):
        faces = self.faces[purpose_of(purpose), sides]
        thrown, faces[:count] = faces[:count], []
        return thrown + [1] * (count - len(thrown))


def played_right(state, script, throws, corrected):
    """With no rewrite: an action is skipped if it is refused, or meets a rule that it had not."""
    ids = {}
    for each in script:
        fields = {name: ids.get(str(it), it) for name, it in each.fields.items()}
        with state.copy().as_current() as tried:
            if each.name == "attack_together":  # Nobody would have aimed at the fallen.
                targets = (Creature.find(it) for it in fields["targets"])
                fields["targets"] = [str(it.pk if it.hp else UUID(int=0)) for it in targets]
            if each.stack:  # The same things may now be in another stack of that owner's.
                owner, name = each.stack
                alike = Item.where(creature=Creature.find(owner), name=name)
                fields["item"] = str(alike[0].pk) if alike else fields["item"]
            if "moment" in fields and turn_under_way() != each.turn:
                continue
            fields |= {"moment": Fight.current().moment} if "moment" in fields else {}
            try:
                source = Thrown(throws[each.place])
                play = actions.run(each.seat.pk, each.name, actions.as_data(fields), dice=source)
            except RefusalError:
                continue
            headline = next(it for it in play.entries if it.seq == it.step)
            if objections_of(headline) - each.objections and each.place != corrected:
                continue
            made = list(made_by(headline))
        for what, pk in each.made:
            if twin := next((it for it in made if it[0] == what), None):
                ids[pk] = made.pop(made.index(twin))[1]
        state = tried
    return state


def rows_of(state, known):
    """In order. Rows that were made on the way have other ids in each game."""
    rows = {}
    with state.copy().as_current():
        for model in (it for it in held_models() if issubclass(it, GameRow)):
            names = sorted(layout_of(model).fields.keys() - BOOKKEEPING)
            for number, row in enumerate(model.where()):
                text = json.dumps({it: state.held(row).get(it) for it in names}, default=str)
                text = re.sub(ID, lambda it: it[0] if it[0] in known else "new", text)
                rows[model.__name__, number] = re.sub(r'"(moment|group)": "\w+"', "", text)
    return rows


def gold(table):
    items = Item.objects.filter(campaign=table.campaign, name="Gold", archived=False)
    return sum(each.quantity for each in items)


@pytest.mark.parametrize("core", ["2d10", "2d6", "d20"])
@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
def test_a_mistake_put_right_is_as_if_never_made(table, monkeypatch, core, seed):
    table.plays_on(core)
    check(Game(table, seeded(monkeypatch, f"{core} {seed}")))


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in (101, 213, 227))]
)
def test_so_is_one_about_spells_rests_levels_or_money(db, monkeypatch, seed):
    check(FantasyGame(fantasy_table(), seeded(monkeypatch, seed)))


def seeded(monkeypatch, seed):
    chance = random.Random(seed)
    monkeypatch.setattr(dice, "SERVERS_DICE", RandomDice(chance))
    return chance


def check(game):
    table, gold_at_first = game.table, gold(game.table)
    start = storage.state_of(table.campaign.pk)
    known = {str(row.pk) for row in start.records}
    for number in range(game.length):
        game.play(*game.mistakes if number == BEFORE else ())
    as_played, wrong = rows_of(storage.state_of(table.campaign.pk), known), game.played[BEFORE]

    fields = game.put_right(wrong)
    with table.reading():
        first = {it.place: it.dice for it in moves.as_first_played(start.last_seq)}
        line = moves.Line.of(moves.rewrites_after(start.last_seq).values())
        throws = first | {it.place: it.dice for it in line.moves(start.last_seq)}
    for place, thrown in first.items():
        now = Thrown(throws[place]).faces
        assert all(now[key][: len(it)] == it for key, it in Thrown(thrown).faces.items())
    script = [*game.played]
    script[BEFORE : BEFORE + 1] = [replace(wrong, fields=fields, seat=table.gm.seat)] * bool(fields)
    right = played_right(start, script, throws, wrong.place)
    assert rows_of(storage.state_of(table.campaign.pk), known) == rows_of(right, known)
    assert gold(table) == gold_at_first

    table.gm.does("undo", entry=table.gm.last_seq)
    assert rows_of(storage.state_of(table.campaign.pk), known) == as_played
