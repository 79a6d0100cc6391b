"""The coins and items that a sentence or a table of an adventure gives."""

import re
from functools import partial

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.random_tables.cards import table_draw
from campaign.creatures.gear.models import Item
from campaign.creatures.gear.moving import counted
from campaign.creatures.gear.stacks import add_stack
from campaign.creatures.money.coins import words
from campaign.creatures.money.paying import adjust
from campaign.creatures.money.purses import share_out, sharers
from campaign.creatures.sheets import access
from campaign.creatures.sheets.creation import PREPARED
from campaign.creatures.sheets.models import Creature
from campaign.library.placing import ITEM_BAGGED, ITEM_GIVEN
from campaign.story.playing.progress import ButtonForm, Spot, press
from campaign.story.playing.tables import DrawForm, draw_at
from campaign.table.actions import GM, action, run_within
from campaign.table.forms import RowField
from campaign.table.play import EVERYONE, GM_ALONE, Play, gm_and
from campaign.table.refusals import RefusalError
from campaign.table.wording import in_each_language
from combat.loot.actions import MAX_FINDS, new_loot, stock
from combat.loot.lines import drawn_contents, typed_contents
from rules import dice

ROLLED_COUNT = re.compile(r"^[ \t]*+(\d*+[dD]\d[-+*×x\d dD()]{0,40}) × (?=\D)", re.MULTILINE)


class GiveLootForm(ButtonForm):
    correctable = ("items",)

    items = forms.CharField(
        label=_("Items, one per line"), max_length=4000, widget=forms.Textarea({"rows": 3})
    )
    # With neither of these, they go into the party's bag and purse.
    creature = RowField(access.party, label=_("Character"), required=False)
    to_pick = forms.BooleanField(label=_("Loot"), required=False)
    to_split = forms.BooleanField(label=_("Split evenly"), required=False)  # The coins.


@action(GiveLootForm, by=GM)
def give_loot(
    play: Play,
    *,
    button: list[Spot],
    items: str,
    creature: Creature | None,
    to_pick: bool,
    to_split: bool,
) -> None:
    """A line may start with dice, as in "2d6 × Gold piece". The loot bears no name of the text."""
    items = ROLLED_COUNT.sub(partial(_rolled, play), items)
    found, money = typed_contents(play, items)
    if len(found) > MAX_FINDS or not (found or money):
        raise RefusalError(gettext("Loot holds at most %d items.") % MAX_FINDS, field="items")
    what = ", ".join(counted(each["name"], each["quantity"]) for each in found)
    all_of_it = ", ".join(filter(None, (words(money) if money else "", what)))
    where = _("Loot") if to_pick else creature.name if creature else Item.Pile.BAG.label
    where = _("The party") if money and not (to_pick or creature) else where
    press(play, button, in_each_language("%(what)s → %(where)s", what=all_of_it, where=where))
    if to_pick:
        stock(play, loot := new_loot(play, gettext("Loot")), found, money)
        play.tell(PREPARED(who=str(loot)), GM_ALONE)
        run_within(play, "open_loot", loot=loot)
        return
    for values in found:
        add_stack(play, values, creature)
    if found and creature:
        play.tell(ITEM_GIVEN(what=what, who=creature.name), gm_and(creature.holder))
    elif found:
        play.tell(ITEM_BAGGED(what=what), EVERYONE)
    if money and to_split:
        share_out(play, money, sharers())
    elif money:
        adjust(play, [creature] if creature else [], "gain", money, party=not creature)


class DrawLootForm(ButtonForm):
    table = DrawForm.base_fields["table"]
    times = DrawForm.base_fields["times"]


@action(DrawLootForm, by=GM)
def draw_loot_in_text(play: Play, *, button: list[Spot], table: str, times: int) -> None:
    """Into a hidden loot."""
    drawn = draw_at(play, button, table, times)
    stock(play, new_loot(play, gettext("Loot")), *drawn_contents(play, drawn.results))
    play.tell(table_draw(**drawn.gm_facts), GM_ALONE)


def _rolled(play: Play, line: re.Match[str]) -> str:
    return f"{max(1, dice.roll(dice.parse(line[1]), play.dice, 'count').total)} × "
