"""What a player does about their own seat."""

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets import access
from campaign.creatures.sheets.creation import CharacterForm, new_character
from campaign.creatures.sheets.models import Creature
from campaign.people.seats.holding import hand_over
from campaign.people.seats.models import Claim
from campaign.people.seats.returning import left_without
from campaign.table.actions import PLAYERS, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import ActionForm, RowField
from campaign.table.models import Role
from campaign.table.play import Play, gm_and
from campaign.table.state import writing

PLAYERS_AND_GUESTS = PLAYERS | {Role.GUEST}


class TakeForm(ActionForm):
    creature = RowField(access.party, label=_("Character"))


class ReleaseForm(ActionForm):
    creature = RowField(access.controlled, label=_("Character"))


class OwnNameForm(ActionForm):
    name = forms.CharField(label=_("Your name"), max_length=40, required=False)


@action(TakeForm, by=PLAYERS_AND_GUESTS, undoable=False)
def take_character(play: Play, *, creature: Creature) -> None:
    """Put one's own on screen, take a free one, or ask the GM for one that is held or locked."""
    seat, holder = play.seat, creature.holder
    is_free = holder is None or (holder.stand_in and not seat.stand_in)
    writing.remove(*Claim.where(seat=seat))
    if holder == seat:
        writing.assign(seat, playing=creature.pk)
        play.tell(SWITCHED(who=creature.name), gm_and(seat), quiet=True)
    elif is_free and not play.campaign.locked:
        _sit_down(play, creature)
    else:
        writing.add(Claim, seat=seat, creature=creature, holder=holder)
        play.tell(CLAIMED(who=creature.name), gm_and(seat), quiet=True)


@action(CharacterForm, by=PLAYERS_AND_GUESTS)
def make_character(play: Play, *, name: str) -> None:
    writing.remove(*Claim.where(seat=play.seat))
    _sit_down(play, new_character(play, name))


def _sit_down(play: Play, creature: Creature) -> None:
    """A newcomer plays at once. If they may be back for a seat, the GM is asked meanwhile."""
    seat, is_new = play.seat, play.seat.role == Role.GUEST
    hand_over(play, creature, seat)
    if is_new and left_without(creature):
        writing.add(Claim, seat=seat, creature=creature, holder=seat)


@action(ReleaseForm, by=PLAYERS, undoable=False)
def release_character(play: Play, *, creature: Creature) -> None:
    hand_over(play, creature, None)


@action(OwnNameForm, by=PLAYERS, undoable=False)
def name_myself(play: Play, *, name: str) -> None:
    writing.assign(play.seat, name=name)
    play.tell(NAMED(player=name or "—"), gm_and(play.seat), quiet=True)


SWITCHED = presents_sentence("switched", _("%(who)s is on screen"))
CLAIMED = presents_sentence("claimed", _("Someone asks to play %(who)s"))
NAMED = presents_sentence("named", _("A player is now called %(player)s"))
