"""The GM sets the light, anyone lights a torch, and the clock burns it down."""

from collections.abc import Iterable, Iterator
from functools import partial

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import require, rulebook
from campaign.creatures.gear import reach
from campaign.creatures.gear.models import Item
from campaign.creatures.gear.stacks import place
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.timers.passage import Due, Moment, Passage, falls_due, time_passes
from campaign.table.actions import GM, SEATED, action
from campaign.table.cards import presents_sentence
from campaign.table.clock import LIGHTS, Clock
from campaign.table.forms import ActionForm, RowField, RowsField
from campaign.table.models import Seat
from campaign.table.play import EVERYONE, Play
from campaign.table.refusals import already_done, stale
from campaign.table.state.remembering import remembered
from campaign.table.state.rows import Rows
from campaign.table.wording import in_each_language
from campaign.world.hazards.light_penalties import light_on
from campaign.world.hazards.places import lies_on_the_map, party_leader
from rules.durations import MINUTE


def torches(seat: Seat) -> Rows[Item]:
    return reach.movable_items(seat).where(kind=Item.Kind.LIGHT)


class LightForm(ActionForm):
    # With no light, the scene follows the sky, and a creature the scene.
    light = forms.ChoiceField(label=_("Light"), choices=LIGHTS, required=False)
    # With none, the scene.
    creatures = RowsField(access.visible, label=_("Who"), required=False)


class TorchForm(ActionForm):
    item = RowField(torches, label=_("Item"))
    lit = forms.BooleanField(label=_("Lit"), required=False)
    # Who takes up one that nobody holds.
    bearer = access.own_character_field()


@action(LightForm, by=GM)
def set_light(play: Play, *, light: str, creatures: Iterable[Creature]) -> None:
    require("hazards")
    name = in_each_language(LIGHTS[light]) if light else ""
    for creature in creatures:
        if play.change(creature, light=light):
            told = (OWN_LIGHT if light else SHARED_LIGHT)(who=creature.name, light=name)
            play.tell(told, access.onlookers(creature))
    if not creatures and play.change(Clock.current(), light=light):
        play.tell((LIGHT_SET if light else LIGHT_OF_SKY)(light=name), EVERYONE)


@action(TorchForm, by=SEATED)
def light_torch(play: Play, *, item: Item, lit: bool, bearer: Creature | None) -> None:
    """Whoever lights one holds it. One that is put out keeps what is left of it."""
    require("hazards")
    if not item.is_at_hand:
        raise stale(gettext("%s is used up, or is not something to use.") % item)
    reach.check_free_hands(play, item.creature)
    if item.lit == lit:
        raise already_done()
    if lit and item.creature is None and (bearer := bearer or _usual_bearer(play, item)):
        item = _taken_up(play, item, bearer)
        play.tell(TAKEN_AND_LIT(who=bearer.name, what=item.name), EVERYONE)
        return
    play.change(item, lit=lit)
    play.tell((LIT if lit else PUT_OUT)(what=item.name), access.onlookers(item.creature))


def _usual_bearer(play: Play, item: Item) -> Creature | None:
    """A torch that the GM lights stays where it is if it lies on the map."""
    if not play.seat.is_gm:
        return access.acting_creature(play.seat, None)
    if lies_on_the_map.ask(item):
        return None
    return party_leader.ask() or access.present(play.seat).first()


def _taken_up(play: Play, item: Item, bearer: Creature) -> Item:
    """Take and light one from the stack: the one that has already begun to burn."""
    if item.quantity > 1:
        one = item.copied() | {"quantity": 1, "burnt": item.burnt}
        play.change(item, quantity=item.quantity - 1, burnt=0)
        item = play.create(Item, **one)
    play.change(item, lit=True)  # First, so that it joins no stack.
    return place(play, item, bearer)


def seconds_left(item: Item) -> int:
    return max(0, item.minutes * MINUTE - item.burnt)


@remembered
def _flames() -> list[Item]:
    lit = Item.where(lit=True) if rulebook().options.hazards else ()
    return [item for item in lit if item.is_burning]


def _burning(moment: Moment) -> list[Item]:
    flames = _flames()
    return [it for it in flames if not (who := it.creature) or who.dead or moment.includes(who)]


@falls_due.listen(60)
def _upcoming(moment: Moment) -> Iterator[Due]:
    for item in _burning(moment):
        what, who = gettext("Burns out: %s") % item, item.creature.name if item.creature else ""
        yield Due(seconds_left(item), what, partial(_burn_out, item), who)


@time_passes.listen(60)
def _elapse(play: Play, moment: Moment, seconds: int) -> None:
    for item in _burning(moment):
        play.change(item, burnt=item.burnt + seconds)


def _burn_out(item: Item, passage: Passage) -> None:
    play = passage.play
    play.change(item, lit=False, burnt=0, quantity=item.quantity - 1)
    play.tell(BURNT_OUT(what=item.name), access.onlookers(item.creature))
    bearer, party = item.creature, access.party(play.seat)
    near = [bearer] if bearer and bearer in party else access.present(play.seat).where(light="")
    if any(light_on(each) == "dark" for each in near):
        passage.stop()


LIGHT_SET = presents_sentence("light_set", _("The light changes: %(light)s"), "light")
LIGHT_OF_SKY = presents_sentence("light_of_sky", _("The light follows the sky again"), "light")
OWN_LIGHT = presents_sentence("own_light", _("Around %(who)s: %(light)s"), "light")
SHARED_LIGHT = presents_sentence(
    "shared_light", _("%(who)s is in the same light as the others"), "light"
)
LIT = presents_sentence("lit", _("A light springs up: %(what)s"), "light")
TAKEN_AND_LIT = presents_sentence("lights", _("%(who)s takes and lights: %(what)s"), "light")
PUT_OUT = presents_sentence("put_out", _("A light is put out: %(what)s"), "light")
BURNT_OUT = presents_sentence("burnt_out", _("A light burns out: %(what)s"), "light")
