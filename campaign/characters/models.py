import uuid
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaign.table.models import Campaign, Facts, GameRow, Seat
from rules.health import bounded

ABILITY_FIELDS = {
    "str": "strength",
    "agi": "agility",
    "con": "constitution",
    "int": "intelligence",
    "wil": "willpower",
    "cha": "charisma",
}
ABILITY_LABELS = {
    "str": pgettext_lazy("ability", "STR"),
    "agi": pgettext_lazy("ability", "AGI"),
    "con": pgettext_lazy("ability", "CON"),
    "int": pgettext_lazy("ability", "INT"),
    "wil": pgettext_lazy("ability", "WIL"),
    "cha": pgettext_lazy("ability", "CHA"),
}
SENSES = {"sight": _("Sight"), "hearing": _("Hearing"), "smell": _("Smell")}


def ability_field(label: Any, *, blank: bool = True) -> "models.CharField[str, str]":
    return models.CharField(label, max_length=3, choices=ABILITY_LABELS, blank=blank)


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
    former_values = models.JSONField(default=dict)  # Abilities by the core they were set in.
    hp = number_field(_("Hit points"), 12)
    hp_max = number_field(_("Maximum HP"), 12)
    dead = models.BooleanField(_("Dead"), default=False)
    own_defence = number_field(_("Own defence"))
    defence_hidden = models.BooleanField(_("Hide its defence from players"), default=False)
    sense = models.CharField(_("Aims by"), max_length=10, choices=SENSES, default="sight")
    immunities = models.JSONField(_("Immunities"), default=list)  # "type-KEY" or "status-KEY".
    boss = models.BooleanField(_("Boss"), default=False)
    psychic = models.BooleanField(_("Can start a psychic duel"), default=False)
    concentrating = models.ForeignKey(
        "Item", models.SET_NULL, null=True, blank=True, related_name="+"
    )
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
        most = 0 if values.get("dead", self.dead) else values.get("hp_max", self.hp_max)
        return {**values, "hp": bounded(values.get("hp", self.hp), most)}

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
    def worn(self) -> list["Item"]:
        """Its best shield, then its best armour."""
        ready = sorted((item for item in self.gear if item.is_ready), key=lambda item: -item.bonus)
        kinds = (Item.Kind.SHIELD, Item.Kind.ARMOUR)
        best = (next((item for item in ready if item.kind == kind), None) for kind in kinds)
        return [item for item in best if item]

    @property
    def defence(self) -> int:
        return self.own_defence + sum(item.bonus for item in self.worn)

    @property
    def wears_metal(self) -> bool:
        return any(item.metal and item.kind == Item.Kind.ARMOUR for item in self.worn)


class Skill(GameRow):
    creature = models.ForeignKey(Creature, models.CASCADE, related_name="skills")
    name = models.CharField(_("Name"), max_length=60)
    ability = ability_field(_("Ability"), blank=False)
    bonus = number_field(_("Bonus"), 1)

    def __str__(self) -> str:
        return self.name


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

    class Pile(models.TextChoices):
        BAG = "bag", _("The party’s bag")
        GROUND = "ground", _("On the ground")
        LOOT = "loot", _("Loot")

    counters = frozenset({"quantity"})
    linked = frozenset({"creature_id", "pile"})

    creature = models.ForeignKey(
        Creature, models.CASCADE, null=True, blank=True, related_name="items"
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

    def __str__(self) -> str:
        return self.name

    def settled(self, values: Facts) -> Facts:
        return {**values, "quantity": max(0, values.get("quantity", self.quantity))}

    @property
    def is_ready(self) -> bool:
        return self.equipped and self.quantity > 0 and not self.destroyed

    @property
    def is_spell(self) -> bool:
        return self.kind in (Item.Kind.ATTACK_SPELL, Item.Kind.SPELL)

    @property
    def is_held_spell(self) -> bool:
        return self.is_spell and self.concentration

    @property
    def is_weapon(self) -> bool:
        return self.kind in (Item.Kind.MELEE, Item.Kind.RANGED, Item.Kind.ATTACK_SPELL)

    @property
    def is_usable(self) -> bool:
        usable = self.kind in (Item.Kind.KIT, Item.Kind.CONSUMABLE, Item.Kind.SPELL)
        return usable and self.quantity > 0 and not self.destroyed


class Affliction(GameRow):
    """One cause of a status on a creature. The first of its ends, or the GM, ends it."""

    class Until(models.TextChoices):
        FIGHT = "fight", _("for the fight")
        DAY = "day", _("until the day ends")
        DUEL = "duel", _("until a duel is won")

    counters = frozenset({"turns", "elapsed"})

    creature = models.ForeignKey(Creature, models.CASCADE, related_name="afflictions")
    status = models.CharField(_("Status"), max_length=60)
    degree = models.CharField(_("Degree"), max_length=60, blank=True)
    amount = models.IntegerField(_("HP lost a turn"), null=True, blank=True)
    cause = models.JSONField(_("Cause"), default=str)  # A user's text, or a text per language.
    source = models.ForeignKey(Creature, models.SET_NULL, null=True, blank=True, related_name="+")
    secret = models.BooleanField(_("Secret"), default=False)
    confided = models.BooleanField(default=False)  # A secret that its victim and source share.
    turns = number_field(_("Turns"))  # Those left; 0 where turns do not end it.
    elapsed = number_field(_("Turns begun"))
    until = models.CharField(_("Lasts"), max_length=10, choices=Until, blank=True)
    saving = ability_field(_("Save each turn"))
    spell = models.ForeignKey(Item, models.SET_NULL, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return str(self.creature)

    def settled(self, values: Facts) -> Facts:
        return {**values, **{name: max(0, values[name]) for name in self.counters & values.keys()}}


class Portrait(models.Model):
    """Never changed or deleted, so that an undo finds the former one."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    webp = models.BinaryField()

    def __str__(self) -> str:
        return str(self.id)
