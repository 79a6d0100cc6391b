"""Who holds which character. Seats stay outside undo, so these write directly."""

from campaign.creatures.sheets.models import Creature
from campaign.people.seats.models import Claim
from campaign.table.models import Role, Seat
from campaign.table.play import EVERYONE, Play


def hand_over(play: Play, creature: Creature, seat: Seat | None, *, on_screen: bool = True) -> None:
    """Give a character to a seat, which thereby sits down at the table, or to nobody."""
    Creature.objects.filter(pk=creature.pk).update(holder=seat)
    if seat is None:
        play.tell("released", EVERYONE, {"who": creature.name})
        return
    seat.role = Role.PLAYER
    if on_screen or seat.playing is None:
        seat.playing = creature.pk
    seat.save(update_fields=["role", "playing"])
    Claim.objects.filter(seat=seat, creature=creature).delete()
    kind = "seated_as" if seat.name and seat.name != creature.name else "seated"
    play.tell(kind, EVERYONE, {"who": creature.name, "player": seat.name})


def dismiss(seat: Seat) -> None:
    """The seat's tokens stop working at once. Its row stays, as the journal refers to it."""
    Creature.objects.filter(holder=seat).update(holder=None)
    Claim.objects.filter(seat=seat).delete()
    seat.keys.all().delete()
    seat.role = Role.GONE
    seat.save(update_fields=["role"])
