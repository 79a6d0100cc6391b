"""Paying, giving and splitting: a split leaves its remainder to the party."""

import json

from tests.cast import soup
from tests.creatures.money.market import said
from tests.table.past.rewrites import Preview, as_the_first_release_stored, seq

HEROES = ("Odon", "Ysolde", "Brune")


def test_a_player_pays_gives_and_is_refused_what_they_lack(t):
    assert said(t.odon.does("pay_money", amount="4 × 5 pa", what="4 repas")) == [
        "Odon pays for 4 repas: 2 gp"
    ]
    assert t.ysolde.journal("fr")[-1]["text"].replace("\u00a0", " ") == "Odon paie 4 repas : 2 po"
    t.odon.does("pay_money", amount="1 gp 5 cp", to=t.id("Ysolde"))
    t.odon.does("pay_money", amount="3", to_party=True)
    t.brune.does("pay_money", amount="1", from_party=True, to=t.id("Brune"))
    refusal = t.odon.is_refused("pay_money", amount="4 gp", to=t.id("Brune"))
    assert refusal.replace("\u00a0", " ") == "Odon has only 3 gp 9 sp 5 cp: 5 cp short."
    assert "not yours" in t.odon.is_refused("pay_money", amount="1", creature=t.id("Brune"))
    assert "above zero" in t.odon.is_refused("pay_money", amount="0")
    assert t.purses(*HEROES, "party") == [395, 1105, 1100, 200]


def test_the_gm_is_warned_and_hands_over_only_what_there_is(t):
    answer = t.gm.does("pay_money", creature=t.id("Odon"), to=t.id("Brune"), amount="25 gp")
    assert "short" in answer["warnings"][0]
    everyone = [t.id(each) for each in HEROES]
    answer = t.gm.does("adjust_money", creatures=everyone, way="pay", amount="2 gp", what="toll")
    assert said(answer) == ["Odon pays 0 gp (toll)", "Ysolde and Brune each pay 2 gp (toll)"]
    assert t.purses(*HEROES) == [0, 800, 1800]
    t.gm.does("adjust_money", creatures=everyone[:2], party=True, amount="1d6 × 10 sp", faces=[3])
    t.gm.does("adjust_money", creatures=everyone[2:], way="set", amount="0")
    assert t.purses(*HEROES, "party") == [300, 1100, 0, 300]


def test_a_split_goes_to_present_heroes_and_its_remainder_to_the_party(t):
    [line] = said(t.odon.does("split_money"))
    assert "3 gp 3 sp 3 cp each for Odon, Ysolde and Brune · 1 cp for the party’s purse" in line
    t.gm.does("set_absent", creature=t.id("Brune"), absent=True)
    t.gm.does("adjust_money", way="split", amount="5 cp")
    assert t.purses(*HEROES, "Mule", "party") == [335, 1335, 1333, 0, 2]
    assert "present" in t.odon.is_refused("split_money", among=[t.id("Brune")])
    assert "not yours" in t.odon.is_refused("split_money", among=[t.id("Mule")])
    t.ysolde.does("split_money", from_party=True, among=[t.id("Odon")])
    assert t.purses("Odon", "party") == [337, 0]


def test_a_foes_purse_is_the_gms_even_once_it_is_seen_and_charmed(t):
    foe = t.id("Cutpurse")
    t.gm.does("show_enemy", creature=foe, hidden=False)
    t.gm.does("give_status", creature=foe, status="charmed", source=t.id("Odon"))
    t.gm.does("adjust_money", creatures=[foe], way="set", amount="987 gp")
    t.gm.does("undo", entry=seq(t.gm.does("pay_money", creature=foe, amount="654 gp")))
    seen = json.dumps([t.odon.view, t.odon.journal()]) + t.odon.get("part/purse", id=foe)
    assert [it for it in ("98700", "987\\u00a0", "654\\u00a0", "<form") if it in seen] == []
    assert "987\u00a0gp" in t.gm.get("part/sheet", creature=foe)


def test_a_payment_that_lost_its_funds_is_dropped_or_kept_for_what_is_left(t):
    gift = seq(t.gm.does("adjust_money", creatures=[t.id("Odon")], amount="20 gp"))
    t.odon.does("pay_money", amount="25 gp", to=t.id("Brune"))
    preview = Preview(t, "undo", entry=gift)
    assert "15\u00a0gp short" in preview.failures[0]
    assert "Brune: 35\u00a0gp → 10\u00a0gp" in preview.lines
    preview.keep(0)
    assert preview.confirm()
    assert t.purses("Odon", "Brune") == [0, 2000]


def test_a_payment_that_can_only_be_repeated_makes_no_money(t):
    gift = seq(t.gm.does("adjust_money", creatures=[t.id("Odon")], amount="20 gp"))
    t.odon.does("pay_money", amount="25 gp", to=t.id("Brune"))
    as_the_first_release_stored(t)
    t.gm.does("undo", entry=gift, keep=["all"])
    assert t.purses("Odon", "Brune") == [1000, 1000]


def test_the_reference_gives_the_rates_and_free_looting(t):
    money, loot = (soup(t.odon.get("part/rules", topic=it)).get_text() for it in ("money", "loot"))
    assert "1 pp = 10 gp = 20 ep = 100 sp = 1000 cp" in money.replace("\u00a0", " ")
    assert "nobody rolls" in loot
    assert "never one of the picks" in loot


def test_a_table_with_no_coins_shows_no_money(table):
    for person in (table.gm, table.ilan):
        assert soup(person.get()).select(":is([id*=purse], [id*=shop]):not(:empty)") == []
    assert "shop" not in table.gm.get("part/steps")
    assert "no coins" in table.ilan.is_refused("pay_money", amount="1")
    table.gm.does("give_loot", items="120 × Gold piece")
    assert ("Gold piece", 120) in [(it["name"], it["quantity"]) for it in table.gm.section("bag")]
