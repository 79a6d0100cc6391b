"""What the GM does about seats and the invitation."""

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.characters import access
from campaign.characters.models import Creature
from campaign.seats.holding import dismiss, hand_over
from campaign.seats.models import Claim
from campaign.table.actions import GM, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import ActionForm, RowField
from campaign.table.models import Role, Seat, new_invite_token, new_join_code
from campaign.table.play import GM_ALONE, Play, gm_and
from campaign.table.refusals import stale


def players(seat: Seat) -> QuerySet[Seat]:
    return Seat.objects.filter(campaign_id=seat.campaign_id, role=Role.PLAYER)


def open_claims(seat: Seat) -> QuerySet[Claim]:
    claims = Claim.objects.filter(declined=False, creature__in=access.party(seat))
    return claims.select_related("seat", "creature")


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


class ReseatForm(ActionForm):
    creature = RowField(access.party, label=_("Character"))
    player = RowField(players, label=_("Player"), required=False)


class PlayerForm(ActionForm):
    player = RowField(players, label=_("Player"))


class LockForm(ActionForm):
    locked = forms.BooleanField(label=_("Locked"), required=False)


class CampaignNameForm(ActionForm):
    name = forms.CharField(label=_("Campaign name"), max_length=80)


@action(ClaimForm, by=GM, undoable=False)
def answer_claim(play: Play, *, claim: Claim, answer: str) -> None:
    asker, creature = claim.seat, claim.creature
    if answer == "decline":
        claim.declined = True
        claim.save(update_fields=["declined"])
        play.tell("declined", gm_and(asker), {"who": creature.name})
    elif answer == "same_player":
        if not (holder := claim.former_seat):
            raise stale(
                gettext("This request has no seat to take over. Give the character instead.")
            )
        # The new device takes over the seat, private history included; the old one is shut out.
        holder.keys.all().delete()
        asker.keys.update(seat=holder)
        dismiss(asker)
        hand_over(play, creature, holder)
    else:
        hand_over(play, creature, asker)


@action(ReseatForm, by=GM, undoable=False)
def reseat(play: Play, *, creature: Creature, player: Seat | None) -> None:
    if creature.holder != player:
        hand_over(play, creature, player, on_screen=False)


@action(PlayerForm, by=GM, undoable=False)
def remove_player(play: Play, *, player: Seat) -> None:
    name = access.speaker(player)
    dismiss(player)
    play.tell("dismissed", GM_ALONE, {"who": name})


@action(LockForm, by=GM, undoable=False)
def lock_table(play: Play, *, locked: bool) -> None:
    play.campaign.locked = locked
    play.campaign.save(update_fields=["locked"])
    play.tell("locked" if locked else "unlocked", GM_ALONE, {}, quiet=True)


@action(ActionForm, by=GM, undoable=False)
def renew_invitation(play: Play) -> None:
    play.campaign.invite_token = new_invite_token()
    play.campaign.join_code = new_join_code()
    play.campaign.save(update_fields=["invite_token", "join_code"])
    for guest in play.campaign.seats.filter(role=Role.GUEST):
        dismiss(guest)
    play.tell("renewed", GM_ALONE, {}, quiet=True)


@action(CampaignNameForm, by=GM, undoable=False)
def rename_campaign(play: Play, *, name: str) -> None:
    play.campaign.name = name
    play.campaign.save(update_fields=["name"])
    play.tell("renamed", GM_ALONE, {"name": name}, quiet=True)


presents_sentence("declined", _("The GM declined the request to play %(who)s"))
presents_sentence("dismissed", _("The player of %(who)s was removed from the table"))
presents_sentence("locked", _("The table is locked"))
presents_sentence("unlocked", _("The table is open"))
presents_sentence("renewed", _("The invitation was renewed"))
presents_sentence("renamed", _("The campaign is now called %(name)s"))
