"""With everything running at once: how a skip is cut up changes nothing, and undo restores all."""

import random

import pytest
from django.db import transaction

from campaign.models import Entry
from tests.cast import game_state
from tests.world.time.passing import (
    CORES,
    PARTY,
    give,
    ids,
    proposals,
    seconds,
    seed_the_dice,
    stock,
)

DAY = 86_400
TOTALS = ("time_passed", "meals", "hardships")  # Told once for each skip.
DISEASES = ("reed_fever", "glass_lung", "lantern_rot")
SOURCES = ("waste_leak", "fallout_5_days", "plutonium_inhaled")


def set_everything_going(table, seed):
    draw, gm = random.Random(seed), table.gm

    def anyone():
        return ids(table, draw.choice(PARTY))

    table.plays_on(CORES[seed % 3])
    for name in PARTY:
        gm.does("edit_sheet", creature=table.id(name), hp_max=60)
        gm.does("adjust_hp", creature=table.id(name), way="set", amount=draw.randint(20, 60))
    stock(table, draw.randint(10, 30), draw.randint(22, 34))
    give(table, draw.choice(PARTY), "Biscuits", "food", quantity=3)
    gm.does("skip_time", amount=draw.randint(1, 600), unit="minute", creatures=anyone())
    gm.does("add_leg", terrain=draw.choice(["desert", "forest"]), km=900)
    gm.does("set_journey", outdoors=True)
    gm.does("set_light", light="dark")
    torch = give(table, draw.choice(PARTY), "Lamp", "light")
    gm.does("edit_item", item=torch, minutes=draw.randint(1, 9000))
    gm.does("light_torch", item=torch, lit=True)
    for disease in DISEASES:
        gm.does("risk_contagion", creatures=anyone(), disease=disease, daily=True)
    for source in SOURCES:
        gm.does(
            "irradiate", creatures=anyone(), source=source, amount=draw.randint(9, 200), unit="hour"
        )
    table.afflict(draw.choice(PARTY), "dazed", minutes=draw.randint(1, 9000))
    table.afflict(draw.choice(PARTY), "muted", turns=draw.randint(1, 900))
    table.afflict(draw.choice(PARTY), "prone", until="day")


def let_pass(table, days):
    """Going on after each stop. Ilan's death is confirmed, and the others are spared."""
    end = seconds(table) + days * DAY
    answers = [table.gm.does("skip_time", amount=days, unit="day")]
    while True:
        for prompt in proposals(table):
            decision = "confirm" if prompt["creature"]["name"] == "Ilan" else "waive"
            answers.append(table.gm.does("decide", prompt=prompt["id"], decision=decision))
        if seconds(table) == end:
            return answers
        answers.append(table.gm.does("skip_time", to="goal"))


def outcome(table):
    """Rows made on the way have other ids in each run."""
    rows = game_state(table).values()
    state = sorted(
        str({k: v for k, v in row.items() if k not in ("id", "serial", "created_at")})
        for row in rows
    )
    entries = Entry.objects.filter(campaign=table.campaign).order_by("seq")
    told = [(e.kind, e.facts, e.gm_facts) for e in entries if e.kind not in TOTALS]
    return state, told


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(3))
def test_ten_days_in_one_skip_or_in_ten(table, monkeypatch, seed):
    seed_the_dice(monkeypatch, seed)
    set_everything_going(table, seed)
    outcomes = []
    for skips in ([10], [1] * 10):
        with transaction.atomic():
            seed_the_dice(monkeypatch, seed)
            for days in skips:
                let_pass(table, days)
            outcomes.append(outcome(table))
            transaction.set_rollback(True)
    for whole, in_parts in zip(*outcomes, strict=True):
        assert whole == in_parts
    happened = {kind for kind, _facts, _gm_facts in outcomes[0][1]}
    assert happened >= {"body", "burnt_out", "contagion", "privation", "status_lifted", "survival"}


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(3, 6))
def test_undo_walks_back_through_every_state(table, monkeypatch, seed):
    seed_the_dice(monkeypatch, seed)
    set_everything_going(table, seed)
    draw, history = random.Random(seed), []
    for _move in range(14):
        someone = ids(table, draw.choice(PARTY))
        action, fields = draw.choice(
            [
                ("skip_time", {"amount": draw.randint(1, 90)}),
                ("skip_time", {"amount": draw.randint(1, 90), "creatures": someone}),
                ("travel", {"hours": draw.randint(1, 9)}),
                ("travel_far", {"days": 2}),
                ("fall", {"creatures": someone, "metres": 7}),
                ("take_meal", {"creatures": someone, "need": "thirst"}),
                ("set_dose", {"creature": someone[0], "dose": 0.8}),
                ("make_camp", {}),
            ]
        )
        before, response = game_state(table), table.gm.tries(action, **fields)
        assert response.status_code in (200, 409)
        if response.status_code == 200:
            history.append((response.json()["seq"], before))
    for seq, before in reversed(history):
        assert table.gm.does("undo", entry=seq)["warnings"] == []
        assert game_state(table) == before
