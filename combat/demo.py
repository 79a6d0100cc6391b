"""The demo's first fight and its loot, which are prepared as a GM would before the evening."""

from django.utils.translation import gettext as _

from campaign.archive.demo import ford_prepared
from campaign.creatures.sheets.models import Creature
from campaign.table.models import Facts
from campaign.table.play import Play
from combat.fights.models import Encounter
from combat.loot.actions import stock
from combat.loot.models import Loot


@ford_prepared.listen()
def _ambush(play: Play, prowlers: list[Creature]) -> None:
    ids = [str(each.pk) for each in prowlers]
    play.create(Encounter, name=_("Ambush at the ford"), enemies=ids, lurking=ids[-1:])
    finds: list[Facts] = [
        {"name": _("Medical kit"), "kind": "kit"},
        {"name": _("Harpoon"), "kind": "melee", "bonus": 2, "damage_types": {"piercing": 1}},
        {"name": _("Diver’s cuirass"), "kind": "armour", "bonus": 2, "metal": True},
    ]
    stock(play, play.create(Loot, name=_("The prowlers’ nest")), finds)
