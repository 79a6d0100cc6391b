"""Tonight's event: revealed, aimed at its victim, given its outcome, and closed."""

from collections.abc import Iterable
from functools import partial

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.timers.passage import Passage
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.clock import Clock
from campaign.table.forms import ActionForm, DiceForm, RowField, RowsField, content_named
from campaign.table.play import EVERYONE, GM_ALONE, Play
from campaign.table.refusals import RefusalError, stale
from campaign.table.wording import bold, in_language
from campaign.world.camp.effects import apply_effects, end_hunt
from campaign.world.camp.models import Camp
from campaign.world.camp.night import attempts, event_named, event_of, retire_event, tonight
from campaign.world.camp.victims import POOL_LABELS, draw_one, draw_victim
from campaign.world.milestones import night_event_met
from campaign.world.time.skipping import tell_time
from rules.night import wait_for_watch
from rules.packs import NightEvent, Outcome, Text


class VictimForm(ActionForm):
    pool = forms.ChoiceField(label=_("Victim"), choices=POOL_LABELS, required=False)
    creature = RowField(access.present, label=_("Character"), required=False)


class OutcomeForm(DiceForm):
    outcome = forms.CharField(label=_("Consequence"), max_length=60)
    # With none: the party, the victim, or someone drawn by lot, as the outcome says.
    creatures = RowsField(access.party, label=_("Who"), required=False)


class CloseForm(ActionForm):
    retire = forms.BooleanField(label=_("Retire"), required=False)


def under_way() -> tuple[Camp, NightEvent]:
    camp = tonight()
    if not camp.in_event:
        raise stale(gettext("No event is under way."))
    return camp, event_of(camp)


def is_safe(camp: Camp, event: NightEvent) -> bool:
    saving = [way.key for way in event.ways if way.saves]
    return any(each.passed and each.way in saving for each in attempts(camp))


@action(DiceForm, by=GM)
def reveal_event(play: Play) -> None:
    """The clock moves on to its watch only now, or the hour would give it away."""
    camp = tonight()
    if not camp.event or camp.revealed:
        raise stale(gettext("There is no event left to reveal tonight."))
    if play.pinned("event", camp.event) != camp.event:  # Only when it is played again.
        play.refuse_or_warn(gettext("It would reveal another event."))
    is_drawn = camp.event_is_drawn
    event = event_of(camp) if is_drawn else event_named(camp.event)
    with Passage(play) as passage:
        if wait := wait_for_watch(Clock.current().now, camp.event_watch):
            passage.run(wait, halts=False)
    if passage.interrupted and passage.left:
        tell_time(passage)
        return
    if Creature.find(camp.victim) not in access.present(play.seat):
        # Whoever was drawn at nightfall has left or died since.
        victim = draw_victim(play, event.victim, camp.event_watch)
        play.change(camp, victim=str(victim.pk) if victim else "")
    met = camp.met if is_drawn else sorted({*camp.met, camp.event})
    play.change(camp, shown_event=camp.event, met=met, silence=bool(event.hunt))
    told = night_event(key="" if is_drawn else event.key, name=event.name, aloud=event.aloud)
    play.tell(told, EVERYONE, headline=True)
    night_event_met(play)


@action(VictimForm, by=GM)
def pick_victim(play: Play, *, pool: str, creature: Creature | None) -> None:
    camp = tonight()
    event = rulebook().night_events.get(camp.event)
    if event is None or not event.victim:
        raise stale(gettext("Tonight’s event has no victim."))
    if camp.closed:
        raise stale(gettext("No event is under way."))
    victim = creature or draw_victim(play, [pool] if pool else event.victim, camp.event_watch)
    if victim is None:
        raise RefusalError(gettext("Nobody fits. Choose another way to pick the victim."))
    play.change(camp, victim=str(victim.pk))
    play.tell(VICTIM(who=victim.name), EVERYONE if camp.revealed else GM_ALONE)


@action(OutcomeForm, by=GM)
def apply_outcome(play: Play, *, outcome: str, creatures: Iterable[Creature]) -> None:
    camp, event = under_way()
    chosen = content_named({each.key: each for each in event.outcomes}, outcome, "outcome")
    if event.hunt and camp.outcomes:  # A hunt has one end.
        raise stale(gettext("Nothing is hunting the party."))
    if outcome in camp.outcomes and not creatures:
        raise stale(gettext("This is already done. To do it again, choose who it strikes."))
    struck = list(creatures) or _struck(play, camp, chosen)
    if not struck and not event.hunt:
        raise RefusalError(gettext("Choose a character first."), field="creatures")
    play.change(camp, outcomes=sorted({*camp.outcomes, outcome}), silence=False, offer="")
    who = [each.name for each in struck] if creatures or chosen.strikes == "one" else []
    told = partial(outcome_applied, event=event.name, text=chosen.text, who=who)
    play.tell(told(), EVERYONE, for_gm=told(name=chosen.name), headline=True)
    apply_effects(play, camp, chosen.effects, struck, cause=event.name)


def _struck(play: Play, camp: Camp, outcome: Outcome) -> list[Creature]:
    """Whoever found a way out is spared, unless everyone did."""
    party = access.present(play.seat)
    escaped = {each.creature_id for each in attempts(camp) if each.passed}
    exposed = [each for each in party if each.pk not in escaped] or party
    if outcome.strikes == "party":
        return exposed
    one = next((c for c in party if str(c.pk) == camp.victim), None) or draw_one(play, exposed)
    return [one] if one else []


@action(CloseForm, by=GM)
def close_event(play: Play, *, retire: bool) -> None:
    camp, event = under_way()
    close(play, camp)
    if retire and event.key in rulebook().night_events:
        retire_event(play, event=event.key, retired=True)


def close(play: Play, camp: Camp) -> None:
    if camp.in_event:
        play.change(camp, closed=True, silence=False, offer="")
        play.tell(EVENT_CLOSED(), EVERYONE)
    if camp.revealed:
        event = event_of(camp)
        end_hunt(play, camp, event, evaded=is_safe(camp, event))


@entry_kind("night_event")
def night_event(*, key: str, name: Text, aloud: Text) -> Card:
    topics = [f"event-{key}"] if key else []
    return Card(bold(in_language(name)), body=in_language(aloud), aloud=True, topics=topics)


@entry_kind("outcome")
def outcome_applied(*, event: Text, text: Text, who: list[str], name: Text | None = None) -> Card:
    """Only the GM has its name, which may be a secret, such as a contamination."""
    title = " · ".join(filter(None, (in_language(event), ", ".join(who))))
    working = [] if name is None else [in_language(name)]
    return Card(bold(title), body=in_language(text), aloud=True, working=working)


VICTIM = presents_sentence("victim", _("The night has chosen %(who)s"))
EVENT_CLOSED = presents_sentence("event_closed", _("The night is calm again"))
