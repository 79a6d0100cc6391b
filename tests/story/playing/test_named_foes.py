"""A second tap on a sentence brings more of a kind, and the same one of a name."""

from campaign.models import Creature
from tests.combat.playing import set_hp
from tests.story.playing.column import Column


def test_a_named_foe_comes_again_in_person_and_any_other_anew(table):
    for name in ("Grishka", "Ogre"):
        table.gm.does("make_foe", name=name, hp=20)
    column = Column(table, "**Grishka** and an **ogre** attack.")
    column.presses("Grishka")
    set_hp(table, "Grishka", 9)
    table.gm.does("leave_fight", creature=table.id("Grishka"))
    action, fields = column.would_send("Grishka")
    table.gm.does(action, **fields)
    foes = Creature.objects.filter(campaign=table.campaign, name__regex="^(Grishka|Ogre)")
    assert sorted(foes.values_list("name", "hp")) == [("Grishka", 9), ("Ogre", 20), ("Ogre 2", 20)]
    assert table.id("Grishka") in [
        each["id"] for each in table.gm.section("fight")["order"] if not each["gone"]
    ]
