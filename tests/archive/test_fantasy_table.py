"""A table with money, spells, shared turns and heroes who wait is carried whole, and plays on."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.archive.contents import exported_models
from campaign.archive.deleting import erase
from campaign.models import Campaign, Creature
from tests.archive.archives import edited, exported, imported, refusal
from tests.cast import PICTURE, Person
from tests.creatures.effects.scene import crypt, spec
from tests.creatures.saved_rolls.examples import OWN
from tests.people.heroes.examples import HERO, file_with
from tests.snapshots import built_once
from tests.story.sound.sound_examples import tone, uploaded
from tests.table.bookmark_examples import marked


@built_once
def evening():
    """Two orcs have their turn, and one has struck. Odon owes a save against 7 damage."""
    table = crypt()
    gm, odon = table.gm, table.id("Odon")
    gm.does("start_fight")
    gm.does("adjust_hp", creature=table.id("Goblin"), amount=12, way="lose")
    gm.does("edit_sheet", creature=table.id("Goblin"), experience=50)
    gm.does("end_fight")
    gm.does("leave_enemies")
    gm.does("adjust_money", creatures=[odon], party=True, amount="5 gp")
    gm.does("open_shop", wares="Kite: 2 gp (stock 1)")
    gm.does("play_sound", channel="music", sound=uploaded(table, "Reel.wav").digest)
    gm.does("set_backdrop", place="inn")
    table.odon.does("keep_roll", **OWN)
    table.odon.does("write_note", text="The inn is warm")
    table.ysolde.does("offer_hero", file=file_with(HERO | {"name": "Brune"}))
    file = file_with(HERO | {"name": "Pim", "portrait": PICTURE})
    table.visitor().taps(file=SimpleUploadedFile("pim.json", file.encode()))
    gm.does("set_options", grouped_turns=True)
    first, _second = table.has(spec("Orc")), table.has(spec("Orc"))
    gm.does("start_fight", faces=[1, 2, 20])
    gm.does("attack", attacker=first, target=odon, faces=[1])
    gm.does("make_effect", target=[odon], harm="2d6", saving="agi", half=True, faces=[3, 4])
    return table


def copied(table):
    table.gm.client.post(f"{table.gm.home}copy", {"bookmark": marked(table)})
    seat = Campaign.objects.exclude(imported_at=None).get().seats.get()
    return Person(seat, seat.issue_token(), table.gm.client, "gm")


@pytest.mark.parametrize("source", [lambda table: table.gm, copied], ids=["export", "copy"])
def test_it_plays_on_and_is_erased_whole(db, source):
    gm = imported(exported(source(evening())))
    campaign = gm.seat.campaign
    odon, ysolde = (creature_of(campaign, name) for name in ("Odon", "Ysolde"))

    gm.does("answer_prompt", prompt=gm.section("prompts")[0]["id"], faces=[20])
    thrown = gm.does("attack_together", faces=[1])["entries"]
    assert [each["text"][:5] for each in thrown if each["kind"] == "attack"] == ["Orc 2"]
    [award] = gm.section("awards")
    shares = {"creatures": [str(odon.pk), str(ysolde.pk)], "shared": True}
    gm.does("give_experience", award=award["id"], amount=award["amount"], **shares)
    gm.does("buy_item", ware=gm.section("shops")[0]["wares"][0]["id"], creature=str(odon.pk))
    odon.refresh_from_db()
    assert (odon.hp, odon.experience, odon.money) == (24 - 7 // 2, 50 // 2, 300)
    assert "Luck" in gm.get("part/saved-rolls", creature=odon.pk)
    [track] = gm.section("sound")["tracks"]
    assert gm.client.get(f"{gm.home}sound/{track['key']}").content == tone()
    assert gm.section("backdrop")["place"] == "inn"
    for offer in gm.section("hero_offers"):
        gm.does("accept_hero", request=offer["id"])
    assert [each["name"] for each in gm.section("party")] == ["Ysolde", "Odon", "Brune", "Pim"]
    portrait = creature_of(campaign, "Pim").portrait
    assert gm.client.get(f"{gm.home}portrait/{portrait}").content.startswith(b"RIFF")

    erase(Campaign.objects.all())
    assert [label for label, model in exported_models().items() if model.objects.exists()] == []


def creature_of(campaign, name):
    return Creature.objects.get(campaign=campaign, name=name)


@pytest.mark.parametrize(
    ("model", "field", "mistake"),
    [("ownroll", "data", {"formula": "two dice"}), ("herooffer", "hero", {"hp": 0})],
)
def test_an_export_with_a_damaged_roll_or_hero_is_refused(db, model, field, mistake):
    archive = edited(exported(evening().gm), model, lambda rows: rows[0][field].update(mistake))
    assert next(iter(mistake)) in refusal(archive)
