"""A random game with one mistake, put right later, against the same game played right at once."""

import json
import random
import re
from collections import defaultdict
from dataclasses import dataclass, replace

import pytest

from campaign.models import Creature, Item, Prompt
from campaign.table import actions, dice, moves
from campaign.table.models import GameRow
from campaign.table.refusals import RefusalError
from campaign.table.state import storage
from campaign.table.state.rows import held_models, layout_of
from combat.fights.models import Fight
from rules.dice import RandomDice
from tests.archive.archives import ID
from tests.table.past.rewrites import give

PARTY = ("Maëlle", "Ilan", "Sacha", "Noé")
EVERYONE = (*PARTY, "Prowler 1", "Prowler 2", "Prowler 3")
TYPES = ("flame", "frost", "poison", "lightning")
STATUSES = ("burning", "dazed", "blinded", "poisoned", "prone")
BEFORE, AFTER, GOLD = 5, 18, 1000
BOOKKEEPING = {"id", "serial", "created_at", "chain", "moment", "first_moment"}


@dataclass(frozen=True)
class Played:
    seat: object
    name: str
    fields: dict
    turn: tuple  # The one under way.
    place: int = 0
    made: tuple = ()  # The rows that it made, as `made_by` gives them.
    objections: frozenset = frozenset()


def turn_under_way():
    return Fight.current().round, Fight.current().active


def made_by(headline):
    """The prompts and items that an action made: how a player would know each, and its id."""
    made = (it for it in headline.changes if it["fields"] == {"archived": [True, False]})
    prompts = (Prompt.fetch(it["id"]) for it in made if it["model"] == "campaign.prompt")
    known = [((str(it.creature_id), it.kind), str(it.pk)) for it in prompts]
    items = (it["id"] for it in headline.changes if it["fields"].get("archived") == [True, False])
    return (*known, *(("item", pk) for pk in items if Item.find(pk)))


def objections_of(headline):
    return frozenset(json.loads(headline.recording).get("objections", ()))


class Game:
    def __init__(self, table, chance):
        self.table, self.chance, self.played = table, chance, []
        self.ids = {name: table.id(name) for name in EVERYONE}
        self.players = {self.ids["Maëlle"]: table.maelle, self.ids["Ilan"]: table.ilan}
        self.purses = [give(table, name, "Gold", GOLD) for name in PARTY]
        self.gifts = []

    def anyone(self, among=EVERYONE):
        return self.ids[self.chance.choice(among)]

    def actor(self, creature):
        return self.players.get(creature, self.table.gm)

    def attack(self):
        who = Fight.current().active or self.anyone()
        weapons = [str(it.pk) for it in Creature.find(who).gear if it.is_weapon]
        fields = {"attacker": who, "target": self.anyone(), "weapon": (*weapons, "melee")[0]}
        return self.actor(who), "attack", fields

    def trap(self):
        fields = {"damage_type": self.chance.choice(TYPES), "rank": 1, "power": 3}
        return self.table.gm, "spring_trap", {"target": self.anyone(), **fields}

    def wound(self):
        fields = {"amount": self.chance.randint(2, 14), "way": self.chance.choice(["lose", "gain"])}
        return self.table.gm, "adjust_hp", {"creature": self.anyone(), **fields}

    def afflict(self):
        fields = {"status": self.chance.choice(STATUSES), "turns": 2}
        return self.table.gm, "give_status", {"creature": self.anyone(), **fields}

    def gift(self):
        is_passed_on = self.gifts and self.chance.random() < 0.4
        item = self.chance.choice(self.gifts if is_passed_on else self.purses)
        quantity = 1 if is_passed_on else self.chance.randint(20, 40)
        return (
            self.table.gm,
            "move_item",
            {"item": item, "to": self.anyone(PARTY), "quantity": quantity},
        )

    def skip(self):
        return self.table.gm, "skip_time", {"amount": self.chance.randint(4, 20), "unit": "hour"}

    def go_on(self):
        fight = Fight.current()
        if not fight.is_on:
            return self.skip() if self.chance.random() < 0.5 else (self.table.gm, "start_fight", {})
        if self.chance.random() < 0.1:
            return self.table.gm, "end_fight", {}
        return self.actor(fight.active), "next_turn", {"moment": fight.moment}

    def answer(self):
        prompt = Prompt.where().first()
        if prompt is None:
            return self.go_on()
        if prompt.kind == "proposal":
            return self.table.gm, "decide", {"prompt": str(prompt.pk), "decision": "confirm"}
        return self.actor(str(prompt.creature_id)), "answer_prompt", {"prompt": str(prompt.pk)}

    def play(self, *choices):
        choices = choices or (*[self.go_on, self.answer] * 2, self.attack, *self.mistakes)
        while True:
            with self.table.reading():
                (person, name, fields), turn = self.chance.choice(choices)(), turn_under_way()
            try:
                told = actions.perform(person.seat, name, actions.as_data(fields))
            except RefusalError:
                continue
            with self.table.reading() as state:
                headline = state.entries[state.entries[state.last_seq].step]
                made = made_by(headline)
            self.gifts += [pk for what, pk in made if what == "item" and fields["quantity"] > 1]
            played = Played(person.seat, name, fields, turn, headline.seq, made)
            self.played.append(replace(played, objections=objections_of(headline)))
            return told

    @property
    def mistakes(self):
        return self.attack, self.trap, self.wound, self.afflict, self.gift, self.skip

    def put_right(self, wrong):
        """Gives the fields that it should have had, or None if it should not have been played."""
        name = next(it for it in ("target", "creature", "to", "amount") if it in wrong.fields)
        value = self.chance.randint(1, 30) if name == "amount" else self.anyone(PARTY)
        if self.chance.random() < 0.7:
            answer = self.table.gm.tries("correct", entry=wrong.place, **{name: value})
            if answer.status_code == 200:
                return wrong.fields | {name: value}
        self.table.gm.does("undo", entry=wrong.place)
        return None


class Thrown:
    """The faces that an action has thrown, by purpose. Any other is an error that shows."""

    def __init__(self, throws):
        self.faces = defaultdict(list)
        for throw in throws:
            self.faces[throw["purpose"], throw["sides"]] += throw["faces"]

    def roll(self, count, sides, purpose):
        faces = self.faces[purpose, sides]
        thrown, faces[:count] = faces[:count], []
        return thrown + [1] * (count - len(thrown))


def played_right(state, script, throws, corrected):
    """With no rewrite: an action is skipped if it is refused, or meets a rule that it had not."""
    ids = {}
    for each in script:
        fields = {name: ids.get(it, it) for name, it in each.fields.items()}
        with state.copy().as_current() as tried:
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
                rows[model.__name__, number] = re.sub(r'"moment": "\w+"', "", text)
    return rows


def gold(table):
    items = Item.objects.filter(campaign=table.campaign, name="Gold", archived=False)
    return sum(each.quantity for each in items)


@pytest.mark.parametrize("core", ["2d10", "2d6", "d20"])
@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
def test_a_mistake_put_right_is_as_if_never_made(table, monkeypatch, core, seed):
    chance = random.Random(f"{core} {seed}")
    monkeypatch.setattr(dice, "SERVERS_DICE", RandomDice(chance))
    table.plays_on(core)
    game = Game(table, chance)
    start = storage.state_of(table.campaign.pk)
    known = {str(row.pk) for row in start.records}
    for number in range(BEFORE + 1 + AFTER):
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
    assert gold(table) == len(PARTY) * GOLD

    table.gm.does("undo", entry=table.gm.last_seq)
    assert rows_of(storage.state_of(table.campaign.pk), known) == as_played
