"""The demo's ambush, and what it leaves behind."""

from django.utils.translation import gettext as _

from campaign.characters.models import Creature
from campaign.demo import ADDITIONS
from campaign.table.models import Facts
from campaign.table.play import Play
from combat.fights.models import Encounter
from combat.loot.actions import stock
from combat.loot.models import Loot


def _ambush(play: Play, prowlers: list[Creature]) -> None:
    play.create(
        Encounter,
        name=_("Ambush at the ford"),
        enemies=[str(each.pk) for each in prowlers],
        lurking=[str(each.pk) for each in prowlers if each.hidden],
    )
    finds: list[Facts] = [
        {"name": _("Medical kit"), "kind": "kit"},
        {"name": _("Harpoon"), "kind": "melee", "bonus": 2, "damage_types": {"piercing": 1}},
        {"name": _("Diver’s cuirass"), "kind": "armour", "bonus": 2, "metal": True},
    ]
    stock(play, play.create(Loot, name=_("The prowlers’ nest")), finds)


ADDITIONS.append(_ambush)
