import re
import uuid
from collections.abc import Callable
from typing import TypeVar

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaign.creatures.gear.models import Item
from campaign.creatures.resources.models import Resource
from campaign.creatures.rows import CreatureRow, ability_field, number_field
from campaign.creatures.statuses.models import Affliction
from campaign.table.clock import LIGHTS
from campaign.table.models import Campaign, Facts, GameRow, Role, Seat
from campaign.table.searching import folded
from campaign.table.wording import in_each_language
from rules.cores import Core
from rules.growth import Tally, training_bonus
from rules.health import bounded
from rules.packs import Severity
from rules.wounds import still_open

ABILITY_FIELDS = {
    "str": "strength",
    "agi": "agility",
    "con": "constitution",
    "int": "intelligence",
    "wil": "willpower",
    "cha": "charisma",
}
SENSES = {"sight": _("Sight"), "hearing": _("Hearing"), "smell": _("Smell")}
WOUND_FIELDS: dict[Severity, str] = {
    "scratch": "scratches",
    "concussion": "concussions",
    "wound": "deep_wounds",
    "lesion": "lesions",
}
HEALTH = frozenset({"hp", "hp_max", "dead", *WOUND_FIELDS.values()})
SEVERITY_LABELS = {
    "scratch": _("Scratches"),
    "concussion": _("Concussions"),
    "wound": _("Wounds"),
    "lesion": _("Lesions"),
}
NEVER_NEGATIVE = frozenset(
    {"hunger", "thirst", "temp_hp", "rest_left", "experience", "levels_due", "money"}
)

Shape = TypeVar("Shape")


def fields_of(source: object, shape: Callable[..., Shape]) -> Shape:
    """The attributes that a `TypedDict` lists."""
    return shape(**{name: getattr(source, name) for name in shape.__annotations__})


class Side(models.TextChoices):
    HERO = "hero", pgettext_lazy("side", "Hero")
    COMPANION = "companion", pgettext_lazy("side", "Companion")
    ALLY = "ally", pgettext_lazy("side", "Ally")
    NEUTRAL = "neutral", pgettext_lazy("side", "Neutral")
    FOE = "foe", pgettext_lazy("side", "Foe")


# These eat, march, sleep and see together, and players know their figures.
PARTY = (Side.HERO, Side.COMPANION)


def side_values(side: str) -> Facts:
    """The values that put a creature on this side."""
    return {"is_enemy": True} if side == Side.FOE else {"is_enemy": False, "bond": str(side)}


class Creature(GameRow):
    """Anyone in the story, from a hero to an innkeeper or a wolf: one sheet serves all."""

    amounts = frozenset({"hp", *NEVER_NEGATIVE, *WOUND_FIELDS.values()})
    typed_fields = frozenset({"notes", "gm_notes", "known"})

    # Together they give its `side`: a foe, or else what its bond says. Not an enemy does not mean
    # in the party: ask `in_party`, or `access.on_sides`.
    is_enemy = models.BooleanField(default=False)
    bond = models.CharField(_("Side"), max_length=10, choices=Side, default=Side.HERO.value)
    hidden = models.BooleanField(_("Hidden"), default=False)
    # The seat that plays it, while it is in the party. It is given outside `Play` and undo.
    holder = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
    # Always what players call it, so that no feature needs to know of aliases.
    name = models.CharField(_("Name"), max_length=60)
    true_name = models.CharField(_("Name"), max_length=60, blank=True)  # While `name` is an alias.
    known = models.CharField(_("What players know"), max_length=500, blank=True)
    met = models.BooleanField(_("Met"), default=False)  # By everyone.
    met_by = models.JSONField(_("Met"), default=list)  # Or else by these characters, as ids.
    part = models.CharField(_("Passage"), max_length=36, blank=True)  # Of an adventure, as an id.
    concept = models.CharField(_("Role"), max_length=60, blank=True)
    description = models.CharField(_("Description"), max_length=300, blank=True)
    kind = models.CharField(_("Kind"), max_length=60, blank=True)  # Its key in the library.
    level = number_field(_("Level"))  # 0 where it has none.
    levels_due = number_field(_("Levels to gain"))  # Given by the GM, and not taken yet.
    experience = number_field(_("Experience"))  # Outside the party, what it is worth.
    money = models.BigIntegerField(_("Purse"), default=0)  # In the smallest coin.
    hue = models.PositiveSmallIntegerField(default=0)
    portrait = models.CharField(_("Portrait"), max_length=36, blank=True)
    emblem = models.CharField(_("Emblem"), max_length=32, blank=True)
    strength = number_field(_("Strength"))
    agility = number_field(_("Agility"))
    constitution = number_field(_("Constitution"))
    intelligence = number_field(_("Intelligence"))
    willpower = number_field(_("Willpower"))
    charisma = number_field(_("Charisma"))
    # Abilities, by the core that they were set in. `scaling` keeps a defence there too.
    former_values = models.JSONField(default=dict)
    hp = number_field(_("Hit points"), 12)
    hp_max = number_field(_("Maximum HP"), 12)
    temp_hp = number_field(_("Temporary HP"))
    death_passes = number_field(_("Death saves passed"))
    death_failures = number_field(_("Death saves failed"))
    wants_rest = models.BooleanField(default=False)  # Its player has asked for a short one.
    rest_left = models.BigIntegerField(default=0)  # Seconds in which it may spend hit dice.
    dead = models.BooleanField(_("Dead"), default=False)
    own_defence = number_field(_("Own defence"))
    defence_hidden = models.BooleanField(_("Hide its defence from players"), default=False)
    sense = models.CharField(_("Aims by"), max_length=10, choices=SENSES, default="sight")
    immunities = models.JSONField(_("Immunities"), default=list)  # "type-KEY" or "status-KEY".
    resistances = models.JSONField(_("Resistances"), default=list)  # Keys of damage types.
    vulnerabilities = models.JSONField(_("Vulnerabilities"), default=list)
    trained_saves = models.JSONField(_("Trained saves"), default=list)  # Keys of abilities.
    save_bonuses = models.JSONField(_("Saves"), default=dict)  # By ability, training aside.
    attacks_per_turn = number_field(_("Attacks per turn"), 1)
    boss = models.BooleanField(_("Boss"), default=False)
    psychic = models.BooleanField(_("Can start a psychic duel"), default=False)
    concentrating = models.ForeignKey(
        Item, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    speed = models.FloatField(_("Speed (m)"), default=9)
    absent = models.BooleanField(_("Absent"), default=False)
    scratches = number_field(SEVERITY_LABELS["scratch"])
    concussions = number_field(SEVERITY_LABELS["concussion"])
    deep_wounds = number_field(SEVERITY_LABELS["wound"])
    lesions = number_field(SEVERITY_LABELS["lesion"])
    # Seconds since the last meal, and the last drink.
    hunger = models.BigIntegerField(_("Hunger"), default=0)
    thirst = models.BigIntegerField(_("Thirst"), default=0)
    clothes = number_field(_("Unsuitable clothes"))
    darkvision = number_field(_("Darkvision (m)"))
    blindsight = models.BooleanField(_("Blindsight"), default=False)
    light = models.CharField(_("Own light"), max_length=10, choices=LIGHTS, blank=True)
    dose = models.TextField(_("Dose"), default="0")  # An exact fraction, from ended exposures.
    burnt_at = number_field(_("Dose"))  # The last level of radiation that has burnt it.
    watch = models.PositiveSmallIntegerField(_("Watch"), default=0)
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
        if not values.keys().isdisjoint(("is_enemy", "bond", "holder_id")):
            values = self._fitted_to_its_side(values)
        kept = {name: max(0, values[name]) for name in values.keys() & NEVER_NEGATIVE}
        if HEALTH.isdisjoint(values):
            return values | kept
        most = 0 if values.get("dead", self.dead) else values.get("hp_max", self.hp_max)
        hp = bounded(values.get("hp", self.hp), most)
        wounds = {key: values.get(name, getattr(self, name)) for key, name in WOUND_FIELDS.items()}
        if any(wounds.values()):
            wounds = still_open(wounds, lost=values.get("hp_max", self.hp_max) - hp)
            kept |= {WOUND_FIELDS[key]: wounds[key] for key in wounds}
        if hp and not self.hp:
            kept |= {name: values.get(name, 0) for name in ("death_passes", "death_failures")}
        return {**values, **kept, "hp": hp}

    def _fitted_to_its_side(self, values: Facts) -> Facts:
        """Only a hero keeps watch, and only a member of the party has a player. For undo too."""
        is_enemy = values.get("is_enemy", self.is_enemy)
        side = Side.FOE if is_enemy else values.get("bond", self.bond)
        values = values if side == Side.HERO else values | {"watch": 0}
        if side not in PARTY:
            return values | {"holder_id": None, "absent": False}
        holder = Seat.find(values.get("holder_id"))
        has_left = "holder_id" in values and not (holder and holder.role == Role.PLAYER)
        return values | {"holder_id": None} if has_left else values

    @property
    def side(self) -> str:
        return Side.FOE.value if self.is_enemy else self.bond

    @property
    def is_hero(self) -> bool:
        return self.side == Side.HERO

    @property
    def in_party(self) -> bool:
        return not self.is_enemy and self.bond in PARTY

    @property
    def is_neutral(self) -> bool:
        return not self.is_enemy and self.bond == Side.NEUTRAL

    @property
    def is_person(self) -> bool:
        """Someone in particular, and not just one more foe of its kind."""
        return bool(not self.is_enemy or self.true_name or self.known or self.part)

    @property
    def is_backstage(self) -> bool:
        """A hidden neutral is only in the cast. No list of play holds one, so they cost nothing."""
        return self.hidden and self.is_neutral

    def opposes(self, other: "Creature") -> bool:
        """Foes oppose the party and its allies. A neutral opposes nobody."""
        return self.is_enemy != other.is_enemy and not (self.is_neutral or other.is_neutral)

    @property
    def real_name(self) -> str:
        """For the GM alone, like `both_names`."""
        return self.true_name or self.name

    @property
    def alias(self) -> str:
        return self.name if self.true_name else ""

    @property
    def both_names(self) -> str:
        return f"{self.true_name} ({self.name})" if self.true_name else self.name

    @property
    def wounds(self) -> dict[Severity, int]:
        return {severity: getattr(self, field) for severity, field in WOUND_FIELDS.items()}

    @property
    def gear(self) -> list[Item]:
        return Item.where(creature=self)

    @property
    def known_skills(self) -> list["Skill"]:
        return Skill.where(creature=self)

    @property
    def resources(self) -> list[Resource]:
        return Resource.where(creature=self)

    @property
    def traits(self) -> list["Trait"]:
        return Trait.where(creature=self)

    @property
    def belongings(self) -> list[GameRow]:
        """The rows that a copy of it has too."""
        return [*self.gear, *self.known_skills, *self.resources, *self.traits]

    @property
    def kind_key(self) -> str:
        """What foes of one kind share. For the GM alone."""
        return self.kind or re.sub(r" \d+$", "", self.real_name)

    @property
    def death_saves(self) -> Tally:
        return Tally(self.death_passes, self.death_failures)

    def training(self, core: Core, is_trained: bool = True) -> int:
        return training_bonus(core, self.level) if is_trained else 0

    def skill_named(self, name: object) -> "Skill | None":
        """The one that bears this (lazily translated) name, in any language."""
        names = {folded(each) for each in in_each_language(name).values()}
        return next((each for each in self.known_skills if folded(each.name) in names), None)

    @property
    def current_afflictions(self) -> list[Affliction]:
        return Affliction.where(creature=self)

    @property
    def is_out(self) -> bool:
        """Dead, or at 0 hit points. A member of the party at 0 is only down."""
        return self.dead or not (self.in_party or self.hp)

    @property
    def keeps_defence_secret(self) -> bool:
        return not self.in_party and self.defence_hidden

    @property
    def worn(self) -> list[Item]:
        """Its best shield, then its best armour."""
        kinds = (Item.Kind.SHIELD, Item.Kind.ARMOUR)
        ready = [item for item in self.gear if item.kind in kinds and item.is_ready]
        by_kind = ([item for item in ready if item.kind == kind] for kind in kinds)
        return [max(each, key=lambda item: item.bonus) for each in by_kind if each]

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
    trained = models.BooleanField(_("Trained"), default=False)

    def __str__(self) -> str:
        return self.name

    def added(self, core: Core) -> int:
        """To its ability."""
        return self.bonus + self.creature.training(core, self.trained)


class Trait(CreatureRow):
    """A feature that stays as text. Its dice are buttons on the sheet."""

    name = models.CharField(_("Name"), max_length=60)
    text = models.TextField(_("Description"), max_length=10_000, blank=True)

    def __str__(self) -> str:
        return self.name


class Portrait(models.Model):
    """Never changed or deleted, so that an undo finds the former one."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    webp = models.BinaryField()

    def __str__(self) -> str:
        return str(self.id)
