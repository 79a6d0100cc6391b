"""A player on a new device, or with no cookie, gets their former seat back."""

from functools import partial
from uuid import UUID

from django.db.models import F, Value
from django.db.models.functions import Replace
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets.models import Creature
from campaign.people.seats.holding import dismiss, pass_on_creatures
from campaign.people.seats.models import Claim
from campaign.story.notebook.notes import pass_on_notes
from campaign.table.cards import presents_sentence
from campaign.table.frames import REOPENING_KINDS
from campaign.table.models import Entry, Receipt, Role, Seat, SeatKey
from campaign.table.play import Play, gm_and
from campaign.table.state import writing
from campaign.table.state.rows import Rows


def former_seats(claim: Claim) -> list[Seat]:
    """The seats that the asker may be coming back to, the likeliest first."""
    creature, holder = claim.creature, claim.holder
    is_unchanged = holder == creature.holder and holder != claim.seat and holder in _people()
    holders = [holder] if holder and is_unchanged else []
    waiting = [each for each in left_without(creature) if each != claim.seat]
    lenders = [each for each in waiting if each.playing == creature.pk]
    return [*lenders, *holders, *(each for each in waiting if each not in lenders)]


def left_without(creature: Creature) -> Rows[Seat]:
    """Seats with no character, whose last was this one or one that has since been removed."""
    idle = (seat for seat in _people() if not Creature.where(holder=seat))
    return Rows(seat for seat in idle if Creature.find(seat.playing) in (creature, None))


def may_be_asked_back(creature: Creature) -> bool:
    """Whether someone who has lost their seat could mean it by this character."""
    is_held = creature.holder is not None and not creature.holder.stand_in
    return is_held or bool(left_without(creature))


def _people() -> Rows[Seat]:
    return Seat.where(role=Role.PLAYER, stand_in=False)


def give_seat_back(play: Play, newcomer: Seat, former: Seat) -> None:
    """The newcomer's device takes over the former seat, and brings along all that it did since.

    The former seat's own devices are shut out.
    """
    writing.also(partial(_move_keys_and_entries, play.campaign.pk, newcomer.pk, former.pk))
    pass_on_creatures(newcomer, former)
    pass_on_notes(newcomer, former)
    for claim in Claim.where(holder=newcomer):
        writing.assign(claim, holder_id=former.pk)
    writing.assign(former, name=former.name or newcomer.name)
    dismiss(newcomer)
    play.tell(SEAT_REGAINED(), gm_and(former))


def _move_keys_and_entries(campaign_id: UUID, newcomer: UUID, former: UUID) -> None:
    SeatKey.objects.filter(seat=former).delete()
    SeatKey.objects.filter(seat=newcomer).update(seat=former)
    entries, old_id, new_id = Entry.objects.filter(campaign=campaign_id), str(newcomer), str(former)
    entries.filter(author=newcomer).update(author=former)
    entries.filter(readers__contains=old_id).update(
        readers=Replace(F("readers"), Value(old_id), Value(new_id))
    )
    spent_keys = Receipt.objects.filter(seat=former).values("key")
    Receipt.objects.filter(seat=newcomer).exclude(key__in=spent_keys).update(seat=former)


REOPENING_KINDS.add("seat_regained")
SEAT_REGAINED = presents_sentence(
    "seat_regained", _("A seat is given back, with its private messages")
)
