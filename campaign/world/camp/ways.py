"""The ways out of an event: the GM offers them, and each character gets one try."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.gear import reach
from campaign.creatures.gear.models import Item
from campaign.creatures.sheets import access
from campaign.creatures.sheets.checks import Trial, roll_trial
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.situations import Situation, SituationForm
from campaign.creatures.statuses.conditions import why_unable
from campaign.table.actions import GM, SEATED, action
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.forms import ActionForm, RowField, content_named
from campaign.table.models import Seat
from campaign.table.play import EVERYONE, Play
from campaign.table.refusals import RefusalError, already_done, stale
from campaign.table.state.rows import Rows
from campaign.table.wording import bold, in_language, phrase
from campaign.world.camp.effects import apply_effects, end_hunt
from campaign.world.camp.events import is_safe, under_way
from campaign.world.camp.models import Attempt, Camp
from campaign.world.camp.night import attempts
from rules.packs import NightEvent, Text, Way


def offerings(seat: Seat) -> Rows[Item]:
    return Rows(item for item in in_camp(reach.movable_items(seat)) if not item.is_spell)


def in_camp(items: Rows[Item]) -> Rows[Item]:
    """Less what outsiders and absent characters carry, which the GM could otherwise name."""
    left = (item for item in items if item.quantity)
    return Rows(it for it in left if not (who := it.creature) or (who.in_party and not who.absent))


class OfferForm(ActionForm):
    offered = forms.BooleanField(label=_("Ways out"), required=False)


class WayForm(SituationForm):
    gm_fields = ("granted",)

    way = forms.CharField(label=_("Way out"), max_length=60)
    creature = access.own_character_field()
    item = RowField(offerings, label=_("Item"), required=False)
    granted = forms.BooleanField(label=_("It succeeds, with no roll"), required=False)


@action(OfferForm, by=GM)
def offer_ways(play: Play, *, offered: bool) -> None:
    """Offering them again gives everyone another try."""
    camp, _event = under_way()
    if not play.change(camp, offer=play.token() if offered else ""):
        raise already_done()
    play.tell(WAYS_OFFERED() if offered else WAYS_WITHDRAWN(), EVERYONE)


def trial_of(way: Way) -> Trial | None:
    return way.ability and Trial(way.ability, sense=way.sense or "", reason=way.name)


@action(WayForm, by=SEATED)
def take_way(
    play: Play,
    *,
    way: str,
    creature: Creature | None,
    item: Item | None,
    situation: Situation,
    granted: bool = False,
) -> None:
    (camp, event), creature = under_way(), access.acting_creature(play.seat, creature)
    if not (camp.offer or play.seat.is_gm):
        raise stale(gettext("The GM is not offering a way out now."))
    chosen = content_named({each.key: each for each in event.ways}, way, "way")
    play.refuse_or_warn(_why_not(play, camp, event, creature))
    item = item if chosen.costs_item else None
    given = _give_up(play, item) if chosen.costs_item else ""
    trial = trial_of(chosen)
    passed = granted or not trial or roll_trial(play, creature, trial, situation, EVERYONE)
    marks = {"night": camp.night, "event": event.key, "offer": camp.offer, "way": way}
    play.create(Attempt, creature=creature, passed=passed, **marks)
    text = chosen.success if passed else chosen.failure or ""
    play.tell(way_tried(who=creature.name, way=chosen.name, text=text, given=given), EVERYONE)
    if passed:
        apply_effects(play, camp, chosen.effects, [creature], cause=event.name)
    if passed and chosen.saves and event.hunt:
        end_hunt(play, camp, event, evaded=True)
    if trial:
        situation.offer_correction(play, trial.modifiers(creature), {"creature": creature.pk})


def _why_not(play: Play, camp: Camp, event: NightEvent, creature: Creature) -> str:
    if is_safe(camp, event):
        return gettext("The danger is past.")
    if creature.absent or str(creature.pk) == camp.victim:
        return gettext("%s is in no state to act.") % creature
    if camp.offer and attempts(camp).where(creature=creature, offer=camp.offer):
        return gettext("%s has already had a try.") % creature
    return why_unable(creature, "action")


def _give_up(play: Play, item: Item | None) -> str:
    if item is None:
        raise RefusalError(gettext("Choose what to give up."), field="item")
    values = {"quantity": item.quantity - 1} if item.quantity > 1 else {"archived": True}
    play.change(item, **values)
    return item.name


@entry_kind("way")
def way_tried(*, who: str, way: Text, text: Text, given: str) -> Card:
    working = [gettext("Given up: %s") % given] if given else []
    title = phrase("%(who)s · %(way)s", who=bold(who), way=in_language(way))
    return Card(title, body=in_language(text), aloud=True, working=working)


WAYS_OFFERED = presents_sentence("ways_offered", _("What do you do?"))
WAYS_WITHDRAWN = presents_sentence("ways_withdrawn", _("It is too late to try anything else"))
