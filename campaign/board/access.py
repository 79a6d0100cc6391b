"""Which rows of the board a seat may name. Loading one through these is the permission check."""

from campaign.board.models import Door, Map, Token
from campaign.board.sight import sight_of
from campaign.board.stage import maps_known_to, tokens_on
from campaign.creatures.sheets.access import commanded
from campaign.table.models import Seat


def maps(seat: Seat) -> list[Map]:
    if seat.is_gm:
        return Map.where()
    return list(maps_known_to(seat))


def tokens(seat: Seat) -> list[Token]:
    """Those that it may move."""
    if seat.is_gm:
        return [token for each in maps(seat) for token in tokens_on(each).values()]
    seen = [sight_of(each, seat).tokens for each in maps(seat)]
    return Token.among(on[each].pk for on in seen for each in commanded(seat) if each in on)


def doors(seat: Seat) -> list[Door]:
    """To a player, a secret door and one out of sight are like one that does not exist."""
    if seat.is_gm:
        return [door for each in maps(seat) for door in Door.where(map=each)]
    return [door for each in maps(seat) for door in sight_of(each, seat).doors]
