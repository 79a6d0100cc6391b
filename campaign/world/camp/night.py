"""The GM calls the night, chooses its event, and retires events from its table."""

from functools import partial

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.random_tables.cards import working_of
from campaign.content.random_tables.drawing import DrawFacts
from campaign.content.rulebook import rulebook
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.clock import Clock
from campaign.table.dice import Die, die_facts
from campaign.table.forms import ActionForm, DiceForm
from campaign.table.models import Facts
from campaign.table.play import EVERYONE, GM_ALONE, Play
from campaign.table.refusals import stale
from campaign.table.state.rows import Rows
from campaign.table.wording import bold, in_each_language, in_language
from campaign.world.camp.models import DRAWN, Attempt, Camp
from campaign.world.camp.own_table import draw_night, has_own_table, simple_event
from campaign.world.camp.pitching import current_camp, pitch
from campaign.world.camp.victims import draw_one, draw_victim
from rules import night as night_rules
from rules.packs import NightEvent, Text
from rules.table_text import with_hidden

NO_EVENT: Facts = {
    **dict.fromkeys(("event", "shown_event", "victim", "offer", "hunter", "drawn_text"), ""),
    "outcomes": [],
    "silence": False,
    "nearness": 0,
    "closed": False,
    "event_watch": 1,
}
UNSCRIPTED = ("roll", "quiet")
SCRIPTED = "event:"  # A prefix, since an event's key may itself be “roll” or “quiet”.


class NightForm(DiceForm):
    script = forms.CharField(label=_("Tonight"), max_length=70, initial="roll", required=False)


class ScriptForm(ActionForm):
    # With none, the rest of the night is quiet.
    event = forms.CharField(label=_("Event"), max_length=60, required=False)


class RetireForm(ActionForm):
    event = forms.CharField(label=_("Event"), max_length=60)
    retired = forms.BooleanField(label=_("Retired"), required=False)


def tonight() -> Camp:
    camp = current_camp()
    if not camp.is_night:
        raise stale(gettext("It is not night."))
    return camp


def event_named(key: str, field: str = "event") -> NightEvent:
    if event := rulebook().night_events.get(key):
        return event
    raise stale(gettext("This event is not in the library any more."), field=field)


def event_of(camp: Camp) -> NightEvent:
    """Tonight's. If it has left the library, a blank one is given, so that it can be closed."""
    if camp.event_is_drawn:
        return simple_event(camp.event, camp.drawn_text)
    return rulebook().night_events.get(camp.event) or NightEvent.model_construct(
        key=camp.event, name=in_each_language(_("An event")), aloud=""
    )


def attempts(camp: Camp) -> Rows[Attempt]:
    return Attempt.where(night=camp.night, event=camp.event)


@action(NightForm, by=GM)
def call_night(play: Play, *, script: str) -> None:
    """It makes camp first, if that is still to do."""
    camp = current_camp()
    if camp.is_night:
        raise stale(gettext("Night has already fallen."))
    event = None if script in UNSCRIPTED else event_named(script.removeprefix(SCRIPTED), "script")
    if not (camp.pitched or pitch(play)):
        return
    events, thrown = rulebook().night_events, []
    left = [each for key, each in events.items() if key not in camp.retired]
    own = None
    if script == "roll" and camp.proper:
        is_own = has_own_table(camp)
        rolled = night_rules.roll_night([] if is_own else left, play.dice)
        thrown = [die_facts(rolled.face)]
        if draw := rolled.draw:
            event = draw.event
            thrown.append(die_facts(draw.face, draw.sides))
        elif is_own and rolled.face >= night_rules.EVENT_FROM:
            event, own = draw_night(play, camp)
            thrown += own["dice"]
    play.change(camp, night=camp.night + 1, is_night=True, rested=False)
    play.tell(NIGHTFALL(night=str(camp.night)), EVERYONE, headline=True)
    name, no_camp = event.name if event else None, script == "roll" and not camp.proper
    told = partial(night_roll, dice=thrown, event=name, left=len(left), no_camp=no_camp)
    play.tell(told(draw=own, real_dice=play.dice.are_real) if own else told(), GM_ALONE)
    _prepare(play, camp, event)


@action(ScriptForm, by=GM)
def script_event(play: Play, *, event: str) -> None:
    """In place of what was rolled, or after it."""
    camp, chosen = tonight(), event_named(event) if event else None
    if camp.in_event:
        raise stale(gettext("Close the event under way first."))
    if chosen and camp.rested:
        play.refuse_or_warn(gettext("The party has already rested tonight."))
    _prepare(play, camp, chosen)
    play.tell(night_roll(dice=[], event=chosen.name if chosen else None), GM_ALONE)


def _prepare(play: Play, camp: Camp, event: NightEvent | None) -> None:
    values = dict(NO_EVENT)
    if event:
        watch = draw_one(play, night_rules.watches_left(Clock.current().now)) or 1
        victim = draw_victim(play, event.victim, watch)
        whole = with_hidden(event.aloud, event.notes)
        values |= {
            "event": event.key,
            "drawn_text": whole if event.key.startswith(DRAWN) else "",
            "event_watch": watch,
            "victim": str(victim.pk) if victim else "",
        }
    play.change(camp, **values)
    for former in attempts(camp):  # The same event, a second time tonight.
        play.change(former, archived=True)


@action(RetireForm, by=GM)
def retire_event(play: Play, *, event: str, retired: bool) -> None:
    camp, name = current_camp(), event_named(event).name
    others = [key for key in camp.retired if key != event]
    if play.change(camp, retired=sorted([*others, event]) if retired else others):
        play.tell((EVENT_RETIRED if retired else EVENT_RESTORED)(event=name), GM_ALONE, quiet=True)


@entry_kind("night_roll")
def night_roll(
    *,
    dice: list[Die],
    event: Text | None,
    left: int = 0,
    no_camp: bool = False,
    draw: DrawFacts | None = None,
    real_dice: bool = False,  # Given with a draw, whose last die may be the server's.
) -> Card:
    working: list[str] = [bold(in_language(event))] if event else []
    if no_camp:
        working.append(gettext("With no real camp, there is no roll and no rest."))
    elif not dice:
        working.append(gettext("Chosen by the GM, with no roll."))
    else:
        working.append(gettext("1 to 4: a quiet night. 5 or 6: an event."))
        if draw:
            working.append(gettext("Drawn from %(table)s") % {"table": in_language(draw["table"])})
            texts = (in_language(result["text"]) for result in draw["results"])
            working += [text for text in texts if text != in_language(event or "")]
            working += working_of(draw)
        elif dice[0]["face"] >= night_rules.EVENT_FROM:
            working.append(gettext("Events left in the table: %d.") % left)
    result = gettext("An event") if event else gettext("A quiet night")
    return Card(gettext("The night roll"), dice, result, working=working, topics=["night"])


NIGHTFALL = presents_sentence("nightfall", _("Night %(night)s falls on the camp"))
EVENT_RETIRED = presents_sentence("event_retired", _("Retired from the night table: %(event)s"))
EVENT_RESTORED = presents_sentence("event_restored", _("Back in the night table: %(event)s"))
