"""The GM sets the light, anyone lights a torch, and the clock burns it down."""

from collections.abc import Iterable, Iterator
from functools import partial

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import require, rulebook
from campaign.creatures.gear import reach
from campaign.creatures.gear.moving import place
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature, Item
from campaign.creatures.timers.dues import Due, Moment, falls_due, time_passes
from campaign.creatures.timers.passage import Passage
from campaign.table.actions import GM, SEATED, action
from campaign.table.cards import presents_sentence
from campaign.table.clock import LIGHTS, Clock
from campaign.table.forms import ActionForm, RowField, RowsField
from campaign.table.models import Seat
from campaign.table.play import EVERYONE, Play
from campaign.table.refusals import already_done, stale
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
    bearer = RowField(access.own_characters, label=_("Character"), required=False)


@action(LightForm, by=GM)
def set_light(play: Play, *, light: str, creatures: Iterable[Creature]) -> None:
    require("hazards")
    name = in_each_language(LIGHTS[light]) if light else ""
    for creature in creatures:
        if play.change(creature, light=light):
            kind, facts = "own_light" if light else "shared_light", {"who": creature.name}
            play.tell(kind, access.onlookers(creature), facts | {"light": name})
    if not creatures and play.change(Clock.current(), light=light):
        play.tell("light_set" if light else "light_of_sky", EVERYONE, {"light": name})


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
        play.change(item, lit=True)
        play.tell("lights", EVERYONE, {"who": bearer.name, "what": item.name})
        return
    play.change(item, lit=lit)
    play.tell("lit" if lit else "put_out", access.onlookers(item.creature), {"what": item.name})


def _usual_bearer(play: Play, item: Item) -> Creature | None:
    """The GM leaves one that has its place on the map, and gives any other to the party."""
    if not play.seat.is_gm:
        return access.acting_creature(play.seat, None)
    if lies_on_the_map.ask(item):
        return None
    return party_leader.ask() or access.present(play.seat).first()


def _taken_up(play: Play, item: Item, bearer: Creature) -> Item:
    """The one on top of the stack, as far as it has burnt."""
    if item.quantity > 1:
        one = item.copied() | {"quantity": 1, "burnt": item.burnt}
        play.change(item, quantity=item.quantity - 1, burnt=0)
        item = play.create(Item, **one)
    place(play, item, bearer)
    return item


def seconds_left(item: Item) -> int:
    return max(0, item.minutes * MINUTE - item.burnt)


def _burning(moment: Moment) -> list[Item]:
    flames = Item.where(lit=True) if moment.book.options.hazards else ()
    return [
        it
        for it in flames
        if it.is_burning
        and (not it.creature or it.creature.dead or it.creature in moment.creatures)
    ]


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
    play.tell("burnt_out", access.onlookers(item.creature), {"what": item.name})
    book, bearer = rulebook(), item.creature
    left_behind = (
        [bearer]
        if bearer and bearer in access.party(play.seat)
        else access.present(play.seat).where(light="")
    )
    if any(light_on(book, each) == "dark" for each in left_behind):
        passage.stop()


presents_sentence("light_set", _("The light changes: %(light)s"), "light")
presents_sentence("light_of_sky", _("The light follows the sky again"), "light")
presents_sentence("own_light", _("Around %(who)s: %(light)s"), "light")
presents_sentence("shared_light", _("%(who)s is in the same light as the others"), "light")
presents_sentence("lit", _("A light springs up: %(what)s"), "light")
presents_sentence("lights", _("%(who)s takes and lights: %(what)s"), "light")
presents_sentence("put_out", _("A light is put out: %(what)s"), "light")
presents_sentence("burnt_out", _("A light burns out: %(what)s"), "light")
