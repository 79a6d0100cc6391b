"""What each seat sees of the camp. Players cannot tell an unrevealed event from a quiet night."""

from collections.abc import Iterator

from django.utils.translation import gettext, gettext_lazy

from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import chip, chips_of, controlled_creatures
from campaign.table.actions import GM, PLAYERS
from campaign.table.models import Facts
from campaign.table.panels import gm_tab, panel
from campaign.table.time_words import time_words
from campaign.table.view import View, section
from campaign.table.wording import in_language
from campaign.world.camp.event_panels import event_facts
from campaign.world.camp.models import DOME_STATES, GEAR_STATES, Camp
from campaign.world.camp.night import SCRIPTED, UNSCRIPTED, event_of
from campaign.world.camp.pitching import FED_FOR
from campaign.world.camp.waking import summary_lines
from campaign.world.supplies.stocks import STOCK_LABELS, needs_of
from campaign.world.time.panels import moment_of
from rules.durations import HOUR
from rules.night import WATCHES, watch_at, watch_begins

MORNING_LASTS = HOUR


@section("camp")
def camp_section(view: View) -> Facts:
    if not view["rules"]["night"]:
        return {"off": True}
    camp, moment = Camp.current(), moment_of(view)
    events = moment.book.night_events
    shown: Facts = {
        **{
            name: getattr(camp, name)
            for name in ("night", "is_night", "pitched", "place", "proper")
        },
        "dome": camp.dome,
        "dome_name": str(DOME_STATES[camp.dome]),
        "gear": camp.gear,
        "gear_name": str(GEAR_STATES[camp.gear]),
        "rested": camp.is_night and camp.rested,
        "sleepless": camp.sleepless if camp.pitched else [],
        "watches": [_watch(moment.party, number) for number in range(1, WATCHES + 1)],
        "keepers": ", ".join(each.name for each in moment.party if each.watch),
        "meals": [
            {
                "need": need,
                "name": str(STOCK_LABELS[need]),
                "wanting": [c.name for c in moment.party if getattr(c, need) >= FED_FOR],
            }
            for need in (needs_of(moment.book) if camp.pitched else ())
        ],
    }
    if camp.event and (camp.in_event or view.seat.is_gm):
        shown["event"] = event_facts(view, camp, event_of(moment.book, camp))
    if view.seat.is_gm:
        is_known = camp.event in events or camp.event_is_drawn
        shown["event_gone"] = bool(camp.event) and not is_known and not camp.closed
        shown["event_is_drawn"], shown["night_table"] = camp.event_is_drawn, camp.night_table
        shown["table"] = [
            {
                "key": key,
                "script": SCRIPTED + key if key in UNSCRIPTED else key,
                "name": in_language(each.name),
                "retired": key in camp.retired,
                "met": key in camp.met,
            }
            for key, each in events.items()
        ]
    return shown


def _watch(party: list[Creature], number: int) -> Facts:
    keepers = [each for each in party if each.watch == number]
    return {
        "number": number,
        "hours": f"{time_words(watch_begins(number))} – {time_words(watch_begins(number + 1))}",
        "ids": [str(each.pk) for each in keepers],
        "names": ", ".join(each.name for each in keepers),
    }


@section("morning")
def morning_section(view: View) -> list[Facts]:
    camp, now = Camp.current(), moment_of(view).now
    own = [] if view.seat.is_gm or not view["rules"]["night"] else controlled_creatures(view)
    summaries = filter(None, (camp.summaries.get(str(each.pk)) for each in own))
    return [
        {"who": each["who"], "lines": summary_lines(each)}
        for each in summaries
        if 0 <= now - each["at"] < MORNING_LASTS
    ]


@chips_of.listen(40)
def _chips(view: View, creature: Creature) -> Iterator[Facts]:
    if creature.watch and not creature.absent and view["rules"]["night"]:
        is_night = Camp.current().is_night
        if is_night and creature.watch == watch_at(moment_of(view).now):
            yield chip(gettext("On watch"), "ember", "night")


gm_tab("camp", gettext_lazy("Camp"), order=20, columns=("tonight", "backstage"))
panel(
    "camp",
    "world/camp/gm.html",
    slot="camp",
    order=10,
    by=GM,
    needs=["camp", "party:outline", "rules", "journey"],
)
panel("event", "world/camp/gm_event.html", slot="tonight", order=10, by=GM, needs=["camp", "party"])
panel(
    "camp-site",
    "world/camp/gm_site.html",
    slot="tonight",
    order=20,
    by=GM,
    needs=["camp", "party:outline"],
)
panel(
    "backstage",
    "world/camp/gm_notes.html",
    slot="backstage",
    order=10,
    by=GM,
    needs=["camp", "party:outline"],
)
panel(
    "events",
    "world/camp/gm_table.html",
    slot="backstage",
    order=11,
    by=GM,
    needs=["camp", "tables"],
)
panel(
    "night",
    "world/camp/player.html",
    slot="play",
    order=10,
    by=PLAYERS,
    needs=["camp", "playing:outline"],
)
panel(
    "morning",
    "world/camp/morning.html",
    slot="play",
    order=11,
    by=PLAYERS,
    needs=["morning", "camp"],
)
panel(
    "my-camp",
    "world/camp/site.html",
    slot="party",
    order=12,
    by=PLAYERS,
    needs=["camp", "playing:outline"],
)
