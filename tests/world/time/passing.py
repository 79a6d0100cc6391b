"""Letting time pass, and loading the dice of tests that count successes.

The demo's CON modifiers: Maëlle and Sacha +1, Ilan and Noé 0. Its clock starts on day 1 at 08:00.
"""

import random

from campaign.models import Clock
from campaign.table import dice
from rules.dice import RandomDice
from tests.cast import sole
from tests.combat.fights import texts

CORES = ("2d10", "d20", "2d6")
PARTY = ("Maëlle", "Ilan", "Sacha", "Noé")


def time(table):
    """Such as (1, "08:00")."""
    shown = table.gm.section("clock")
    return shown["day"], shown["time"]


def seconds(table):
    """Since the campaign began."""
    return sole(Clock, table).now - 8 * 3600


def skip(table, amount, unit="hour", **fields):
    return table.gm.does("skip_time", amount=amount, unit=unit, **fields)


def go_on(table, **fields):
    return table.gm.does("skip_time", to="goal", **fields)


def said(answer):
    return "\n".join(texts(answer))


def ids(table, *names):
    return [table.id(name) for name in names]


def never_hungry(table, **options):
    table.gm.does("set_options", hunger=False, thirst=False, **options)


def stock(table, food=20, water=20):
    table.gm.does("set_stock", need="hunger", quantity=food)
    table.gm.does("set_stock", need="thirst", quantity=water)


def alone(table, name):
    for other in PARTY:
        if other != name:
            table.gm.does("set_absent", creature=table.id(other), absent=True)


def give(table, owner, name, kind, **fields):
    """With no owner, it goes into the bag."""
    table.gm.does("add_item", creature=owner and table.id(owner), name=name, kind=kind, **fields)
    return table.id(name)


def wounds(table, name):
    return {severity: count for severity, count in table.creature(name).wounds.items() if count}


def proposals(table):
    return [each for each in table.gm.section("prompts") if each.get("softer")]


def scoring(successes, bonus=0, core="2d10"):
    """Faces that give this many successes to someone who adds `bonus`."""
    if core == "2d6":
        return [4] * successes + [3] * (8 + bonus - successes)
    total = 3 + 2 * successes - bonus
    return [total] if core == "d20" else [total // 2, total - total // 2]


def seed_the_dice(monkeypatch, seed):
    monkeypatch.setattr(dice, "SERVERS_DICE", RandomDice(random.Random(seed)))


def refused_in_both_languages(person, action, **fields):
    """The cause in English, once the French is known to be another text."""
    causes = []
    for language in ("en", "fr"):
        headers = {"Authorization": f"Bearer {person.token}", "Accept-Language": language}
        url = f"/api/v1/actions/{action}"
        response = person.client.post(url, fields, "application/json", headers=headers)
        assert 400 <= response.status_code < 500
        causes.append(response.json()["error"])
    assert causes[0] != causes[1]
    return causes[0]
