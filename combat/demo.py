"""The demo's fights, and what they leave behind."""

from django.utils.translation import gettext as _

from campaign.archive.demo import demo_written
from campaign.archive.demo.scenario import Rows, item_values, named
from campaign.table.models import Facts
from campaign.table.play import Play
from campaign.table.wording import in_language
from combat.fights.models import Encounter
from combat.loot.actions import stock
from combat.loot.models import Loot


@demo_written.listen(10)
def _ambush(play: Play, rows: Rows, script: Facts) -> None:
    prowlers = [str(each.pk) for each in rows["prowlers"]]
    name = _("Ambush at the ford")
    rows["ambush"] = [play.create(Encounter, name=name, enemies=prowlers, lurking=prowlers[-1:])]
    finds: list[Facts] = [
        {"name": _("Medical kit"), "kind": "kit"},
        {"name": _("Harpoon"), "kind": "melee", "bonus": 2, "damage_types": {"piercing": 1}},
        {"name": _("Diver’s cuirass"), "kind": "armour", "bonus": 2, "metal": True},
    ]
    nest = play.create(Loot, name=_("The prowlers’ nest"))
    stock(play, nest, finds)
    rows["nest"] = [nest]


@demo_written.listen(20)
def _later_days(play: Play, rows: Rows, script: Facts) -> None:
    """They start archived. A scene's cue brings them into play."""
    for key, written in script.get("encounters", {}).items():
        sides = {
            side: [str(each.pk) for each in named(rows, written.get(side, []))]
            for side in ("enemies", "lurking")
        }
        name = in_language(written["name"])
        rows[key] = [play.create(Encounter, name=name, archived=True, **sides)]
    for key, written in script.get("loot", {}).items():
        loot = play.create(Loot, name=in_language(written["name"]), archived=True)
        stock(play, loot, [item_values(each) for each in written["items"]])
        rows[key] = [loot]
