from functools import lru_cache

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.table.models import Facts, GameRow, SoleRow
from campaign.table.state.remembering import remembered
from campaign.table.state.values import FrozenDict
from rules.turns import Order, Place


class Encounter(GameRow):
    """A fight prepared ahead."""

    name = models.CharField(_("Name"), max_length=60)
    enemies = models.JSONField(default=list)
    lurking = models.JSONField(default=list)  # Those that stay hidden when it starts.

    def __str__(self) -> str:
        return self.name


class Fight(SoleRow):
    """The fight under way, if there is one."""

    is_on = models.BooleanField(_("Fight"), default=False)
    name = models.CharField(_("Name"), max_length=60, blank=True)
    # Tells one fight from the next. Those that began before this field go by their first entry.
    first_moment = models.CharField(max_length=12, blank=True, default="")
    round = models.PositiveIntegerField(_("Round"), default=0)
    active = models.CharField(_("Turn"), max_length=36, blank=True)
    places = models.JSONField(_("Turn order"), default=list)
    # This turn's id, so that a double tap ends only one. Random: a count would reveal hidden turns.
    moment = models.CharField(_("Turn"), max_length=12, blank=True)
    # The last turn that all players were told of: "who", "round", its own "moment", and "ahead"
    # while it has yet to begin. It differs from the active one while an unseen enemy plays.
    announced = models.JSONField(_("Turn"), default=dict)
    # By creature: the round of its latest turn, and the attacks that it has made in it.
    attacks = models.JSONField(_("Attacks"), default=dict)

    def __str__(self) -> str:
        return self.name or gettext("Fight")

    @property
    def order(self) -> Order:
        return _order_of(self)

    @property
    def announced_turn(self) -> tuple[str, int] | None:
        return (self.announced["who"], self.announced["round"]) if self.announced else None

    def moment_of(self, shown: Order) -> str:
        """The `moment` that players get for this turn. An unseen turn does not change it."""
        return self.announced["moment"] if self.has_announced(shown) else self.moment

    def has_announced(self, order: Order) -> bool:
        last = self.announced_turn
        return last is not None and last[1] == order.round and order.is_turn_of(last[0])

    def values_for(self, order: Order, *, moment: str = "") -> Facts:
        places = list(map(_as_stored, order.places))
        moment = moment or self.moment
        return {"round": order.round, "active": order.active, "places": places, "moment": moment}


@lru_cache(maxsize=512)
def _as_stored(place: Place) -> Facts:
    """A place that is in no group is stored as it always was, for replays to find it unchanged."""
    values = place._asdict()
    if not place.group:
        del values["group"]
    return FrozenDict(values)


@remembered
def _order_of(fight: Fight) -> Order:
    return Order(tuple([Place(**place) for place in fight.places]), fight.round, fight.active)
