import uuid
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.table.models import Campaign, Facts, GameRow, Seat
from rules.health import bounded


def number_field(label: Any, default: int = 0) -> "models.IntegerField[int, int]":
    return models.IntegerField(label, default=default)


class Creature(GameRow):
    """A player character or an enemy: one sheet serves both."""

    counters = frozenset({"hp"})

    is_enemy = models.BooleanField(default=False)
    hidden = models.BooleanField(_("Hidden"), default=False)
    # A matter of seats, so it is set directly and stays out of undo.
    holder = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
    name = models.CharField(_("Name"), max_length=60)
    concept = models.CharField(_("Role"), max_length=60, blank=True)
    hue = models.PositiveSmallIntegerField(default=0)
    portrait = models.CharField(_("Portrait"), max_length=36, blank=True)
    strength = number_field(_("Strength"))
    agility = number_field(_("Agility"))
    constitution = number_field(_("Constitution"))
    intelligence = number_field(_("Intelligence"))
    willpower = number_field(_("Willpower"))
    charisma = number_field(_("Charisma"))
    hp = number_field(_("Hit points"), 12)
    hp_max = number_field(_("Maximum HP"), 12)
    own_defence = number_field(_("Own RES"))
    defence_hidden = models.BooleanField(_("Hide its RES from players"), default=False)
    speed = number_field(_("Speed (m)"), 9)
    notes = models.TextField(_("Notes"), max_length=10_000, blank=True)
    gm_notes = models.TextField(_("GM’s notes"), max_length=10_000, blank=True)

    class Meta(GameRow.Meta):
        constraints = (
            models.CheckConstraint(
                condition=models.Q(hp__gte=0, hp__lte=models.F("hp_max")), name="hp_in_range"
            ),
        )

    def __str__(self) -> str:
        return self.name

    def settled(self, values: Facts) -> Facts:
        return {
            **values,
            "hp": bounded(values.get("hp", self.hp), values.get("hp_max", self.hp_max)),
        }

    @property
    def gear(self) -> list["Item"]:
        return [item for item in self.items.all() if not item.archived]

    @property
    def known_skills(self) -> list["Skill"]:
        return [skill for skill in self.skills.all() if not skill.archived]

    @property
    def current_afflictions(self) -> list["Affliction"]:
        return [each for each in self.afflictions.all() if not each.archived]

    @property
    def keeps_defence_secret(self) -> bool:
        return self.is_enemy and self.defence_hidden

    @property
    def defence(self) -> int:
        """Its own, plus the best armour and the best shield that it wears."""
        worn = [item for item in self.gear if item.equipped and item.quantity]
        return self.own_defence + sum(
            max((item.bonus for item in worn if item.kind == kind), default=0)
            for kind in (Item.Kind.ARMOUR, Item.Kind.SHIELD)
        )


class Skill(GameRow):
    creature = models.ForeignKey(Creature, models.CASCADE, related_name="skills")
    name = models.CharField(_("Name"), max_length=60)
    ability = models.CharField(_("Ability"), max_length=3)
    bonus = number_field(_("Bonus"), 1)

    def __str__(self) -> str:
        return self.name


class Item(GameRow):
    class Kind(models.TextChoices):
        OTHER = "other", _("Item")
        MELEE = "melee", _("Melee weapon")
        RANGED = "ranged", _("Ranged weapon")
        ARMOUR = "armour", _("Armour")
        SHIELD = "shield", _("Shield")

    counters = frozenset({"quantity"})

    creature = models.ForeignKey(Creature, models.CASCADE, related_name="items")
    name = models.CharField(_("Name"), max_length=60)
    kind = models.CharField(_("Kind"), max_length=10, choices=Kind, default=Kind.OTHER)
    bonus = number_field(_("Bonus"))
    quantity = number_field(_("Quantity"), 1)
    equipped = models.BooleanField(_("Equipped"), default=True)
    metal = models.BooleanField(_("Metal"), default=False)

    def __str__(self) -> str:
        return self.name

    def settled(self, values: Facts) -> Facts:
        return {**values, "quantity": max(0, values.get("quantity", self.quantity))}


class Affliction(GameRow):
    """One cause of a status on a creature. Lifting it leaves the other causes."""

    creature = models.ForeignKey(Creature, models.CASCADE, related_name="afflictions")
    status = models.CharField(_("Status"), max_length=60)
    cause = models.CharField(_("Cause"), max_length=80, blank=True)
    secret = models.BooleanField(_("Secret"), default=False)

    def __str__(self) -> str:
        return str(self.creature)


class Portrait(models.Model):
    """Never changed or deleted, so that an undo finds the former one."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    webp = models.BinaryField()

    def __str__(self) -> str:
        return str(self.id)
