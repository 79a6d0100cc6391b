"""Who held which characters when a move was played, since a replay must find them so."""

from textwrap import wrap
from uuid import UUID

from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.table import play
from campaign.table.models import Role, Seat
from campaign.table.past.replaying import game_master, sit_as, thrower
from campaign.table.state import writing
from campaign.table.state.remembering import remembered
from campaign.table.state.tracing import MARK_LENGTH, mark_of_row


@play.seating.listen()
@remembered
def _seating() -> str:
    """A word for each seat: its mark, then those of its characters, the one on screen first."""
    seated = (seat for seat in Seat.where(role=Role.PLAYER) if Creature.where(holder=seat))
    return " ".join("".join(map(mark_of_row, (seat, *_held(seat)))) for seat in seated)


def _held(seat: Seat) -> list[Creature]:
    return sorted(Creature.where(holder=seat), key=lambda each: each.pk != seat.playing)


@sit_as.listen()
def _sit_as(seating: str, by: str) -> Seat:
    if seating != _seating():
        creatures = {mark_of_row(each): each for each in Creature.where()}
        holders: dict[Creature, UUID] = {}
        for word in seating.split():
            own, *marks = wrap(word, MARK_LENGTH, break_on_hyphens=False)
            seat, held = _player(own), [creatures[it] for it in marks if it in creatures]
            writing.assign(seat, playing=held[0].pk if held else None)
            holders |= dict.fromkeys(held, seat.pk)
        for creature in creatures.values():
            writing.assign(creature, holder_id=holders.get(creature))
    return _player(by) if by else game_master()


def _player(mark: str) -> Seat:
    """Even one who has left, or whom this copy of the campaign never had."""
    seat = next((each for each in Seat.where() if mark_of_row(each) == mark), None)
    if seat is None:
        seat = writing.add(Seat, role=Role.PLAYER)
        vars(seat)["mark"] = mark
    writing.assign(seat, role=Role.PLAYER)
    return seat


@thrower.listen()
def _thrower(seat: Seat) -> str:
    return access.speaker(seat) or ""
