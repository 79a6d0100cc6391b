"""An evening cut short in mid-fight, with something of everything that an archive must carry."""

import base64

from tests.cast import PICTURE, picture
from tests.combat import fights
from tests.story.notebook.showing import show

SOAKED = {"name": "Soaked", "value": -1}


def play_an_evening(table):
    """Prowler 1 is left with 7 of its 12 HP, it is Ilan's turn, and Maëlle owes a roll."""
    gm, maelle = table.gm, table.id("Maëlle")
    table.maelle.does("set_portrait", creature=maelle, picture=PICTURE)
    table.maelle.does("say", text="Psst, I took the compass", audience="gm")
    gm.does("edit_sheet", creature=maelle, gm_notes="Canary")
    gm.does("invent_status", creature=table.id("Noé"), **SOAKED)
    chart = base64.b64encode(picture((1300, 40))).decode()
    address = gm.does("add_picture", picture=chart)["entries"][0]["address"]
    show(table, f"Psst, the ford ![]({address})", "Maëlle", title="Chart")
    gm.does("adjust_hp", creature=table.id("Prowler 1"), amount=5, way="lose")
    table.ilan.does("check", ability="agi", faces=[4, 5])
    fights.ambush(table)
    gm.does("request_roll", creatures=[maelle], test="agi")
