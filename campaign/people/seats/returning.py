"""A player on a new device, or with no cookie, gets their former seat back."""

from django.db.models import F, Q, QuerySet, Value
from django.db.models.functions import Replace
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets.models import Creature
from campaign.people.seats.holding import dismiss
from campaign.people.seats.models import Claim
from campaign.table.cards import presents_sentence
from campaign.table.frames import REOPENING_KINDS
from campaign.table.models import Receipt, Role, Seat
from campaign.table.play import Play, gm_and


def former_seats(claim: Claim) -> list[Seat]:
    """The seats that the asker may be coming back to, the likeliest first."""
    creature, others = claim.creature, _people(claim.creature).exclude(pk=claim.seat_id)
    is_unchanged = claim.holder_id == creature.holder_id
    holder = others.filter(pk=claim.holder_id) if is_unchanged and claim.holder_id else []
    waiting = list(left_without(creature).exclude(pk=claim.seat_id))
    lenders = [each for each in waiting if each.playing == creature.pk]
    return [*lenders, *holder, *(each for each in waiting if each not in lenders)]


def left_without(creature: Creature) -> QuerySet[Seat]:
    """Seats with no character, whose last was this one or one that has since been removed."""
    party = Creature.objects.filter(campaign_id=creature.campaign_id, archived=False)
    holders = party.exclude(holder=None).values("holder")
    last_played = Q(playing=creature.pk) | ~Q(playing__in=party.values("pk"))
    return _people(creature).exclude(pk__in=holders).filter(last_played)


def may_be_asked_back(creature: Creature) -> bool:
    """Whether someone who has lost their seat could mean it by this character."""
    is_held = creature.holder is not None and not creature.holder.stand_in
    return is_held or left_without(creature).exists()


def _people(creature: Creature) -> QuerySet[Seat]:
    return Seat.objects.filter(campaign_id=creature.campaign_id, role=Role.PLAYER, stand_in=False)


def give_seat_back(play: Play, newcomer: Seat, former: Seat) -> None:
    """The newcomer's device takes over the former seat, and brings along all that it did since.

    The former seat's own devices are shut out.
    """
    former.keys.all().delete()
    newcomer.keys.update(seat=former)
    Creature.objects.filter(holder=newcomer).update(holder=former)
    Claim.objects.filter(holder=newcomer).update(holder=former)
    entries, old_id, new_id = play.campaign.entries, str(newcomer.pk), str(former.pk)
    entries.filter(author=newcomer).update(author=former)
    entries.filter(readers__contains=old_id).update(
        readers=Replace(F("readers"), Value(old_id), Value(new_id))
    )
    spent_keys = Receipt.objects.filter(seat=former).values("key")
    Receipt.objects.filter(seat=newcomer).exclude(key__in=spent_keys).update(seat=former)
    former.name = former.name or newcomer.name
    former.save(update_fields=["name"])
    dismiss(newcomer)
    play.tell("seat_regained", gm_and(former), {})


REOPENING_KINDS.add("seat_regained")
presents_sentence("seat_regained", _("A seat is given back, with its private messages"))
