"""What a player does about their own seat, and the GM about all of them and the invitation."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.people.seats.holding import hand_over, replace_invitation, shut_out
from campaign.people.seats.models import Claim
from campaign.people.seats.returning import former_seats, give_seat_back, left_without
from campaign.table.actions import GM, PLAYERS, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import ActionForm, RowField
from campaign.table.models import Role, Seat
from campaign.table.play import GM_ALONE, Play, gm_and
from campaign.table.refusals import RefusalError, stale
from campaign.table.state import writing
from campaign.table.state.rows import Rows

PLAYERS_AND_GUESTS = PLAYERS | {Role.GUEST}


def playable(seat: Seat) -> Rows[Creature]:
    """A companion is not taken: the GM gives it to a hero's player."""
    return Rows(each for each in access.party(seat) if each.is_hero or each.holder == seat)


class TakeForm(ActionForm):
    creature = RowField(playable, label=_("Character"))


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
        sit_down(play, creature)
    else:
        writing.add(Claim, seat=seat, creature=creature, holder=holder)
        play.tell(CLAIMED(who=creature.name), gm_and(seat), quiet=True)


def sit_down(play: Play, creature: Creature) -> None:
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


def players(seat: Seat) -> Rows[Seat]:
    return Seat.where(role=Role.PLAYER)


def open_claims(seat: Seat) -> Rows[Claim]:
    waiting = Claim.where(declined=False)
    return Rows(each for each in waiting if each.creature.is_hero and not each.creature.archived)


class ClaimForm(ActionForm):
    claim = RowField(open_claims, label=_("Request"))
    answer = forms.ChoiceField(
        label=_("Answer"),
        choices=[
            ("same_player", _("Same player, new device")),
            ("hand_over", _("Give the character")),
            ("decline", _("Decline")),
        ],
    )
    # Whose seat "same player" means. With none, the likeliest.
    player = RowField(players, label=_("Player"), required=False)


class ReseatForm(ActionForm):
    creature = RowField(access.party, label=_("Character"))
    player = RowField(players, label=_("Player"), required=False)


class PlayerForm(ActionForm):
    player = RowField(players, label=_("Player"))


class SamePlayerForm(PlayerForm):
    former = RowField(players, label=_("Former seat"))


class LockForm(ActionForm):
    locked = forms.BooleanField(label=_("Locked"), required=False)


class CampaignNameForm(ActionForm):
    name = forms.CharField(label=_("Campaign name"), max_length=80)


@action(ClaimForm, by=GM, undoable=False)
def answer_claim(play: Play, *, claim: Claim, answer: str, player: Seat | None) -> None:
    asker, creature = claim.seat, claim.creature
    if answer == "same_player":
        former = next((each for each in former_seats(claim) if player in (each, None)), None)
        if former is None:
            cause = gettext("This request has no seat to take over. Give the character instead.")
            raise stale(cause)
        give_seat_back(play, asker, former)
        hand_over(play, creature, former)
    elif claim.is_seated:
        writing.remove(claim)
        play.tell(NEWCOMER(who=creature.name), GM_ALONE, quiet=True)
    elif answer == "decline":
        writing.assign(claim, declined=True)
        play.tell(DECLINED(who=creature.name), gm_and(asker))
    else:
        hand_over(play, creature, asker)


@action(SamePlayerForm, by=GM, undoable=False)
def join_seats(play: Play, *, player: Seat, former: Seat) -> None:
    """For a player who came back on a new device, and was taken for someone else."""
    if player == former:
        raise RefusalError(gettext("Choose another seat than their own."), field="former")
    give_seat_back(play, player, former)


@action(ReseatForm, by=GM, undoable=False)
def reseat(play: Play, *, creature: Creature, player: Seat | None) -> None:
    if creature.holder != player:
        hand_over(play, creature, player, on_screen=False)


@action(PlayerForm, by=GM, undoable=False)
def remove_player(play: Play, *, player: Seat) -> None:
    name = access.speaker(player)
    shut_out(player)
    play.tell(DISMISSED(who=name or ""), GM_ALONE)


@action(LockForm, by=GM, undoable=False)
def lock_table(play: Play, *, locked: bool) -> None:
    writing.assign(play.campaign, locked=locked)
    play.tell(LOCKED() if locked else UNLOCKED(), GM_ALONE, quiet=True)


@action(ActionForm, by=GM, undoable=False)
def renew_invitation(play: Play) -> None:
    replace_invitation(play.campaign)
    play.tell(RENEWED(), GM_ALONE, quiet=True)


@action(CampaignNameForm, by=GM, undoable=False)
def rename_campaign(play: Play, *, name: str) -> None:
    writing.assign(play.campaign, name=name)
    play.tell(RENAMED(name=name), GM_ALONE, quiet=True)


DECLINED = presents_sentence("declined", _("The GM declined the request to play %(who)s"))
DISMISSED = presents_sentence("dismissed", _("The player of %(who)s was removed from the table"))
NEWCOMER = presents_sentence("newcomer", _("%(who)s has a new player"))
LOCKED = presents_sentence("locked", _("The table is locked"))
UNLOCKED = presents_sentence("unlocked", _("The table is open"))
RENEWED = presents_sentence("renewed", _("The invitation was renewed"))
RENAMED = presents_sentence("renamed", _("The campaign is now called %(name)s"))
