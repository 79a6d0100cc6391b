"""What a roll must not tell a player: a blind result, or an enemy's figures."""

import pytest

from campaign.models import Prompt
from tests.library.drafts import save


class Ones:
    def roll(self, count, sides, purpose):
        return [1] * count


@pytest.fixture
def server_throws_ones(monkeypatch):
    monkeypatch.setattr("campaign.table.dice.SERVERS_DICE", Ones())


@pytest.mark.parametrize("faces", [[], [6, 6]])
def test_the_server_throws_a_players_blind_rolls(table, server_throws_ones, faces):
    maelle = table.id("Maëlle")
    table.gm.does("request_roll", creatures=[maelle], test="str", audience="blind", save=True)
    for action, fields in [
        ("roll", {"expression": "2d6 + STR", "audience": "blind"}),
        ("chat", {"text": "/br 2d6 + STR"}),
        ("check", {"ability": "str", "audience": "blind"}),
        ("answer_prompt", {"prompt": str(Prompt.objects.get().pk)}),
    ]:
        assert table.maelle.does(action, faces=faces, **fields)["entries"] == []
        assert table.gm.journal()[-1]["total"] == 1 + 1 + 3
    assert "Real dice" not in "".join(table.gm.finds("Maëlle"))


def test_whoever_will_see_the_result_keeps_their_real_dice(table, server_throws_ones):
    for person, audience in [(table.gm, "blind"), (table.maelle, "gm")]:
        answer = person.does("roll", expression="2d6", audience=audience, faces=[6, 5])
        assert answer["entries"][0]["total"] == 11


@pytest.fixture
def raging(table):
    save(table, "counters", key="rage", name="Rage", start=37, on_enemies=True)
    return table.id("Prowler 1")


def test_players_get_only_the_total_of_a_roll_that_names_an_enemys_sheet(table, raging):
    for expression, total in [("1d6 + Rage", 41), ("d6+STR", 6), ("d6-RES", 2), ("d(Rage)", 4)]:
        table.gm.does("roll", expression=f"{expression} # roar", creature=raging, faces=[4])
        assert table.ilan.heard == f"Prowler 1 rolls the dice · roar · {total}"
        assert table.ilan.journal()[-1]["total"] == total
    assert "(4) + 37 Rage = 41 Players see only the total." in table.gm.finds("1d6 rage")[0]
    assert table.ilan.finds("rage") == table.ilan.finds("d6") == []
    table.gm.does("correct", entry=table.gm.journal()[-1]["seq"], expression="d(Rage) + 1")
    for person in (table.ilan, table.screen):
        received = person.everything()
        assert not any(each in received for each in ("37 Rage", "1d37", 'class="die'))


def test_an_enemys_figure_with_no_dice_is_the_gms_alone(table, raging):
    before = table.ilan.journal()
    for expression in ("Rage", "1d1 + Rage"):
        table.gm.does("roll", expression=expression, creature=raging)
    assert table.ilan.journal() == before


def test_an_enemys_plain_dice_stay_in_the_open(table, raging):
    table.gm.does("roll", expression="1d6 + 2", creature=raging, faces=[4])
    assert table.ilan.heard == "Prowler 1 rolls 1d6 + 2 · 6 · (4) + 2 = 6"
