"""Sheets to hand out: whoever prints one, it is drawn as a player would see it."""

from campaign.creatures.sheets import access
from campaign.creatures.sheets.panels import sheet
from campaign.story.recap.reading import any_player
from campaign.table.hiding import without_hidden
from campaign.table.models import Facts, Seat
from campaign.table.view import View


def printable_sheets(seat: Seat, wanted: str) -> Facts:
    """Those that the seat plays, or the one of them whose id is `wanted`."""
    view = View(any_player(seat))
    own = {each.pk for each in access.own_characters(seat)}
    characters = [each for each in access.visible(view.seat) if each.pk in own]
    chosen = [each for each in characters if str(each.pk) == wanted]
    return {
        "choices": [(str(each.pk), without_hidden(each.name)) for each in characters],
        "chosen": wanted if chosen else "",
        "sheets": [without_hidden(sheet(view, each)) for each in chosen or characters],
        **view.some("campaign", "rules", "clock"),
    }
