"""The order of a fight.

Each place remembers the last round in which it played. The next turn goes to the first that has
not played in this one, so no reordering, arrival or departure can skip or double a turn.
"""

from collections.abc import Callable, Container
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Place:
    who: str
    initiative: int | None = None  # None until it is rolled.
    is_player: bool = False
    began: int = 0  # A delayed turn has begun, and is not over.
    ended: int = 0
    forfeits: bool = False
    gone: bool = False  # Kept, so that leaving and coming back gives no second turn.

    @property
    def rank(self) -> tuple[bool, int, bool]:
        """Lowest first. Players win ties."""
        return self.initiative is None, -(self.initiative or 0), not self.is_player


@dataclass(frozen=True)
class Order:
    places: tuple[Place, ...] = ()
    round: int = 0  # 0 while initiative is being rolled.
    active: str = ""

    def __contains__(self, who: str) -> bool:
        return any(place.who == who for place in self.present)

    def __getitem__(self, who: str) -> Place:
        return self.places[self.index(who)]

    def index(self, who: str) -> int:
        return [place.who for place in self.places].index(who)

    @property
    def present(self) -> list[Place]:
        return [place for place in self.places if not place.gone]

    @property
    def waiting(self) -> list[str]:
        """Those still to play in this round, besides the active one."""
        return [p.who for p in self.present if p.ended < self.round and p.who != self.active]

    def joined(self, place: Place) -> "Order":
        """One that comes in ahead of the active place has missed this round."""
        others = [each for each in self.places if each.who != place.who]
        at = next((n for n, each in enumerate(others) if place.rank < each.rank), len(others))
        if len(others) < len(self.places):
            place = replace(place, began=self[place.who].began, ended=self[place.who].ended)
        if self.active in (each.who for each in others[at:]):
            place = replace(place, began=self.round, ended=self.round)
        return replace(self, places=(*others[:at], place, *others[at:]))

    def left_by(self, who: str) -> "Order":
        order = self.turn_ended() if who == self.active else self
        return order.with_place(replace(order[who], gone=True))

    def moved(self, who: str, to: int) -> "Order":
        others = [place for place in self.places if place.who != who]
        return replace(self, places=(*others[:to], self[who], *others[to:]))

    def with_place(self, place: Place) -> "Order":
        places = tuple(place if each.who == place.who else each for each in self.places)
        return replace(self, places=places)

    def delayed(self, after: str) -> "Order":
        """The active one steps behind another, and will take up its turn there."""
        to = self.index(after) + (self.index(after) < self.index(self.active))
        return replace(self.moved(self.active, to), active="")

    def turn_ended(self) -> "Order":
        place = replace(self[self.active], ended=self.round, forfeits=False)
        return replace(self.with_place(place), active="")

    def advanced(self) -> tuple["Order", bool]:
        """The next turn, and whether it begins now or was delayed."""
        first_owed = min(place.ended for place in self.present) + 1
        order = replace(self, round=max(self.round, first_owed))
        place = order[order.waiting[0]]
        order = replace(order.with_place(replace(place, began=order.round)), active=place.who)
        return order, place.began < order.round

    def as_seen(
        self, seen: Container[str], can_play: Callable[[str], bool], last: tuple[str, int] | None
    ) -> "Order":
        """For those who know only of the `seen`. Another's turn looks like one of theirs.

        That is the `last` that they were told of, by creature and round, if it is over: it seems
        to go on. Otherwise it is the next to come.
        """
        order = replace(self, places=tuple(place for place in self.places if place.who in seen))
        if not self.active or self.active in seen:
            return order
        able = {place.who for place in order.present if can_play(place.who)}
        if last and last[0] in able and order[last[0]].ended >= last[1]:
            order = replace(order, active=last[0], round=last[1])
            return order.with_place(replace(order[order.active], ended=order.round - 1))
        order = replace(order, active="")
        while able:
            order, _begins = order.advanced()
            if order.active in able and not order[order.active].forfeits:
                break
            order = order.turn_ended()
        return order
