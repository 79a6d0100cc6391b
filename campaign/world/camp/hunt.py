"""A creature that hunts by sound: the table's silence, noise, the decoy, and its attack."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.shelf import entry_of
from campaign.creatures.gear import reach
from campaign.creatures.gear.models import Item
from campaign.creatures.making import make_creature
from campaign.creatures.sheets import access
from campaign.creatures.sheets.creation import set_hidden
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.conditions import forbidden, in_force
from campaign.table.actions import GM, SEATED, action
from campaign.table.cards import presents_sentence
from campaign.table.events import event
from campaign.table.forms import ActionForm, DiceForm, RowField
from campaign.table.models import Seat
from campaign.table.play import EVERYONE, Play
from campaign.table.refusals import already_done, stale
from campaign.table.state.rows import Rows
from campaign.world.camp.events import under_way
from campaign.world.camp.models import Camp
from campaign.world.camp.ways import in_camp
from rules.packs import Hunt
from rules.statuses import status_modifiers


@event
def hunter_pounces(play: Play, hunter: Creature, prey: Creature) -> None:
    """On whoever spoke. Combat says how."""


def decoys(seat: Seat) -> Rows[Item]:
    return in_camp(reach.usable_items(seat)).where(kind=Item.Kind.DECOY, destroyed=False)


class SilenceForm(ActionForm):
    silence = forms.BooleanField(label=_("Silence"), required=False)


class NoiseForm(DiceForm):
    creature = RowField(access.present, label=_("Character"))
    at_once = forms.BooleanField(label=_("It attacks at once"), required=False)


class DecoyForm(ActionForm):
    item = RowField(decoys, label=_("Item"))


def hunt_under_way() -> tuple[Camp, Hunt]:
    camp, event = under_way()
    if event.hunt is None or camp.outcomes:
        raise stale(gettext("Nothing is hunting the party."))
    return camp, event.hunt


def active_hunt() -> tuple[Camp, Hunt]:
    """A hunter that has been struck down only waits for the GM to end the scene."""
    camp, hunt = hunt_under_way()
    if camp.hunter_is_down:
        raise stale(gettext("%s has no hit points left.") % camp.hunter_in_play)
    return camp, hunt


@action(SilenceForm, by=GM)
def set_silence(play: Play, *, silence: bool) -> None:
    camp, _hunt = hunt_under_way()
    if not play.change(camp, silence=silence):
        raise already_done()
    play.tell(SILENCE() if silence else SILENCE_OVER(), EVERYONE)


@action(NoiseForm, by=GM)
def mark_noise(play: Play, *, creature: Creature, at_once: bool) -> None:
    camp, hunt = active_hunt()
    hunter = camp.hunter_in_play
    if hunter and status_modifiers(in_force(hunter), ["hearing"]):
        play.refuse_or_warn(gettext("%s can hardly hear, and so hunts blind.") % hunter)
    play.refuse_or_warn(forbidden(creature, in_force(creature), ["speech"]))
    if camp.nearness < len(hunt.steps) - 1 and not at_once:
        play.change(camp, nearness=camp.nearness + 1)
        play.tell(NOISE(who=creature.name, where=hunt.steps[camp.nearness]), EVERYONE)
        return
    play.tell(POUNCE(who=creature.name), EVERYONE, headline=True)
    hunter = bring_out(play, camp, hunt)
    hunter_pounces(play, hunter, creature)


def bring_out(play: Play, camp: Camp, hunt: Hunt) -> Creature:
    if (hunter := camp.hunter_in_play) is None:
        if (spec := entry_of("creatures", hunt.creature)) is None:
            raise stale(gettext("The creature of this event is not in the library any more."))
        hunter = make_creature(play, spec)
    play.change(camp, hunter=str(hunter.pk), nearness=len(hunt.steps) - 1)
    set_hidden(play, hunter, hidden=False)
    return hunter


@action(DecoyForm, by=SEATED)
def use_decoy(play: Play, *, item: Item) -> None:
    camp, hunt = active_hunt()
    reach.check_free_hands(play, item.creature)
    too_soon = gettext("It is still far off. Keep the decoy for when it comes closer.")
    play.refuse_or_warn("" if camp.nearness else too_soon)
    play.change(item, quantity=item.quantity - 1)
    play.change(camp, nearness=0)
    play.tell(DECOY(what=item.name, where=hunt.steps[0]), EVERYONE)
    if hunter := camp.hunter_in_play:
        set_hidden(play, hunter, hidden=True)


SILENCE = presents_sentence("silence", _("Silence. From now on, whisper"))
SILENCE_OVER = presents_sentence("silence_over", _("You may speak aloud again"))
NOISE = presents_sentence("noise", _("%(who)s made a noise, and it closes in: %(where)s"))
POUNCE = presents_sentence("pounce", _("%(who)s made a noise, and it strikes"))
DECOY = presents_sentence(
    "decoy", _("%(what)s wails in the distance, and draws it away: %(where)s")
)
