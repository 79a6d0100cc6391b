"""The odds that play shows equal a plain count of every throw, written here from the rules."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.attacks import attack_odds
from tests.rules.rolls import attack, core, parts

DICE = {"2d10": (2, 10), "2d6": (2, 6), "d20": (1, 20)}
EDGES = range(-2, 3)


def kept_dice(key, edge):
    count, sides = DICE[key]
    kept = Counter()
    for faces in product(range(1, sides + 1), repeat=count + abs(edge)):
        worst_first = sorted(faces, reverse=key == "2d6")
        kept[tuple(worst_first[-count:] if edge > 0 else worst_first[:count])] += 1
    return kept


def grade_2d6(dice, value):
    if dice in [(1, 1), (6, 6)]:
        return "critical" if dice == (1, 1) else "fumble"
    if max(dice) <= value:
        return "success"
    return "partial" if min(dice) <= value else "failure"


def ignored(effect_dice, modifier, rank, defence):
    if rank is None or min(effect_dice) > 1:
        return 0
    if max(effect_dice) == 1:
        return defence
    if max(effect_dice) <= (4 if modifier >= 3 else 3):
        return min(3, defence) if rank >= 1 else 0
    return min(1, defence) if rank == 2 else 0


def outcome(key, dice, modifier, defence, dodge, pierced):
    total = sum(dice) + modifier
    if key == "2d6":
        grade = grade_2d6(dice, modifier + 2)
        return {"critical": "hit", "success": "hit", "partial": "partial"}.get(grade, "miss")
    if key == "d20":
        reaches = total >= 10 + dodge + defence - pierced
        return "hit" if dice == (20,) or (reaches and dice != (1,)) else "miss"
    if total - defence + pierced > 10:
        return "hit"
    return "parry" if total - defence == 10 else "miss"


def shares(counts):
    return {name: Fraction(count, counts.total()) for name, count in counts.items()}


@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize("key", DICE)
def test_check_odds(key, edge):
    throws = kept_dice(key, edge)
    for modifier, difficulty in product([-1, 0, 3], [None, 4, 17, 40]):
        goal = difficulty or {"2d10": 11, "d20": 10}.get(key)
        counts = Counter()
        for dice, ways in throws.items():
            if key == "2d6":
                counts[grade_2d6(dice, modifier + 2)] += ways
            else:
                counts["success" if sum(dice) + modifier >= goal else "failure"] += ways
        assert core(key).check_odds(parts(modifier, edges=[edge]), difficulty) == shares(counts)


@pytest.mark.parametrize("rank", [None, 0, 1, 2])
@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize("key", DICE)
def test_attack_odds(key, edge, rank):
    throws = kept_dice(key, edge)
    for modifier, defence, dodge in [(-1, 0, 0), (2, 2, -1), (3, 5, 2), (0, 14, 1), (3, 0, -9)]:
        counts = Counter()
        for (dice, ways), effect_dice in product(throws.items(), product(range(1, 7), repeat=2)):
            pierced = ignored(effect_dice, modifier, rank, defence)
            counts[outcome(key, dice, modifier, defence, dodge, pierced)] += ways
        types = {} if rank is None else {"piercing": rank}
        planned = attack(modifier, edges=[edge], defence=defence, dodge=dodge, types=types)
        odds = attack_odds(core(key), planned)
        assert {name: chance for name, chance in odds.items() if chance} == shares(counts)
