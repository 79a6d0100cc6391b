"""Seeded fights in which everyone does anything, checked after each action."""

import json
import random
import re
from collections import Counter

import pytest

from campaign.models import Creature, Item
from campaign.table import dice
from rules.dice import RandomDice
from rules.packs.built_in import built_in_pack
from tests.cast import game_state
from tests.combat import fights

STEPS = 70
TYPES = [each.key for each in built_in_pack().damage_types]
STATUSES = [each.key for each in built_in_pack().statuses]
LURKERS = ("Prowler 3", "Hollow")
# Prowler 1 has 7919 hit points, so that any figure near that one is a leak.
SECRETS = r"Prowler 3|Hollow|Canary|Ambush at|(?<![\w-])7[6-9]\d\d(?![\w-])"


class Brawl:
    """Each move gives who acts, the action and its fields. The table may well refuse it."""

    def __init__(self, table, chance):
        self.table, self.chance, self.gm = table, chance, table.gm
        self.creatures = list(Creature.objects.filter(campaign=table.campaign))
        self.players = {table.id("Maëlle"): table.maelle, table.id("Ilan"): table.ilan}

    def anyone(self):
        return str(self.chance.choice(self.creatures).pk)

    def acting_for(self, creature):
        return self.players.get(creature, self.gm) if self.chance.random() < 0.7 else self.gm

    def move(self, fight):
        moves = [self.next_turn] * 7 + [self.attack] * 4 + [self.answer] * 3 + [self.afflict] * 2
        moves += [self.delay, self.reorder, self.come_or_go, self.heal, self.trap, self.duel]
        return self.chance.choice([*moves, self.correct, self.undo])(fight)

    def next_turn(self, fight):
        return self.acting_for(fight["active"]), "next_turn", {"moment": fight["moment"]}

    def delay(self, fight):
        return self.acting_for(fight["active"]), "delay_turn", {"moment": fight["moment"]}

    def attack(self, fight):
        attacker = fight["active"] or self.anyone()
        weapons = [each for each in Item.objects.filter(creature=attacker) if each.is_weapon]
        fields = {"attacker": attacker, "target": [self.anyone()]}
        fields["weapon"] = str(self.chance.choice(weapons).pk) if weapons else "melee"
        return self.acting_for(attacker), "attack", fields

    def trap(self, fight):
        fields = {"damage_type": self.chance.choice(TYPES), "rank": 2, "power": 3}
        return self.gm, "spring_trap", {"target": [self.anyone(), self.anyone()], **fields}

    def duel(self, fight):
        fields = {"attacker": self.table.id("Hollow"), "victim": self.anyone()}
        return self.gm, "start_duel", fields | {"audience": self.chance.choice(["all", "blind"])}

    def afflict(self, fight):
        secret = self.chance.random() < 0.2
        fields = {"creature": self.anyone(), "status": self.chance.choice(STATUSES)}
        fields |= {"turns": self.chance.randint(1, 2), "source": self.anyone(), "secret": secret}
        fields |= {"saving": self.chance.choice(["", "con"]), "cause": "Canary" * secret}
        return self.gm, "give_status", fields

    def answer(self, fight):
        if not (prompts := self.gm.section("prompts")):
            return self.attack(fight)
        prompt = self.chance.choice(prompts)
        if prompt["kind"] == "proposal":
            decision = self.chance.choice(["confirm", "soften", "waive"])
            return self.gm, "decide", {"prompt": prompt["id"], "decision": decision}
        return self.acting_for(prompt["creature"]["id"]), "answer_prompt", {"prompt": prompt["id"]}

    def reorder(self, fight):
        return self.gm, "reorder_fight", {"creature": self.anyone(), "before": self.anyone()}

    def come_or_go(self, fight):
        creature = self.anyone()
        is_in = any(row["id"] == creature and not row["gone"] for row in fight["order"])
        return self.gm, "leave_fight" if is_in else "join_fight", {"creature": creature}

    def heal(self, fight):
        return self.gm, "adjust_hp", {"creature": self.anyone(), "amount": 6, "way": "gain"}

    def undo(self, fight):
        latest = self.gm.section("undo")
        if latest["title"] == "A fight begins":
            return self.next_turn(fight)
        return self.gm, "undo", {"entry": latest["seq"], "alone": latest["alone"]}

    def correct(self, fight):
        latest = self.table.campaign.entries.get(seq=self.gm.section("undo")["seq"])
        if not latest.replay:
            return self.attack(fight)
        return self.gm, "correct", {"entry": latest.seq, "bonus": self.chance.randint(-4, 4)}


def turns_in_hand(table, fight):
    """For each who stands in the fight: the turns that the journal gave it, less those due."""
    given = Counter()
    worth = {"turn": 1, "turn_lost": 1, "turn_forfeit": 1, "turn_delayed": -1}
    for entry in table.campaign.entries.filter(kind__in=worth, undone=False):
        if "ahead" not in entry.gm_facts:  # That one tells players of a turn still to come.
            given[entry.facts["who"]] += worth[entry.kind]
    return {
        row["name"]: given[row["name"]] - fight["round"] + (not (row["played"] or row["active"]))
        for row in fight["order"]
        if not (row["gone"] or row["fallen"])
    }


def leaks(table, seen):
    return re.findall("|".join([SECRETS, *map(table.id, LURKERS)]), seen)


def set_up(table, chance):
    prowler = table.id("Prowler 1")
    table.gm.does("edit_sheet", creature=prowler, hp_max=7919, gm_notes="Canary")
    table.gm.does("adjust_hp", creature=prowler, amount=7919, way="set")
    for item in Item.objects.filter(campaign=table.campaign, kind__in=["melee", "ranged"]):
        Item.objects.filter(pk=item.pk).update(damage_types={chance.choice(TYPES): 2})


@pytest.mark.sweep
@pytest.mark.parametrize(("core", "seed"), [("2d10", 1), ("2d6", 7), ("d20", 3)])
def test_a_random_fight(table, monkeypatch, core, seed):
    chance = random.Random(seed)
    monkeypatch.setattr(dice, "SERVERS_DICE", RandomDice(chance))
    table.plays_on(core)
    set_up(table, chance)
    start, mark = game_state(table), table.gm.section("undo")
    table.gm.does("start_fight", encounter=table.gm.section("encounters")[0]["id"])
    brawl, fight, done = Brawl(table, chance), fights.fight(table.gm), Counter()
    in_hand = turns_in_hand(table, fight)
    assert set(in_hand.values()) == {0}

    for step in range(STEPS):
        person, name, fields = brawl.move(fight)
        response = person.tries(name, **fields)
        assert response.status_code in (200, 400, 409)
        done[name] += response.status_code == 200
        fight, earlier = fights.fight(table.gm), in_hand
        in_hand = turns_in_hand(table, fight)
        assert {who for who in earlier if in_hand.get(who, earlier[who]) != earlier[who]} == set()
        for creature in Creature.objects.filter(campaign=table.campaign):
            assert 0 <= creature.hp <= (0 if creature.dead else creature.hp_max)
        seen = [] if person is table.gm else [response.json()]
        seen += [table.maelle.view] if step % 5 == 0 else []
        assert leaks(table, json.dumps(seen)) == []

    assert fight["round"] > 1
    assert done["attack"] > 3
    assert leaks(table, table.maelle.everything()) == []
    assert {*LURKERS, "Canary", "7919"} <= set(leaks(table, table.gm.get() + str(table.gm.view)))
    table.gm.does("end_fight")
    while (latest := table.gm.section("undo")) != mark:
        assert table.gm.does("undo", entry=latest["seq"], alone=latest["alone"])["warnings"] == []
    assert game_state(table) == start
    assert leaks(table, table.ilan.everything()) == []


@pytest.mark.sweep
@pytest.mark.parametrize(("core", "seed"), [("d20", 9)])
def test_a_random_fight_with_shared_turns(table, monkeypatch, core, seed):
    """Prowler 1 burns throughout, which must cost it one hit point a round at most."""
    chance = random.Random(seed)
    monkeypatch.setattr(dice, "SERVERS_DICE", RandomDice(chance))
    table.plays_on(core)
    table.gm.does("set_options", grouped_turns=True)
    set_up(table, chance)
    table.afflict("Prowler 1", "burning")
    start, mark = game_state(table), table.gm.section("undo")
    table.gm.does("start_fight", encounter=table.gm.section("encounters")[0]["id"])
    brawl = Brawl(table, chance)
    for _step in range(STEPS):
        fight = fights.fight(table.gm)
        person, name, fields = brawl.move(fight)
        if name == "attack" and fight["active_name"].startswith("Prowler"):
            person, name, fields = table.gm, "attack_together", {}
        assert person.tries(name, **fields).status_code in (200, 400, 409)
        seen = fights.fight(table.maelle)
        assert not leaks(table, json.dumps(seen))
        assert not seen["active_name"].endswith("3")
    ticks = table.campaign.entries.filter(kind="tick", undone=False)
    burns = sum((it.facts["who"], it.facts["key"]) == ("Prowler 1", "burning") for it in ticks)
    assert 0 < burns <= fights.fight(table.gm)["round"]
    assert leaks(table, table.maelle.everything()) == []
    table.gm.does("end_fight")
    while (latest := table.gm.section("undo")) != mark:
        table.gm.does("undo", entry=latest["seq"], alone=latest["alone"])
    assert game_state(table) == start
