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
        FEATURE = "feature", _("Feature")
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

    class Area(models.TextChoices):
        CIRCLE = "circle", _("Circle")
        CONE = "cone", _("Cone")
        LINE = "line", _("Line")
        SQUARE = "square", _("Square")

    class Until(models.TextChoices):
        SOURCE_START = "source_start", _("until its source’s next turn starts")
        SOURCE_END = "source_end", _("until its source’s next turn ends")
        FIGHT = "fight", _("for the fight")
        DAY = "day", _("until the day ends")

    SPELLS = (Kind.ATTACK_SPELL, Kind.SPELL)
    WEAPONS = (Kind.MELEE, Kind.RANGED, Kind.ATTACK_SPELL)
    USABLE = (Kind.KIT, Kind.CONSUMABLE, Kind.SPELL, Kind.FEATURE)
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
    # `ItemSpec` says what each of these means.
    to_hit = models.IntegerField(_("To hit, in all"), null=True, blank=True)
    per_turn = number_field(_("Uses in a turn"))
    whole_damage = models.BooleanField(_("No ability is added to its damage"), default=False)
    range = models.FloatField(_("Range (m)"), default=0)
    long_range = models.FloatField(_("Long range (m)"), default=0)
    targets = number_field(_("Targets, at most"))
    on_self = models.BooleanField(_("Only on its user"), default=False)
    area = models.CharField(_("Area"), max_length=10, choices=Area, blank=True)
    area_size = models.FloatField(_("Size (m)"), default=0)
    harm = models.CharField(_("Damage"), max_length=30, blank=True)
    harm_type = models.CharField(_("Damage type"), max_length=60, blank=True)
    extra_dice = models.CharField(_("Further damage"), max_length=30, blank=True)
    extra_type = models.CharField(_("Type of the further damage"), max_length=60, blank=True)
    adds_ability = models.BooleanField(_("Adds the ability to its healing"), default=False)
    temp_hp = models.CharField(_("Temporary HP"), max_length=30, blank=True)
    difficulty = number_field(_("Difficulty"))
    own_difficulty = models.BooleanField(_("Its user sets the difficulty"), default=False)
    half = models.BooleanField(_("Half on a save"), default=False)
    until = models.CharField(_("Lasts"), max_length=12, choices=Until, blank=True)
    repeats_save = models.BooleanField(_("Save again each turn"), default=False)
    cost = models.CharField(_("Spends"), max_length=60, blank=True)
    cost_amount = number_field(_("How many it spends"), 1)
    more_dice = models.CharField(_("More dice per higher slot"), max_length=30, blank=True)
    price = number_field(_("Price"))
    innate = models.BooleanField(_("Part of its owner"), default=False)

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
    def is_power(self) -> bool:
        """A spell or a feature: it is known, and not carried or used up."""
        return self.is_spell or self.kind == Item.Kind.FEATURE

    @property
    def is_object(self) -> bool:
        """It can be looted or sold."""
        return not (self.is_power or self.innate)

    @property
    def is_held_spell(self) -> bool:
        return self.is_power and self.concentration

    @property
    def has_area(self) -> bool:
        return bool(self.area and self.area_size)

    @property
    def is_weapon(self) -> bool:
        return self.kind in Item.WEAPONS

    @property
    def is_usable(self) -> bool:
        return self.kind in Item.USABLE and self.is_at_hand
