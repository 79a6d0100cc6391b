from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.creatures.gear.models import Item
from campaign.creatures.sheets.models import Creature
from campaign.table.models import GameRow
from rules.loot import Picks

PARTY = "party"
UNNAMED = _("A find")


class Loot(GameRow):
    """One body or cache."""

    holds_archived = True  # A body gives only one loot, even after that one is closed.
    amounts = frozenset({"money"})

    name = models.CharField(_("Name"), max_length=60, blank=True)  # With none, its body's.
    # Its gear is on the list, and leaves it when the list is shown.
    body = models.ForeignKey(Creature, models.SET_NULL, null=True, blank=True, related_name="+")
    is_open = models.BooleanField(_("Open"), default=False)
    per_character = models.BooleanField(default=False)  # As the options stood when it was opened.
    is_free = models.BooleanField(default=False)  # Likewise: nobody rolls, and anyone takes.
    money = models.BigIntegerField(_("Coins"), default=0)  # It is never one of the picks.

    def __str__(self) -> str:
        return self.name or str(self.body or UNNAMED)

    @property
    def namesake(self) -> Creature | None:
        """The body whose name it bears. Players who do not see that one read UNNAMED."""
        return self.body if self.body and self.name in ("", self.body.name) else None

    @property
    def contents(self) -> list["Find"]:
        return [f for f in Find.where(loot=self) if f.taker_id or self._has(f.item)]

    def _has(self, item: Item) -> bool:
        on_the_body = self.body_id is not None and item.creature_id == self.body_id
        return not item.archived and (item.pile == Item.Pile.LOOT or on_the_body)

    @property
    def rest(self) -> list[Item]:
        return [find.item for find in self.contents if not find.taker_id]

    @property
    def picks(self) -> dict[str, Picks]:
        if self.is_free:
            return {PARTY: "all"}
        return {roll.share: roll.picks for roll in LootRoll.where(loot=self)}

    def share_of(self, creature_id: object) -> str:
        return str(creature_id) if self.per_character else PARTY

    def picks_left(self, share: str) -> Picks | None:
        """None until it is rolled. Counted from what was taken, so no undo can put it wrong."""
        allowed = self.picks.get(share)
        if not isinstance(allowed, int):
            return allowed
        taken = [f for f in self.contents if f.taker_id and self.share_of(f.taker_id) == share]
        return max(0, allowed - len(taken))

    def allows(self, items: int) -> bool:
        """Whether the picks that are left, put together, cover so many."""
        left = [self.picks_left(share) for share in self.picks]
        return "all" in left or sum(each for each in left if isinstance(each, int)) >= items


class LootRoll(GameRow):
    """A row each, so that one character's roll is undone without touching another's."""

    loot = models.ForeignKey(Loot, models.CASCADE, related_name="rolls")
    share = models.CharField(max_length=36)  # PARTY, or a character's id.
    picks = models.JSONField(_("Picks"))

    def __str__(self) -> str:
        return str(self.loot)


class Find(GameRow):
    loot = models.ForeignKey(Loot, models.CASCADE, related_name="finds")
    item = models.ForeignKey(Item, models.CASCADE, related_name="+")
    taker = models.ForeignKey(Creature, models.SET_NULL, null=True, blank=True, related_name="+")
    # How many were taken: `item` is then the stack that they joined. With 0, it is all of that one.
    quantity = models.IntegerField(default=0)

    def __str__(self) -> str:
        return str(self.item)
