import pytest

from tests.cast import soup


def swing(table, faces, target="Prowler 1", **fields):
    """Maëlle's hatchet: 2d10 + 3 + 1, less the prowler's 2."""
    fields = {"target": table.id(target), "weapon": table.id("Hatchet"), "faces": faces, **fields}
    return table.maelle.does("attack", **fields)["entries"][0]


def test_a_hit_takes_hit_points_and_shows_its_working(table):
    swing(table, [7, 6])
    assert table.hp("Prowler 1") == 7
    working = "Maëlle strikes Prowler 1 · 5 damage · 13 + 3 STR + 1 Hatchet − 2 RES = 15"
    assert table.gm.heard == f"{working} · 15 − 10 = 5 · Prowler 1: 12 → 7 HP"
    assert table.ilan.heard == f"{working} · 15 − 10 = 5 · Prowler 1: hurt"
    assert table.ilan.journal("fr")[-1]["text"].startswith(
        "Maëlle frappe Prowler 1 · 5\u00a0dégâts"
    )


@pytest.mark.parametrize(
    ("faces", "result", "prowler", "maelle"),
    [
        ([6, 6], "Critical: 8", 4, 18),
        ([0, 0], "Critical: 24", 0, 18),
        ([3, 5], "Parried", 12, 18),
        ([1, 2], "Riposte: 4", 12, 14),
        ([3, 4], "Missed", 12, 18),  # Her own RES of 1 absorbs the riposte.
    ],
)
def test_outcomes(table, faces, result, prowler, maelle):
    assert result in swing(table, faces)["text"]
    assert (table.hp("Prowler 1"), table.hp("Maëlle")) == (prowler, maelle)


def test_a_ranged_attack_uses_agility(table):
    assert swing(table, [7, 6], weapon=table.id("Sling"), bonus=-1)["total"] == 13 + 2 - 1 - 2


def test_statuses_on_both_sides_count(table):
    table.afflict("Maëlle", "dazed")
    table.afflict("Maëlle", "dazed", cause="A second blow")
    table.afflict("Prowler 1", "prone")
    assert swing(table, [1, 8, 9])["total"] == 17 + 3 + 1 - 2 - 2
    assert swing(table, [1, 8, 9], weapon=table.id("Sling"))["total"] == 9 + 2 - 2 - 2


@pytest.mark.parametrize("status", ["paralysed", "cowed"])
def test_a_target_that_cannot_fight_does_not_strike_back(table, status):
    table.afflict("Prowler 1", status)
    assert "cannot strike back" in swing(table, [1, 1])["text"]
    assert table.hp("Maëlle") == 18


def test_a_rule_stops_a_player_and_only_warns_the_gm(table):
    table.afflict("Maëlle", "cowed")
    fields = {"attacker": table.id("Maëlle"), "target": table.id("Prowler 1"), "faces": [7, 6]}
    assert table.maelle.is_refused("attack", **fields) == "Maëlle cannot attack: Cowed."
    assert table.gm.does("attack", **fields)["warnings"] == ["Maëlle cannot attack: Cowed."]
    assert table.hp("Prowler 1") == 8


def test_only_the_gm_decides_a_critical(table):
    fields = {"attacker": table.id("Maëlle"), "target": table.id("Prowler 1"), "faces": [7, 6]}
    assert "no field “critical”" in table.maelle.is_refused("attack", critical="yes", **fields)
    table.gm.does("attack", critical="yes", **fields)
    assert table.hp("Prowler 1") == 4


@pytest.mark.parametrize(
    ("target", "weapon", "cause"),
    [
        ("Maëlle", "Hatchet", "itself"),
        ("Prowler 3", "Hatchet", "not at the table"),
        ("Prowler 1", "Rivet gun", "no such weapon"),
        ("Prowler 1", "Compass", "no such weapon"),
    ],
)
def test_refusals(table, target, weapon, cause):
    fields = {"target": table.id(target), "weapon": table.id(weapon)}
    assert cause in table.maelle.is_refused("attack", **fields)


def test_a_hidden_attacker_stays_unnamed(table):
    table.gm.does("attack", attacker=table.id("Prowler 3"), target=table.id("Ilan"), faces=[9, 8])
    assert table.maelle.heard == "Something strikes Ilan · Hit · Ilan: 15 → 6 HP"
    assert table.maelle.finds("prowler") == []
    assert len(table.gm.finds("prowler 3 strikes")) == 1


def test_a_hidden_defence_cannot_be_worked_out(table):
    table.gm.does("edit_sheet", creature=table.id("Prowler 1"), defence_hidden=True)
    assert "Its RES is unknown" in table.maelle.get("part/attack")
    assert "%" not in table.maelle.get("part/attack")
    assert "total" not in swing(table, [7, 6])
    assert table.ilan.heard == (
        "Maëlle strikes Prowler 1 · Hit · 13 + 3 STR + 1 Hatchet · Prowler 1: hurt"
    )


def test_odds_are_shown_first(table):
    card = soup(table.maelle.get("part/attack")).get_text()
    assert "72% hit 7% parry 21% riposte" in card
