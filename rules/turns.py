"""The order of a fight.

Each place remembers the last round in which it played. The next turn goes to the first that has
not played in this one, so no reordering, arrival or departure can skip or double a turn.
Places of one `group` begin their turn together, and each can end its own early.
"""

from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple


class Place(NamedTuple):
    who: str
    initiative: int | None = None  # None until it is rolled.
    is_player: bool = False
    began: int = 0  # A delayed turn has begun, and is not over.
    ended: int = 0
    forfeits: bool = False
    gone: bool = False  # Kept, so that leaving and coming back gives no second turn.
    group: str = ""

    @property
    def rank(self) -> tuple[bool, int, bool]:
        """Lowest first. Players win ties."""
        return self.initiative is None, -(self.initiative or 0), not self.is_player

    # Several times faster than `_replace`, at each step of a turn.
    def begun(self, number: int) -> "Place":
        who, initiative, is_player, _began, ended, forfeits, gone, group = self
        return Place(who, initiative, is_player, number, ended, forfeits, gone, group)

    def done(self, number: int) -> "Place":
        who, initiative, is_player, began, _ended, _forfeits, gone, group = self
        return Place(who, initiative, is_player, began, number, False, gone, group)


@dataclass(slots=True)
class Order:
    """It is never altered. Freezing it would triple the cost of each step of a turn."""

    places: tuple[Place, ...] = ()
    round: int = 0  # 0 while initiative is being rolled.
    active: str = ""  # Of a group, the member that stands for it.
    _numbers: dict[str, int] = field(init=False, compare=False, repr=False)
    acting: tuple[str, ...] = field(init=False, compare=False)  # Those whose turn it is.

    def __post_init__(self) -> None:
        self._numbers = {place.who: number for number, place in enumerate(self.places)}
        if self.active not in self._numbers:
            self.acting = ()
        elif not self.places[self._numbers[self.active]].group:
            self.acting = (self.active,)
        else:
            fellows = self.fellows(self.active)
            owed = (it for it in fellows if it.who == self.active or self._is_owed_a_turn(it))
            self.acting = tuple(place.who for place in owed)

    def __contains__(self, who: str) -> bool:
        return who in self._numbers and not self.places[self._numbers[who]].gone

    def __getitem__(self, who: str) -> Place:
        return self.places[self._numbers[who]]

    def index(self, who: str) -> int:
        return self._numbers[who]

    @property
    def present(self) -> list[Place]:
        return [place for place in self.places if not place.gone]

    def fellows(self, who: str) -> list[Place]:
        """Its own place, and the others of its group."""
        group = self[who].group
        return [place for place in self.places if place.group == group] if group else [self[who]]

    def is_turn_of(self, who: str) -> bool:
        """Or that of its group, even if its own part in it is over."""
        if who == self.active or not (who in self._numbers and self.active in self._numbers):
            return who == self.active
        return self[who] in self.fellows(self.active)

    @property
    def waiting(self) -> list[str]:
        """Those still to play in this round, besides the acting ones."""
        return [p.who for p in self.present if p.ended < self.round and p.who not in self.acting]

    def _is_owed_a_turn(self, place: Place) -> bool:
        return place.ended < self.round and not place.gone

    def joined(self, place: Place) -> "Order":
        """One that comes in ahead of the active place has missed this round."""
        others = [each for each in self.places if each.who != place.who]
        at = next((n for n, each in enumerate(others) if place.rank < each.rank), len(others))
        place = self._with_its_past(place)
        if self.active in (each.who for each in others[at:]):
            place = place._replace(began=self.round, ended=self.round)
        return replace(self, places=(*others[:at], place, *others[at:]))

    def joined_with(self, who: str, fellow: str) -> "Order":
        """It takes the fellow's initiative, and plays whenever that group next does, even now."""
        model, fellows = self[fellow], [p for p in self.fellows(fellow) if p.who != who]
        place = self._with_its_past(Place(who, model.initiative, group=model.group))
        if self.is_turn_of(fellow):
            place = place._replace(began=self.round)
        elif not any(map(self._is_owed_a_turn, fellows)):
            place = place._replace(began=self.round, ended=self.round)
        others = [each for each in self.places if each.who != who]
        at = others.index(fellows[-1]) + 1
        return replace(self, places=(*others[:at], place, *others[at:]))

    def _with_its_past(self, place: Place) -> Place:
        if place.who not in self._numbers:
            return place
        return place._replace(began=self[place.who].began, ended=self[place.who].ended)

    def parted(self, who: str) -> "Order":
        """It leaves its group, and plays just after it."""
        others = [place for place in self.places if place.who != who]
        at = self.index(self.fellows(who)[-1].who)
        return replace(self, places=(*others[:at], self[who]._replace(group=""), *others[at:]))

    def left_by(self, who: str) -> "Order":
        order = self.turn_ended([who]) if who in self.acting else self
        return order.with_places([order[who]._replace(gone=True)])

    def moved(self, who: str, before: str) -> "Order":
        """With its group, ahead of another's. With no other, last."""
        moving = self.fellows(who)
        if before and self[before] in moving:
            return self
        others = [place for place in self.places if place not in moving]
        at = others.index(self.fellows(before)[0]) if before else len(others)
        return replace(self, places=(*others[:at], *moving, *others[at:]))

    def with_places(self, changed: Iterable[Place]) -> "Order":
        places = list(self.places)
        for place in changed:
            places[self.index(place.who)] = place
        return Order(tuple(places), self.round, self.active)

    def delayed(self, after: str) -> "Order":
        """The acting ones step behind another, and will take up their turn there."""
        moving = self.fellows(self.active)
        others = [place for place in self.places if place not in moving]
        at = others.index(self.fellows(after)[-1]) + 1
        return Order((*others[:at], *moving, *others[at:]), self.round)

    def turn_ended(self, of: Container[str] | None = None) -> "Order":
        """For all who are acting, or only for some of them."""
        places, going_on = list(self.places), []
        for who in self.acting:
            if of is None or who in of:
                at = self._numbers[who]
                places[at] = places[at].done(self.round)
            else:
                going_on.append(who)
        active = self.active if self.active in going_on else going_on[0] if going_on else ""
        return Order(tuple(places), self.round, active)

    def advanced(self) -> tuple["Order", list[str]]:
        """The next turn, and those for whom it begins now: the others had delayed it."""
        present = self.present
        number = max(self.round, min([place.ended for place in present]) + 1)
        first = next(place for place in present if place.ended < number)
        fellows = [it for it in present if it.group == first.group] if first.group else [first]
        places, beginning = list(self.places), []
        for place in fellows:
            if place.ended < number and place.began < number:
                places[self._numbers[place.who]] = place.begun(number)
                beginning.append(place.who)
        return Order(tuple(places), number, first.who), beginning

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
        if fellow := next((who for who in self.acting if who in able), None):
            return replace(order, active=fellow)
        if last and last[0] in able and order[last[0]].ended >= last[1]:
            order = replace(order, active=last[0], round=last[1])
            lingering = (place for place in order.fellows(last[0]) if place.who in able)
            return order.with_places(place._replace(ended=last[1] - 1) for place in lingering)
        order = replace(order, active="")
        while able:
            order, _beginning = order.advanced()
            if playing := [it for it in order.acting if it in able and not order[it].forfeits]:
                return replace(order, active=playing[0])
            order = order.turn_ended()
        return order
