"""Which map each creature stands on, and which is on each screen.

The party is on the shown map, but for those who have gone to another by stairs or a door.
"""

from collections.abc import Callable, Iterable
from typing import TypeVar
from uuid import UUID

from campaign.board.models import Link, Map, Tabletop, Token
from campaign.creatures.sheets.access import on_screen
from campaign.creatures.sheets.models import Creature
from campaign.table.models import Role, Seat
from campaign.table.state.remembering import remembered
from campaign.table.view import View, section

Value = TypeVar("Value")
Build = Callable[[View, Map], Value]


@remembered
def shown_map() -> Map | None:
    """With none, no player gets any map."""
    return Map.find(Tabletop.current().shown_id)


@remembered
def maps_in_play() -> tuple[Map, ...]:
    """The shown one, then any others where characters are."""
    if (shown := shown_map()) is None:
        return ()
    return tuple(dict.fromkeys([shown, *(it.map for who, it in _apart().items() if _sees(who))]))


def is_split() -> bool:
    return len(maps_in_play()) > 1


@remembered
def joined_maps() -> tuple[Map, ...]:
    """Those in play, then all that can be reached from them. Together they are one place."""
    occupied = [*maps_in_play(), *(it.map for it in _apart().values())]
    return tuple(reached_from(occupied)) if maps_in_play() else ()


def reached_from(maps: Iterable[Map]) -> list[Map]:
    """These, then those that links lead to, the nearest first."""
    ways = [(link.map, link.far_map) for link in usable_links()]
    reached = list(dict.fromkeys(maps))
    for map_ in reached:  # It grows meanwhile.
        beyond = dict.fromkeys(each for way in ways if map_ in way for each in way)
        reached += [each for each in beyond if each not in reached]
    return reached


@remembered
def usable_links() -> list[Link]:
    """A link outlasts a map that is removed, so that an undo brings both back."""
    return [it for it in Link.where() if Map.find(it.map_id) and Map.find(it.far_map_id)]


@remembered
def _apart() -> dict[Creature, Token]:
    tokens = (each for each in Token.where(apart=True) if Map.find(each.map_id))
    return {each.creature: each for each in tokens if not each.creature.archived}


@remembered
def laid_on(map_: Map) -> dict[Creature, Token]:
    """Every token, even one that was set in advance for a creature that is elsewhere."""
    return {each.creature: each for each in Token.where(map=map_) if not each.creature.archived}


@remembered
def standing_tokens() -> dict[Creature, Token]:
    """The one token that says where each creature is. It may have others, on other maps."""
    if not joined_maps():
        return {}
    shown, *others = joined_maps()
    waiting = (each for map_ in reversed(others) for each in laid_on(map_).items())
    return {who: it for who, it in waiting if not who.in_party} | laid_on(shown) | _apart()


def standing_token(creature: Creature) -> Token | None:
    return standing_tokens().get(creature)


def map_under(creature: Creature) -> Map | None:
    """With no token, a character is on the shown map, and anyone else on none in particular."""
    token = standing_token(creature)
    return token.map if token else shown_map() if creature.in_party else None


@remembered
def tokens_on(map_: Map) -> dict[Creature, Token]:
    """On a map in play, only those who are really there."""
    if len(joined_maps()) < 2 or map_ not in maps_in_play():
        return laid_on(map_)
    return {who: it for who, it in laid_on(map_).items() if standing_token(who) is it}


@remembered
def watchers_on(map_: Map) -> list[Token]:
    """The tokens of the characters who are there to see."""
    return [token for creature, token in tokens_on(map_).items() if _sees(creature)]


def _sees(creature: Creature) -> bool:
    return creature.in_party and not (creature.hidden or creature.absent or creature.dead)


def leader_on(map_: Map | None) -> Token | None:
    """The token that stands for the party: its first character's."""
    return next(iter(watchers_on(map_)), None) if map_ else None


def _map_seen_through(creature: Creature | None) -> Map:
    """While the party is split. The player of one who lies dead, all alone, follows the others."""
    under = map_under(creature) if creature else None
    return under if under and under in maps_in_play() else maps_in_play()[0]


@remembered
def _maps_by_player() -> dict[UUID, frozenset[Map]]:
    return {
        seat.pk: frozenset(map(_map_seen_through, Creature.where(holder=seat) or [None]))
        for seat in Seat.where(role=Role.PLAYER)
    }


def players_maps(seat_id: UUID | None) -> tuple[Map, ...]:
    """Those where a player has a character. With no seat, those where every player has one."""
    if not is_split():
        return maps_in_play()
    by_player = _maps_by_player()
    asked = [by_player[seat_id]] if seat_id in by_player else by_player.values()
    return tuple(each for each in maps_in_play() if all(each in own for own in asked))


def maps_known_to(seat: Seat) -> tuple[Map, ...]:
    """For anyone but the GM. It asks which seat this is only while the party is split."""
    return players_maps(seat.pk if is_split() and not seat.is_screen else None)


def map_of(seat: Seat) -> Map | None:
    """The one on the seat's screen. The GM may be preparing another than those in play."""
    if not (seat.is_gm or is_split()):
        return shown_map()
    if not (seat.is_gm or seat.is_screen):
        return _map_seen_through(on_screen(seat, Creature.where(holder=seat)))
    opened = Map.find(Tabletop.current().opened_id)
    if seat.is_gm:
        return opened or shown_map()
    common = players_maps(None)
    return opened if opened in common else next(iter(common), None)


def board_section(
    name: str, *, page_only: bool = False
) -> Callable[[Build[Value]], Callable[[View], Value | None]]:
    """A section about the map on the seat's screen. It is None while there is no map."""

    def register(build: Build[Value]) -> Callable[[View], Value | None]:
        def read(view: View) -> Value | None:
            return build(view, it) if (it := map_of(view.seat)) else None

        return section(name, page_only=page_only)(read)

    return register
