"""What Ctrl K finds: the GM's maps. A player finds only the tab, since a name may be a secret."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.board.models import Map
from campaign.content.findables import tab
from campaign.table.actions import GM, PLAYERS
from campaign.table.finding import Findable, findables
from campaign.table.view import View


@findables(order=45, by=GM)
def _maps(view: View) -> Iterator[Findable]:
    for each in Map.where():
        opens = {"goto": "board", "action": "open_map", "fields": f"map={each.pk}"}
        yield Findable(each.name, _("Map"), "map", opens)


@findables(order=10, by=PLAYERS)
def _shown_map(view: View) -> Iterator[Findable]:
    if view["map"]:
        yield tab("board", _("Map"), "map")
