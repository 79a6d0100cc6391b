"""Which rows of the board a seat may name. Loading one through these is the permission check."""

from campaign.board.models import Door, Map, Token
from campaign.board.sight import sight_of
from campaign.board.stage import shown_map, tokens_on
from campaign.creatures.sheets.access import commanded
from campaign.table.models import Seat


def maps(seat: Seat) -> list[Map]:
    if seat.is_gm:
        return Map.where()
    return [shown] if (shown := shown_map()) else []


def tokens(seat: Seat) -> list[Token]:
    """Those that it may move."""
    if seat.is_gm:
        return [token for each in maps(seat) for token in tokens_on(each).values()]
    seen = sight_of(shown, seat).tokens if (shown := shown_map()) else {}
    return Token.among(seen[each].pk for each in commanded(seat) if each in seen)


def doors(seat: Seat) -> list[Door]:
    """To a player, a secret door and one out of sight are like one that does not exist."""
    if seat.is_gm:
        return [door for each in maps(seat) for door in Door.where(map=each)]
    return sight_of(shown, seat).doors if (shown := shown_map()) else []
