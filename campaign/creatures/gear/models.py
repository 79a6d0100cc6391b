from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.creatures.rows import ability_field, number_field
from campaign.table.models import Facts, GameRow


class Item(GameRow):
    """Anything on a sheet besides skills, spells included. With no creature, it is in a pile."""

    class Kind(models.TextChoices):
        OTHER = "other", _("Item")
        MELEE = "melee", _("Melee weapon")
        RANGED = "ranged", _("Ranged weapon")
        ARMOUR = "armour", _("Armour")
        SHIELD = "shield", _("Shield")
        KIT = "kit", _("Medical kit")
        CONSUMABLE = "consumable", _("Consumable")
        ATTACK_SPELL = "attack_spell", _("Attack spell")
        SPELL = "spell", _("Other spell")
        FOOD = "food", _("Food for a day")
        WATER = "water", _("Water for a day")
        LIGHT = "light", _("Light source")
        PARTIAL_GEAR = "partial_gear", _("Partial survival gear")
        FULL_GEAR = "full_gear", _("Full survival gear")
        COMPASS = "compass", _("Compass")
        GPS = "gps", _("GPS")
        MAP = "map", _("Map")
        DECOY = "decoy", _("Sound decoy")

    class Pile(models.TextChoices):
        BAG = "bag", _("The party’s bag")
        GROUND = "ground", _("On the ground")
        LOOT = "loot", _("Loot")

    SPELLS = (Kind.ATTACK_SPELL, Kind.SPELL)
    WEAPONS = (Kind.MELEE, Kind.RANGED, Kind.ATTACK_SPELL)
    SHARED_PILES = (Pile.BAG, Pile.GROUND)

    amounts = frozenset({"quantity", "burnt", "fire_rounds"})

    creature = models.ForeignKey(
        "Creature", models.CASCADE, null=True, blank=True, related_name="items"
    )
    pile = models.CharField(max_length=10, choices=Pile, blank=True)
    name = models.CharField(_("Name"), max_length=60)
    kind = models.CharField(_("Kind"), max_length=20, choices=Kind, default=Kind.OTHER)
    bonus = number_field(_("Bonus"))
    quantity = number_field(_("Quantity"), 1)
    equipped = models.BooleanField(_("Equipped"), default=True)
    metal = models.BooleanField(_("Metal"), default=False)
    destroyed = models.BooleanField(_("Destroyed"), default=False)
    dice = models.CharField(_("Dice"), max_length=30, blank=True)  # Of damage, or of healing.
    ability = ability_field(_("Rolled with"))
    damage_types = models.JSONField(_("Damage types"), default=dict)  # A rank for each key.
    concentration = models.BooleanField(_("Needs concentration"), default=False)
    status = models.CharField(_("Gives the status"), max_length=60, blank=True)
    turns = number_field(_("For this many turns"))
    saving = ability_field(_("Unless saved with"))
    text = models.CharField(_("Description"), max_length=300, blank=True)
    minutes = number_field(_("Burns for (minutes)"), 60)
    lit = models.BooleanField(_("Lit"), default=False)
    burnt = number_field(_("Time"))  # Seconds that the one in use has burnt.
    fire_rounds = number_field(_("On fire: rounds left"))  # With none, it is not on fire.

    def __str__(self) -> str:
        return self.name

    def settled(self, values: Facts) -> Facts:
        return {**values, **{name: max(0, values[name]) for name in self.amounts & values.keys()}}

    def copied(self, *but: str) -> Facts:
        """A copy is neither lit nor on fire."""
        return super().copied("lit", "burnt", "fire_rounds", *but)

    @property
    def is_at_hand(self) -> bool:
        return self.quantity > 0 and not self.destroyed

    @property
    def is_burning(self) -> bool:
        return self.lit and self.kind == Item.Kind.LIGHT and self.is_at_hand

    @property
    def is_on_fire(self) -> bool:
        return self.fire_rounds > 0 and self.is_at_hand

    @property
    def is_ready(self) -> bool:
        return self.equipped and self.is_at_hand

    @property
    def is_spell(self) -> bool:
        return self.kind in Item.SPELLS

    @property
    def is_held_spell(self) -> bool:
        return self.is_spell and self.concentration

    @property
    def is_weapon(self) -> bool:
        return self.kind in Item.WEAPONS

    @property
    def is_usable(self) -> bool:
        usable = self.kind in (Item.Kind.KIT, Item.Kind.CONSUMABLE, Item.Kind.SPELL)
        return usable and self.is_at_hand
