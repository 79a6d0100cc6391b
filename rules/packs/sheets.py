"""What goes on a sheet: items and spells, whole creatures, counters and the abilities' names."""

from typing import Annotated, Literal

from pydantic import Field, PlainSerializer

from rules.packs.base import (
    Abbreviation,
    Ability,
    Content,
    Count,
    Duration,
    Entry,
    Few,
    Formula,
    Key,
    Name,
    Prose,
    Refers,
    Remark,
    Sense,
    Small,
    StatusKey,
)

ThingKind = Literal[
    "other", "melee", "ranged", "armour", "shield", "kit", "consumable", "attack_spell", "spell",
    "food", "water", "light", "partial_gear", "full_gear", "compass", "gps", "map", "decoy",
]  # fmt: skip
TypeKey = Annotated[Key, Refers("damage_types")]
Rank = Annotated[int, Field(ge=0, le=2)]
Amount = Annotated[int, Field(ge=0, le=99_999)]
# A whole number of them is written with no decimal point.
Metres = Annotated[float, Field(ge=0, le=999), PlainSerializer(lambda n: n if n % 1 else int(n))]


class ItemSpec(Content):
    """An item or a spell, as a creature carries it or an event leaves it."""

    name: Name
    kind: ThingKind = "other"
    text: Remark = ""
    quantity: Amount = 1
    bonus: Small = 0
    dice: Formula | None = None  # Of damage, or of healing.
    ability: Ability | None = None
    damage_types: Annotated[dict[TypeKey, Rank], Few] = {}
    status: StatusKey | None = None
    turns: Count = 0
    saving: Ability | None = None
    concentration: bool = False
    metal: bool = False
    minutes: Duration = 60  # How long a light lasts.


class NamedItemSpec(ItemSpec, Entry):
    name: Name


class SkillSpec(Content):
    name: Name
    ability: Ability
    bonus: Small = 1


class CreatureSpec(Entry):
    name: Name
    hp: Annotated[int, Field(ge=1, le=9999)] = 12
    defence: Annotated[int, Field(ge=0, le=99)] = 0
    modifiers: dict[Ability, Small] = {}  # The same on every core.
    notes: Prose = ""
    carries: Annotated[tuple[Annotated[Key, Refers("items")], ...], Few] = ()
    gear: Annotated[tuple[ItemSpec, ...], Few] = ()  # Its own, such as claws.
    skills: Annotated[tuple[SkillSpec, ...], Few] = ()
    immune_to_types: Annotated[tuple[TypeKey, ...], Few] = ()
    immune_to_statuses: Annotated[tuple[StatusKey, ...], Few] = ()
    speed: Metres = 9
    sense: Sense = "sight"
    darkvision: Count = 0
    blindsight: bool = False
    boss: bool = False
    psychic: bool = False


class Counter(Entry):
    """A number on the sheets, such as stress, ammunition or mana."""

    name: Name
    start: Amount = 0
    most: Amount | None = None
    on_enemies: bool = False


class AbilityName(Entry):
    key: Ability
    name: Abbreviation
