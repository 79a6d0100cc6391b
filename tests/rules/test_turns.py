"""Whatever happens to the order, nobody's turn is skipped or doubled."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.turns import Order, Place

NAMES = "abcdef"
INITIATIVES = st.integers(1, 6)  # Few, so that ties are common.
MOVES = st.tuples(
    st.sampled_from(["next", "next", "join", "leave", "move", "delay"]),
    st.sampled_from(NAMES),
    INITIATIVES,
)


def order_of(**initiatives):
    order = Order()
    for who, initiative in initiatives.items():
        order = order.joined(Place(who, initiative))
    return order


def names(order):
    return "".join(place.who for place in order.present)


def following(order, count):
    """The next turns, each as who plays and in which round."""
    turns = []
    for _ in range(count):
        order, _begins = (order.turn_ended() if order.active else order).advanced()
        turns.append(f"{order.active}{order.round}")
    return " ".join(turns)


class Referee:
    """Plays a fight, and keeps its own count of who is owed a turn."""

    def __init__(self, order):
        self.order = order
        self.owed, self.begun, self.ended = set(), Counter(), set()
        self.advance()

    def advance(self):
        before = self.order.round
        self.order, begins = self.order.advanced()
        if self.order.round != before:
            assert (self.order.round, self.owed) == (before + 1, set())
            self.owed = set(names(self.order))
        turn = self.order.active, self.order.round
        self.begun[turn] += len(begins)
        assert self.order.active in self.owed
        assert self.begun[turn] == 1

    def end_turn(self):
        self.owed.remove(self.order.active)
        self.ended.add((self.order.active, self.order.round))

    def next(self, _who, _number):
        self.end_turn()
        self.order = self.order.turn_ended()
        self.advance()

    def join(self, who, initiative):
        if who not in self.order:
            self.order = self.order.joined(Place(who, initiative, is_player=who < "c"))
            if self.order.index(who) < self.order.index(self.order.active):
                self.ended.add((who, self.order.round))
            if (who, self.order.round) not in self.ended:
                self.owed.add(who)

    def leave(self, who, _number):
        if who in self.order and len(self.order.present) > 1:
            was_active = who == self.order.active
            if was_active:
                self.end_turn()
            self.owed.discard(who)
            self.order = self.order.left_by(who)
            if was_active:
                self.advance()

    def move(self, who, position):
        if who in self.order:
            self.order = self.order.moved(who, names(self.order)[position - 1 :][:1])

    def delay(self, after, _number):
        if after in self.order.waiting:
            self.order = self.order.delayed(after)
            self.advance()


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(
    st.dictionaries(st.sampled_from(NAMES), INITIATIVES, min_size=1),
    st.lists(MOVES, min_size=15, max_size=40),
)
def test_each_has_one_turn_a_round(initiatives, moves):
    referee = Referee(order_of(**initiatives))
    for move, who, number in [*moves, *[("next", "", 0)] * len(NAMES)]:
        getattr(referee, move)(who, number)
        assert len(set(names(referee.order))) == len(names(referee.order))
        assert {referee.order.active, *referee.order.waiting} == referee.owed


def test_highest_first_and_players_win_ties():
    order = order_of(a=9, b=12, c=None, d=-1).joined(Place("p", 9, is_player=True))
    assert names(order) == "bpadc"


def test_a_reinforcement_ahead_of_the_active_one_waits_for_the_next_round():
    order, _ = order_of(a=9, b=5).advanced()
    order = order.joined(Place("x", 12)).joined(Place("y", 7))
    assert following(order, 5) == "y1 b1 x2 a2 y2"


def test_a_delayed_turn_is_taken_up_and_does_not_begin_again():
    order, _ = order_of(a=9, b=5, c=3).advanced()
    order, b_begins = order.delayed("b").advanced()
    order, a_begins = order.turn_ended().advanced()
    assert (order.active, b_begins, a_begins) == ("a", ["b"], [])
    assert following(order, 3) == "c1 b2 a2"


def test_leaving_and_coming_back_gives_no_second_turn():
    order, _ = order_of(a=9, b=5).advanced()
    order, _ = order.left_by("a").advanced()
    assert following(order.joined(Place("a", 1)), 2) == "b2 a2"
