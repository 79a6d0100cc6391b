"""Which map is on each screen, and who stands on a map."""

from collections.abc import Callable
from typing import TypeVar

from campaign.board.models import Map, Tabletop, Token
from campaign.creatures.sheets.models import Creature
from campaign.table.models import Seat
from campaign.table.state.remembering import remembered
from campaign.table.view import View, section

Value = TypeVar("Value")
Build = Callable[[View, Map], Value]


@remembered
def shown_map() -> Map | None:
    """The one that the players get."""
    return Map.find(Tabletop.current().shown_id)


def map_of(seat: Seat) -> Map | None:
    """The one on the seat's screen. The GM may be preparing another than the one shown."""
    return (Map.find(Tabletop.current().opened_id) if seat.is_gm else None) or shown_map()


def board_section(name: str) -> Callable[[Build[Value]], Callable[[View], Value | None]]:
    """A section about the map on the seat's screen. It is None while there is no map."""

    def register(build: Build[Value]) -> Callable[[View], Value | None]:
        return section(name)(lambda view: build(view, it) if (it := map_of(view.seat)) else None)

    return register


@remembered
def tokens_on(map_: Map) -> dict[Creature, Token]:
    return {each.creature: each for each in Token.where(map=map_) if not each.creature.archived}


def shown_token(creature: Creature) -> Token | None:
    shown = shown_map()
    return tokens_on(shown).get(creature) if shown else None


@remembered
def watchers_on(map_: Map) -> list[Token]:
    """The tokens of the characters who are there to see."""
    return [
        token
        for creature, token in tokens_on(map_).items()
        if creature.in_party and not (creature.hidden or creature.absent or creature.dead)
    ]


def leader_on(map_: Map | None) -> Token | None:
    """The token that stands for the party: its first character's."""
    return next(iter(watchers_on(map_)), None) if map_ else None
