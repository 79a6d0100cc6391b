"""The coins and items that a sentence of an adventure gives."""

import re

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.gear.models import Item
from campaign.creatures.gear.moving import counted
from campaign.creatures.gear.reach import check_room_for_an_item
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.library.placing import ITEM_BAGGED, ITEM_GIVEN
from campaign.story.playing.progress import ButtonForm, Spot, press
from campaign.table.actions import GM, action, run_within
from campaign.table.forms import RowField
from campaign.table.play import EVERYONE, Play, gm_and
from campaign.table.refusals import RefusalError
from campaign.table.wording import in_each_language
from combat.loot.actions import MAX_FINDS
from combat.loot.lines import typed_items
from combat.loot.models import Loot
from rules import dice

ROLLED_COUNT = re.compile(r"^[ \t]*+(\d*+[dD]\d[-+*×x\d dD()]{0,40}) × (?=\D)", re.MULTILINE)


class GiveLootForm(ButtonForm):
    correctable = ("items",)

    items = forms.CharField(
        label=_("Items, one per line"), max_length=4000, widget=forms.Textarea({"rows": 3})
    )
    # With neither of these, they go into the party's bag.
    creature = RowField(access.party, label=_("Character"), required=False)
    to_pick = forms.BooleanField(label=_("Loot"), required=False)


@action(GiveLootForm, by=GM)
def give_loot(
    play: Play, *, button: list[Spot], items: str, creature: Creature | None, to_pick: bool
) -> None:
    """A line may start with dice, as in "2d6 × Gold piece". The loot bears no name of the text."""
    items = ROLLED_COUNT.sub(lambda it: f"{_rolled(play, it[1])} × ", items)
    found = typed_items(items)
    if not 0 < len(found) <= MAX_FINDS:
        raise RefusalError(gettext("Loot holds at most %d items.") % MAX_FINDS, field="items")
    what = ", ".join(counted(each["name"], each["quantity"]) for each in found)
    where = _("Loot") if to_pick else creature.name if creature else Item.Pile.BAG.label
    press(play, button, in_each_language("%(what)s → %(where)s", what=what, where=where))
    if to_pick:
        run_within(play, "prepare_loot", items=items)
        run_within(play, "open_loot", loot=Loot.where()[-1])
        return
    for values in found:
        check_room_for_an_item(creature)
        place = {"creature": creature, "pile": "" if creature else Item.Pile.BAG.value}
        play.create(Item, **values | place)
    if creature:
        play.tell(ITEM_GIVEN(what=what, who=creature.name), gm_and(creature.holder))
    else:
        play.tell(ITEM_BAGGED(what=what), EVERYONE)


def _rolled(play: Play, formula: str) -> int:
    return max(1, dice.roll(dice.parse(formula), play.dice, "count").total)
