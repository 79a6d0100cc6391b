"""Who holds which character. Seats stay outside undo."""

from campaign.creatures.sheets.models import Creature
from campaign.people.seats.models import Claim
from campaign.table.models import Role, Seat, SeatKey
from campaign.table.play import EVERYONE, Play
from campaign.table.state import writing


def hand_over(play: Play, creature: Creature, seat: Seat | None, *, on_screen: bool = True) -> None:
    """Give a character to a seat, which thereby sits down at the table, or to nobody."""
    writing.assign(creature, holder_id=seat and seat.pk)
    if seat is None:
        play.tell("released", EVERYONE, {"who": creature.name})
        return
    playing = creature.pk if on_screen or seat.playing is None else seat.playing
    writing.assign(seat, role=Role.PLAYER, playing=playing)
    writing.remove(*Claim.where(seat=seat, creature=creature))
    kind = "seated_as" if seat.name and seat.name != creature.name else "seated"
    play.tell(kind, EVERYONE, {"who": creature.name, "player": seat.name})


def dismiss(seat: Seat) -> None:
    """The seat's tokens stop working at once. Its row stays, as the journal refers to it."""
    pass_on_creatures(seat, None)
    writing.remove(*Claim.where(seat=seat))
    writing.assign(seat, role=Role.GONE)
    writing.also(SeatKey.objects.filter(seat_id=seat.pk).delete)


def pass_on_creatures(seat: Seat, heir: Seat | None) -> None:
    """Removed ones too, which an undo may bring back."""
    for creature in (*Creature.where(holder=seat), *Creature.archived_rows(holder=seat)):
        writing.assign(creature, holder_id=heir and heir.pk)
