"""Who holds which character, and removing a seat. No undo takes these back."""

from functools import partial

from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets.models import Creature
from campaign.people.seats.models import Claim
from campaign.people.shared_screen.link import new_code
from campaign.table.cards import presents_sentence
from campaign.table.journal import ARRIVALS
from campaign.table.models import Campaign, Role, Seat, SeatKey, new_invite_token, new_join_code
from campaign.table.play import EVERYONE, Play
from campaign.table.state import writing

SAT_DOWN = presents_sentence("seated", _("%(who)s is at the table"))
SAT_DOWN_AS = presents_sentence("seated_as", _("%(player)s plays %(who)s"))
RELEASED = presents_sentence("released", _("%(who)s is now played by the GM"))
ARRIVALS.update(("seated", "seated_as"))


def hand_over(play: Play, creature: Creature, seat: Seat | None, *, on_screen: bool = True) -> None:
    """Give a character to a seat, which thereby sits down at the table, or to nobody."""
    writing.assign(creature, holder_id=seat and seat.pk)
    if seat is None:
        play.tell(RELEASED(who=creature.name), EVERYONE)
        return
    playing = creature.pk if on_screen or seat.playing is None else seat.playing
    writing.assign(seat, role=Role.PLAYER, playing=playing)
    writing.remove(*Claim.where(seat=seat, creature=creature))
    kind = SAT_DOWN_AS if seat.name and seat.name != creature.name else SAT_DOWN
    play.tell(kind(who=creature.name, player=seat.name), EVERYONE)


def dismiss(seat: Seat) -> None:
    """The seat's tokens stop working at once. Its row stays, as the journal refers to it."""
    pass_on_creatures(seat, None)
    writing.remove(*Claim.where(seat=seat))
    writing.assign(seat, role=Role.GONE)
    writing.also(SeatKey.objects.filter(seat_id=seat.pk).delete)


def pass_on_creatures(seat: Seat, heir: Seat | None) -> None:
    """Removed ones too, which an undo may bring back."""
    for creature in Creature.where(holder=seat):
        writing.assign(creature, holder_id=heir and heir.pk)
    removed = Creature.objects.filter(holder=seat.pk, archived=True)
    writing.also(partial(removed.update, holder=heir and heir.pk))


def shut_out(seat: Seat) -> None:
    """Dismiss it, and replace the table's links, which it knows. Everyone else stays seated."""
    dismiss(seat)
    replace_invitation(seat.campaign)
    if seat.campaign.screen_code:
        writing.assign(seat.campaign, screen_code=new_code())


def replace_invitation(campaign: Campaign) -> None:
    writing.assign(campaign, invite_token=new_invite_token(), join_code=new_join_code())
    for guest in Seat.where(role=Role.GUEST):
        dismiss(guest)
