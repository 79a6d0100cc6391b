"""What each seat sees of the night. Players cannot tell an unrevealed event from a quiet night."""

from django.utils.translation import gettext_lazy

from campaign.camp.models import Camp
from campaign.library import content
from campaign.table.actions import GM, PLAYERS
from campaign.table.cards import in_language
from campaign.table.models import Facts
from campaign.table.panels import gm_tab, panel
from campaign.table.view import View, section


@section("camp")
def camp_section(view: View) -> Facts:
    if not view["rules"]["night"]:
        return {"off": True}
    camp, events = Camp.of(view.seat.campaign), content.night_events()
    shown: Facts = {
        "night": camp.night,
        "is_night": camp.is_night,
        "rested": camp.is_night and camp.rested,
    }
    event = events.get(camp.event)
    if event and (camp.revealed or view.seat.is_gm):
        shown["event"] = {"name": in_language(event.name), "aloud": in_language(event.aloud)}
    if not view.seat.is_gm:
        return shown
    if event:
        shown["event"] |= {
            "notes": in_language(event.notes).splitlines(),
            "revealed": camp.revealed,
        }
    shown["table"] = [
        {
            "key": key,
            "name": in_language(each.name),
            "retired": key in camp.retired,
            "met": key in camp.met,
        }
        for key, each in events.items()
    ]
    return shown


gm_tab("camp", gettext_lazy("Camp"), order=20)
panel("camp", "camp/gm.html", slot="camp", order=10, by=GM, needs=["camp", "party"])
panel("night", "camp/player.html", slot="play", order=10, by=PLAYERS, needs=["camp"])
