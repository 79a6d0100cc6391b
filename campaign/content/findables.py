"""What Ctrl K finds: the tabs that this table uses, and its random tables."""

from collections.abc import Iterator
from urllib.parse import urlencode

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaign.content import shelf
from campaign.content.modules import is_on
from campaign.table.actions import GM, PLAYERS
from campaign.table.finding import Findable, findables
from campaign.table.panels import GM_TABS
from campaign.table.view import View
from campaign.table.wording import in_language

MODULES_OF_TABS = {
    "camp": ("night",),
    "travel": ("travel", "survival"),
    "hazards": ("hazards", "disease", "radiation"),
}


def tab(name: str, label: object, icon: str) -> Findable:
    return Findable(str(label), pgettext("findable", "Tab"), icon, {"goto": name})


@findables(order=10, by=GM)
def _gm_tabs(view: View) -> Iterator[Findable]:
    in_use = (each for each in GM_TABS if is_on(MODULES_OF_TABS.get(each.name, ())))
    return (tab(each.name, each.label, each.icon) for each in in_use)


@findables(order=10, by=PLAYERS)
def _players_tabs(view: View) -> Iterator[Findable]:
    yield tab("play", _("Play"), "flame")
    yield tab("sheet", _("Sheet"), "user")
    yield tab("bag", _("Bag"), "backpack")
    yield tab("dice", _("Dice"), "dices")
    yield tab("notebook", _("Notebook"), "notebook-pen")
    yield tab("journal", _("Journal"), "scroll-text")
    yield tab("party", _("Party"), "users")


@findables(order=60, by=GM)
def _random_tables(view: View) -> Iterator[Findable]:
    kind, about = _("Random table"), _("Draw in secret")
    for key, name in shelf.names_of("tables").items():
        opens = {"action": "draw_table", "fields": urlencode({"table": key, "audience": "blind"})}
        yield Findable(in_language(name), kind, "table-2", opens, about)
