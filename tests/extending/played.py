"""What docs/extending.md adds, in play. `test_page.py` runs these once it has followed the page."""

from tests.cast import soup


def test_the_action(table):
    form = soup(table.gm.get()).select_one("form[data-action=level_up]")
    button = form.find("button", string="Ilan")
    fields = {button["name"]: button["value"], "gain": form.select_one("[name=gain]")["value"]}
    assert table.gm.client.post(f"{table.gm.home}act/level_up", fields).status_code == 200
    assert table.maelle.heard == "Ilan levels up, to 17 HP at most"


def test_the_status(table):
    assert "Winded" in table.gm.get("part/sheet", creature=table.id("Maëlle"))
    table.afflict("Maëlle", "winded")
    fields = {"target": table.id("Prowler 1"), "weapon": table.id("Hatchet"), "faces": [7, 6]}
    table.maelle.does("attack", **fields)
    assert table.hp("Prowler 1") == 12 - (7 + 6 + 3 + 1 - 1 - 2 - 10)
    assert "Essoufflé" in table.maelle.journal("fr")[-1]["text"]
    assert "for two turns" in table.maelle.get("part/rules", topic="status-winded")
