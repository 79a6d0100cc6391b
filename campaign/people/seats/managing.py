"""What the GM does about seats and the invitation."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.people.seats.holding import hand_over, replace_invitation, shut_out
from campaign.people.seats.models import Claim
from campaign.people.seats.returning import former_seats, give_seat_back
from campaign.table.actions import GM, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import ActionForm, RowField
from campaign.table.models import Role, Seat
from campaign.table.play import GM_ALONE, Play, gm_and
from campaign.table.refusals import RefusalError, stale
from campaign.table.state import writing
from campaign.table.state.rows import Rows


def players(seat: Seat) -> Rows[Seat]:
    return Seat.where(role=Role.PLAYER)


def open_claims(seat: Seat) -> Rows[Claim]:
    waiting = Claim.where(declined=False)
    return Rows(each for each in waiting if not (each.creature.archived or each.creature.is_enemy))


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
            raise stale(
                gettext("This request has no seat to take over. Give the character instead.")
            )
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
