"""The duel's card, for those who have the power."""

from campaign.creatures.sheets import access
from campaign.creatures.sheets.panels import Face, face
from campaign.table.actions import GM, PLAYERS
from campaign.table.panels import panel
from campaign.table.view import View, section


@section("psychics", page_only=True)
def psychics_section(view: View) -> list[Face]:
    return [face(each) for each in access.controlled(view.seat) if each.psychic]


panel("duel", "combat/duel.html", slot="moves", order=30, by=GM)
panel("my-duel", "combat/duel.html", slot="play", order=33, by=PLAYERS)
