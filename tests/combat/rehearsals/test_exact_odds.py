"""Rehearsals against odds that are worked out here, from the rules as written."""

from collections import Counter
from itertools import product
from math import ceil, sqrt

import pytest

from campaign.content.rulebook import rulebook
from campaign.content.shelf import store
from campaign.creatures.gear.models import Item
from campaign.table.lean_play import LeanPlay
from campaign.world.ailments.models import Risk
from campaign.world.camp.models import Camp
from combat.rehearsals import journey_card
from combat.rehearsals.figures import mean, quantile
from combat.rehearsals.files import table_of
from combat.rehearsals.journeys import JourneyRehearsal
from rules.packs import NightEvent, RandomTable
from tests.combat.rehearsals.casts import played, rehearsal_of, spec

DUELS, TRIPS = 600, 120
HERO = {"hp": 8, "str": 2, "agi": 0, "defence": 1}
FOE = {"hp": 9, "str": 1, "agi": 1, "defence": 0}
D4 = range(1, 5)


def faces(count, sides):
    return list(product(range(1, sides + 1), repeat=count))


def blows_on_2d10(striker, target):
    """Equally likely pairs: the damage dealt, and the damage taken."""
    for first, second in faces(2, 10):
        total = first + second + striker["str"] - target["defence"]
        dealt = max(0, total - 10) * (2 if first == second else 1)
        yield dealt, max(0, 10 - total - striker["defence"])


def blows_on_2d6(striker, target):
    for dice, fist in product(faces(2, 6), D4):
        under = sum(face <= striker["str"] + 2 for face in dice)
        yield max(0, [0, ceil(fist / 2), fist][under] - target["defence"]), 0


def blows_on_d20(striker, target):
    for face, fist, again in product(range(1, 21), D4, D4):
        hits = face > 1 and face + striker["str"] >= 10 + target["agi"] + target["defence"]
        yield (fist + again * (face == 20) + striker["str"]) * (hits or face == 20), 0


CORES = {
    "2d10": (blows_on_2d10, faces(2, 10)),
    "2d6": (blows_on_2d6, faces(2, 6)),
    "d20": (blows_on_d20, faces(1, 20)),
}


def shares(outcomes):
    counts = Counter(outcomes)
    return {each: count / counts.total() for each, count in counts.items()}


def exact_duel(core):
    """The hero's chance of winning, and the chances of each length, by a Markov chain."""
    blows, initiative = CORES[core]
    pairs = product(initiative, repeat=2)
    leads = shares(sum(own) + HERO["agi"] >= sum(other) + FOE["agi"] for own, other in pairs)
    losses = {  # Of the hero and of the foe, by whether it is the hero's turn.
        True: shares((taken, dealt) for dealt, taken in blows(HERO, FOE)),
        False: shares(blows(FOE, HERO)),
    }
    going_on = {(HERO["hp"], FOE["hp"], first): chance for first, chance in leads.items()}
    won, rounds = 0, Counter()
    for turn in range(120):
        following = Counter()
        for (hero, foe, is_heros), chance in going_on.items():
            for (own, other), share in losses[is_heros].items():
                if hero > own and foe > other:
                    following[hero - own, foe - other, not is_heros] += chance * share
                else:
                    won += chance * share * (hero > own)
                    rounds[turn // 2 + 1] += chance * share
        going_on = following
    return won, rounds


def near(chance, runs):
    return pytest.approx(chance, abs=3 * sqrt(chance * (1 - chance) / runs))


@pytest.mark.sweep
@pytest.mark.parametrize("core", CORES)
def test_a_bare_handed_duel_has_its_exact_odds(core):
    hero, foe = (
        spec(name, it["hp"], defence=it["defence"], modifiers={"str": it["str"], "agi": it["agi"]})
        for name, it in (("Hero", HERO), ("Foe", FOE))
    )
    tally = played(rehearsal_of([hero], [foe], core=core), DUELS)
    won, rounds = exact_duel(core)
    spread = sqrt(sum(share * (each - mean(rounds)) ** 2 for each, share in rounds.items()))
    assert tally.ends["clean"] / DUELS == near(won, DUELS)
    assert tally.ends["lost"] == tally.fell[0] == DUELS - tally.ends["clean"]
    assert mean(tally.rounds) == pytest.approx(mean(rounds), abs=3 * spread / sqrt(DUELS))


def route(km, *, food=0, torches=0, con=5, events=(), then=lambda play, walker: None, **options):
    gear = [
        {"name": "Bread", "kind": "food", "quantity": food},
        {"name": "Torch", "kind": "light", "quantity": torches},
    ]
    walker = spec("Walker", 99, modifiers={"con": con}, gear=gear)
    play = LeanPlay(table_of({"party": [walker], "foes": []}, **{"thirst": False, **options}))
    with play.state.as_current():
        play.perform("add_leg", terrain="plains", km=km)
        store(play, "night_events", [NightEvent.model_validate(it, strict=False) for it in events])
        kept = {each["key"] for each in events}
        play.change(Camp.current(), retired=sorted(rulebook().night_events.keys() - kept))
        then(play, Item.where()[0].creature)
    return JourneyRehearsal(play.state)


def trips(rehearsal, pace, count):
    with rehearsal.play.state.as_current():
        return [rehearsal.trip(pace, number) for number in range(count)]


def test_a_short_route_has_its_exact_odds():
    """72 km are four half days. A day makes two, or one if 2d10 stays under 11."""
    found, astray = 0.55, 0.45
    walked = trips(route(72, food=2, torches=9), "normal", TRIPS)
    days = Counter(each.days for each in walked)
    mishaps = Counter(mishap for each in walked for mishap in each.mishaps)
    assert days.keys() == {2, 3, 4}
    assert days[2] / TRIPS == near(found**2, TRIPS)
    assert days[4] / TRIPS == near(astray**3, TRIPS)
    # Two suppers are in the bag, so only a third night goes without.
    assert (mishaps["lost"], mishaps["hunger"], mishaps["light"]) == (TRIPS - days[2], days[4], 0)


@pytest.mark.parametrize("options", [{}, {"night": False, "meals": "by_hand"}])
def test_what_is_enough_is_what_a_well_supplied_party_uses(options):
    """With no test on the way, 90 km take 4, 3 and 2 days. Each night takes a meal and a torch."""
    rehearsal = route(90, food=1, torches=2, survival=False, **options)
    paces = played(rehearsal, 3).paces.values()
    assert [dict(each.days) for each in paces] == [{4: 1}, {3: 1}, {2: 1}]
    for supply in ("hunger", "light"):
        assert [quantile(each.needed[supply], 0.95) for each in paces] == [3, 2, 1]
    assert [(it.mishaps["hunger"], it.mishaps["light"]) for it in paces] == [(1, 1), (1, 0), (0, 0)]


def test_a_march_in_the_dark_burns_light_all_the_way():
    """54 km are 8 hours, an evening, and 4 hours."""
    darken = lambda play, _walker: play.perform("set_light", light="dark")  # noqa: E731
    for torches, runs_out in ((13, False), (11, True)):
        rehearsal = route(54, food=9, torches=torches, survival=False, then=darken)
        [trip] = trips(rehearsal, "normal", 1)
        assert (trip.used["light"], "light" in trip.mishaps) == (13, runs_out)


def test_hunger_kills_a_party_that_has_no_food():
    """With CON 0 it is helpless after two days, and dead after three."""
    [trip] = trips(route(200, con=0, survival=False), "fast", 1)
    assert (trip.days, trip.mishaps >= {"hunger", "fell", "died"}) == (0, True)
    assert "cut_off" not in trip.mishaps


def test_a_daily_risk_of_contagion_makes_people_ill():
    def expose(play, walker):
        germ = next(iter(rulebook().diseases))
        terms = {"contact": "intimate", "filthy": True, "seconds": 3600}
        play.create(Risk, creature=walker, disease=germ, **terms)  # 12 successes: beyond 2d10.

    for then, is_ill in ((expose, True), (lambda *_: None, False)):
        [trip] = trips(route(30, con=0, survival=False, then=then), "normal", 1)
        assert ("ill" in trip.mishaps) == is_ill


def night_event(*effects, **more):
    outcomes = [{"key": "bad", "name": "Bad", "effects": list(effects)}]
    return {"key": "omen", "name": "Omen", "aloud": "Hush.", "outcomes": outcomes, **more}


def test_a_night_event_has_its_exact_odds():
    """One night in three, then a failure at the better way out: 2d10 + 0 stays under 11."""
    ways = [
        {"key": "pay", "name": "Pay", "costs_item": True},
        {"key": "look", "name": "Look", "saves": False},
        {"key": "hide", "name": "Hide", "ability": "con"},
        {"key": "run", "name": "Run", "ability": "agi"},
    ]
    event = night_event({"effect": "harm", "dice": "99"}, ways=ways)
    rehearsal = route(40, food=9, con=-2, survival=False, hazards=False, events=[event])
    mishaps = Counter(it for each in trips(rehearsal, "normal", 300) for it in each.mishaps)
    assert mishaps["night"] / 300 == near(0.45 / 3, 300)
    assert mishaps["fell"] == mishaps["night"]


def test_supplies_that_a_night_may_spoil_are_counted_as_they_must_be_packed():
    """Three suppers. If half is lost after the first, the other two take four: five in all."""

    def packing(food):
        events = [night_event({"effect": "spoil_supplies"})]
        rehearsal = route(
            90, food=0, survival=False, hazards=False, events=events, then=stock(food)
        )
        return played(rehearsal, 3 * 12).paces["slow"]

    def stock(food):
        return lambda play, _walker: play.perform("set_stock", need="hunger", quantity=food)

    short, enough = packing(4), packing(5)
    assert short.needed == enough.needed
    assert enough.needed["hunger"].keys() == {3, 4, 5}
    assert (short.mishaps["hunger"], enough.mishaps["hunger"]) == (enough.needed["hunger"][5], 0)


def test_a_hunter_that_nobody_evades_is_fought():
    event = night_event(hunt={"creature": "echo_echo", "steps": ["Near"]})
    weaken = lambda play, walker: play.change(walker, hp=1)  # noqa: E731
    rehearsal = route(40, food=9, survival=False, at_zero="dead", events=[event], then=weaken)
    walked = trips(rehearsal, "normal", 12)
    assert {("night" in it.mishaps, "died" in it.mishaps) for it in walked} == {
        (True, True),
        (False, False),
    }


def test_the_gms_own_night_table_is_drawn_and_its_plain_rows_are_passed_over():
    def own_table(play, _walker):
        rows = [{"text": "Omen"}, {"text": "An owl hoots."}]
        table = RandomTable.model_validate(
            {"key": "own", "name": "Own", "rows": rows}, strict=False
        )
        store(play, "tables", [table])
        play.perform("choose_night_table", table="own")

    event = night_event({"effect": "harm", "dice": "99"})
    rehearsal = route(40, food=9, survival=False, hazards=False, events=[event], then=own_table)
    fell = sum("fell" in each.mishaps for each in trips(rehearsal, "normal", 90))
    assert fell / 90 == near(1 / 3 / 2, 90)


def test_the_card_has_figures_once_one_pace_is_walked():
    rehearsal = route(90, food=9, survival=False)
    tally = played(rehearsal, 1)
    with rehearsal.play.state.as_current():
        card = journey_card.values(rehearsal, tally)
    assert card["days"] == ["…", "…", "2"]
