"""What a player can fetch besides the table's own page keeps the planted secrets too."""

import json

from django.test import Client

from campaign.creatures.resources.models import Resource
from campaign.creatures.saved_rolls.models import OwnRoll
from campaign.creatures.sheets.models import Trait
from campaign.story.shops.models import Shop
from tests.table.planted import CONFIDED, plant_secrets


def test_dialogs_files_and_the_making_of_a_hero(table):
    secrets = [*plant_secrets(table), CONFIDED]
    ilan, own, foe = table.ilan, table.id("Ilan"), table.id("Prowler 1")
    rows = [row.pk for it in (Resource, Trait, OwnRoll, Shop) for row in it.objects.all()]
    received = [ilan.get(f"hero/{own}.json"), ilan.get("hero"), ilan.get("hero", start="")]
    rows += [foe, table.id("Blue flask"), table.id("Canary fang")]
    for part in ("purse", "resource", "trait", "shop-offers", "own-roll", "item", "casting"):
        received += [ilan.get(f"part/{part}", id=row, roll=row, item=row) for row in rows]
    for part in ("level", "figures", "saved-rolls", "own-roll"):
        received += [ilan.get(f"part/{part}", creature=each) for each in (own, foe)]
    newcomer = Client().get(f"{table.campaign.invite_path}hero", {"start": ""})
    received += [newcomer.content.decode(), json.dumps(ilan.view)]
    assert "attack_type" in received[-2]
    assert [each for each in secrets if each in "".join(received)] == []

    assert "Canary rot" in table.gm.get("hero", start="")
    guess = {"attack_name_1": "Fist", "attack_type_1": "canary_rot"}
    assert "no damage type" in ilan.is_refused("make_character", **guess)
    for address in (f"{ilan.home}kit.json", f"{ilan.home}rehearsal/sample"):
        assert ilan.client.get(address).status_code == 404
